// Consulto as a statechart. Deterministic: dice arrive as events.
import * as v from 'valibot';
import { and, assign, setup, type SnapshotFrom } from 'xstate';
import { integer, list } from '../../src/util/schemas.ts';
import type { ConsultoContext, ConsultoMove } from '../../src/games/consulto/context.ts';
import { defineGame } from '../../src/game/definition.ts';
import type { GameInput } from '../../src/game/game.ts';
import { BOXES } from '../../src/games/consulto/box.ts';
import { places, range, replaceAt } from '../../src/util/lists.ts';
import { ROLLS_PER_TURN, fill, legalBoxes, openBoxes, total, type RuleSet } from '../../src/games/consulto/sheet.ts';
import { CONSULTO } from './outlines.ts';

export type ConsultoEvent = (ConsultoMove & { seat: number }) | { type: 'DICE'; values: number[] };

type Step = { context: ConsultoContext; event: ConsultoEvent };
const eventOf = <Type extends ConsultoEvent['type']>({ event }: Step, _type: Type) =>
  event as Extract<ConsultoEvent, { type: Type }>;

function compareOpening(step: Step): Partial<ConsultoContext> {
  const { contenders: seats, story } = step.context;
  const { values } = eventOf(step, 'DICE');
  const contenders = seats.filter((_, index) => values[index] === Math.max(...values));
  return { contenders, turn: contenders[0], story: [...story, { kind: 'opening', seats, values }] };
}

function showDice(step: Step): Partial<ConsultoContext> {
  const { dice: old, keep, rollsLeft, story, turn } = step.context;
  const fresh = [...eventOf(step, 'DICE').values];
  const dice = range(5).map((position) => (keep.includes(position) ? old[position] : fresh.shift()!));
  return { dice, rollsLeft: rollsLeft - 1, story: [...story, { kind: 'roll', seat: turn, keep, dice }] };
}

function fillBox(step: Step): Partial<ConsultoContext> {
  const { sheets, turn, dice, rules, story } = step.context;
  const { box } = eventOf(step, 'SCORE');
  const sheet = fill(sheets[turn], dice, box, rules);
  return {
    sheets: replaceAt(sheets, turn, sheet),
    story: [...story, { kind: 'score', seat: turn, box, points: sheet[box]! }],
  };
}

export const consultoMachine = setup({
  types: {} as { context: ConsultoContext; events: ConsultoEvent; input: GameInput },
  guards: {
    isActingSeat: ({ context, event }) => 'seat' in event && event.seat === context.turn,
    starterIsKnown: ({ context }) => context.contenders.length === 1,
    keepsNothing: (step) => eventOf(step, 'ROLL').keep.length === 0,
    mayRollAgain(step) {
      const { keep } = eventOf(step, 'ROLL');
      return (
        step.context.rollsLeft > 0 &&
        keep.length < 5 &&
        keep.every((position, index) => position < 5 && position > (keep[index - 1] ?? -1))
      );
    },
    boxIsLegal(step) {
      const { sheets, turn, dice, rules } = step.context;
      return legalBoxes(sheets[turn], dice, rules).includes(eventOf(step, 'SCORE').box);
    },
    sheetsAreFull: ({ context }) => context.sheets.every((sheet) => !openBoxes(sheet).length),
  },
  actions: {
    compareOpening: assign(compareOpening),
    keepDice: assign((step) => ({ keep: eventOf(step, 'ROLL').keep })),
    showDice: assign(showDice),
    fillBox: assign(fillBox),
    passDice: assign(({ context }) => ({
      turn: (context.turn + 1) % context.sheets.length,
      keep: [],
      rollsLeft: ROLLS_PER_TURN,
    })),
  },
}).createMachine({
  id: 'consulto',
  context: ({ input }) => ({
    rules: (input.variant ?? 'consulto') as RuleSet,
    sheets: range(input.players).map(() => ({})),
    contenders: range(input.players),
    turn: 0,
    dice: [],
    keep: [],
    rollsLeft: ROLLS_PER_TURN,
    story: [],
  }),
  initial: 'opening',
  states: {
    opening: {
      initial: 'ready',
      states: {
        ready: {
          always: { guard: 'starterIsKnown', target: '#consulto.roll' },
          on: { ROLL: { guard: and(['isActingSeat', 'keepsNothing']), target: 'revealing' } },
        },
        revealing: { on: { DICE: { actions: 'compareOpening', target: 'ready' } } },
      },
    },
    roll: {
      initial: 'ready',
      states: {
        ready: { on: { ROLL: { guard: and(['isActingSeat', 'keepsNothing']), target: 'revealing' } } },
        revealing: { on: { DICE: { actions: 'showDice', target: 'choosing' } } },
        choosing: {
          on: {
            ROLL: { guard: and(['isActingSeat', 'mayRollAgain']), actions: 'keepDice', target: 'revealing' },
            SCORE: { guard: and(['isActingSeat', 'boxIsLegal']), actions: 'fillBox', target: '#consulto.score' },
          },
        },
      },
    },
    score: {
      always: [
        { guard: 'sheetsAreFull', target: 'over' },
        { actions: 'passDice', target: 'roll' },
      ],
    },
    over: { type: 'final' },
  },
});

export type ConsultoSnapshot = SnapshotFrom<typeof consultoMachine>;

const scores = ({ context }: ConsultoSnapshot): number[] => context.sheets.map(total);
const dice = (count: number) => ({ kind: 'dice' as const, sides: range(count).map(() => 6) });

const ROLLS = range(31).map((bits) => ({ type: 'ROLL' as const, keep: range(5).filter((die) => (bits >> die) & 1) }));
const SCORES = BOXES.map((box) => ({ type: 'SCORE' as const, box }));

export const consultoGame = defineGame({
  ...CONSULTO,
  machine: consultoMachine,
  moves: v.variant('type', [
    v.strictObject({ type: v.literal('ROLL'), keep: list(integer(0, 4), 4) }),
    v.strictObject({ type: v.literal('SCORE'), box: v.picklist(BOXES) }),
  ]),
  need(snapshot) {
    const { turn: seat, contenders, keep } = snapshot.context;
    if (snapshot.matches({ roll: 'revealing' })) return dice(5 - keep.length);
    if (snapshot.matches('roll')) return { kind: 'move', seat };
    if (snapshot.matches({ opening: 'ready' })) return { kind: 'move', seat, automatic: { type: 'ROLL', keep: [] } };
    return snapshot.matches('over') ? { kind: 'over' } : dice(contenders.length);
  },
  legalMoves: (snapshot, seat) => [...ROLLS, ...SCORES].filter((move) => snapshot.can({ ...move, seat })),
  scores,
  places: (snapshot) => places(scores(snapshot)),
  mayUndo: ({ type }) => type === 'SCORE',
});
