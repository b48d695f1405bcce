// Nokosu Dice as a statechart. Its context is the open table only: no card is in it until it is played.
import * as v from 'valibot';
import { and, assign, setup, type SnapshotFrom } from 'xstate';
import { integer } from '../../src/util/schemas.ts';
import {
  nokosuTotals,
  type NokosuContext,
  type NokosuHappening,
  type NokosuMove,
} from '../../src/games/nokosu/context.ts';
import { defineGame } from '../../src/game/definition.ts';
import type { GameInput } from '../../src/game/game.ts';
import { finalPlaces } from '../../src/games/nokosu/bid.ts';
import { COLOURS, SETUPS, deck, samePiece } from '../../src/games/nokosu/piece.ts';
import * as rules from '../../src/games/nokosu/round.ts';
import { legalMoves } from '../../src/games/nokosu/moves.ts';
import { NOKOSU } from './outlines.ts';

export type NokosuEvent =
  | (NokosuMove & { seat: number })
  | { type: 'DICE'; values: number[] }
  | { type: 'DEALT' }
  | { type: 'AUDITED' }
  | { type: 'REDEAL' };

type Step = { context: NokosuContext; event: NokosuEvent };
const eventOf = <Type extends NokosuEvent['type']>({ event }: Step, _type: Type) =>
  event as Extract<NokosuEvent, { type: Type }>;
const tell = ({ story }: NokosuContext, round: rules.Round, happening: NokosuHappening): Partial<NokosuContext> => ({
  round,
  story: [...story, happening],
});
const dealBy = (context: NokosuContext, seat: number): Partial<NokosuContext> =>
  tell(context, rules.newRound(context.round.players.length, seat), {
    kind: 'deal',
    seat,
    round: context.results.length + 1,
  });

export const nokosuChart = setup({
  types: {} as { context: NokosuContext; events: NokosuEvent; input: GameInput },
  guards: {
    isActingSeat: ({ context, event }) => 'seat' in event && event.seat === context.round.turn,
    mayPick: (step) => rules.mayPick(step.context.round, eventOf(step, 'PICK').die, eventOf(step, 'PICK').back),
    mayPlay: (step) => rules.mayPlay(step.context.round, eventOf(step, 'PLAY').piece, eventOf(step, 'PLAY').position),
    draftIsDone: ({ context }) => rules.draftIsDone(context.round),
    skipsPlacing: () => false,
    trickIsFull: ({ context }) => rules.trickIsFull(context.round),
    roundIsDone: ({ context }) => rules.roundIsDone(context.round),
    isLastRound: ({ context }) => context.results.length + 1 === context.rounds,
  },
  actions: {
    seatDealer: assign((step) => dealBy(step.context, eventOf(step, 'DICE').values[0] - 1)),
    dealAgain: assign(({ context }) => dealBy(context, context.round.dealer)),
    passDeal: assign(({ context }) => dealBy(context, rules.left(context.round, context.round.dealer))),
    showDice: assign((step) => ({ round: rules.roll(step.context.round, eventOf(step, 'DICE').values) })),
    takeDie: assign((step) => {
      const { seat, die, back } = eventOf(step, 'PICK');
      return tell(step.context, rules.pick(step.context.round, die, back), { kind: 'pick', seat, die, back });
    }),
    placeDice: assign(({ context }) => {
      const round = rules.place(context.round);
      return tell(context, round, { kind: 'trump', die: round.trump! });
    }),
    playPiece: assign((step) => {
      const { seat, piece, position } = eventOf(step, 'PLAY');
      return tell(step.context, rules.play(step.context.round, piece, position), { kind: 'play', seat, piece });
    }),
    takeTrick: assign(({ context }) => {
      const round = rules.takeTrick(context.round);
      return tell(context, round, { kind: 'trick', seat: round.turn });
    }),
    scoreRound: assign(({ context }) => {
      const scores = rules.scoreRound(context.round);
      const { round, results, played } = context;
      return {
        ...tell(context, round, { kind: 'score', scores }),
        results: [...results, scores],
        scored: round,
        played: [...played, round],
      };
    }),
  },
}).createMachine({
  id: 'nokosu',
  context: ({ input: { players, rounds } }) => ({
    rounds: Math.min(rounds || players, players),
    round: rules.newRound(players, 0),
    results: [],
    played: [],
    story: [],
  }),
  initial: 'opening',
  on: { REDEAL: { actions: 'dealAgain', target: '.deal' } },
  states: {
    opening: {
      initial: 'ready',
      on: { REDEAL: {} },
      states: {
        ready: { on: { ROLL: { guard: 'isActingSeat', target: 'revealing' } } },
        revealing: { on: { DICE: { actions: 'seatDealer', target: '#nokosu.deal' } } },
      },
    },
    deal: { on: { DEALT: 'roll' } },
    roll: {
      initial: 'ready',
      states: {
        ready: { on: { ROLL: { guard: 'isActingSeat', target: 'revealing' } } },
        revealing: { on: { DICE: { actions: 'showDice', target: '#nokosu.draft' } } },
      },
    },
    draft: {
      always: { guard: 'draftIsDone', target: 'place' },
      on: { PICK: { guard: and(['isActingSeat', 'mayPick']), actions: 'takeDie' } },
    },
    // The dice lie sorted on the boards, for all to see, until the first piece is led.
    place: {
      entry: 'placeDice',
      always: { guard: 'skipsPlacing', target: 'trick' },
      on: { PLAY: { guard: and(['isActingSeat', 'mayPlay']), actions: 'playPiece', target: 'trick' } },
    },
    trick: {
      always: [
        { guard: 'trickIsFull', actions: 'takeTrick' },
        { guard: 'roundIsDone', target: 'score' },
      ],
      on: { PLAY: { guard: and(['isActingSeat', 'mayPlay']), actions: 'playPiece' } },
    },
    score: {
      on: {
        AUDITED: [
          { guard: 'isLastRound', actions: 'scoreRound', target: 'over' },
          { actions: ['scoreRound', 'passDeal'], target: 'deal' },
        ],
      },
    },
    over: { type: 'final' },
  },
});

export type NokosuSnapshot = SnapshotFrom<typeof nokosuChart>;

const PieceSchema = v.strictObject({
  kind: v.picklist(['card', 'die']),
  colour: v.picklist([...COLOURS, 'black']),
  value: integer(0, 7),
});

export const nokosuGame = defineGame({
  ...NOKOSU,
  machine: nokosuChart,
  moves: v.variant('type', [
    v.strictObject({ type: v.literal('ROLL') }),
    v.strictObject({ type: v.literal('PICK'), die: PieceSchema, back: v.optional(PieceSchema) }),
    v.strictObject({ type: v.literal('PLAY'), piece: PieceSchema, position: v.optional(integer(0, 9)) }),
  ]),
  need(snapshot) {
    const {
      turn: seat,
      players: { length: players },
    } = snapshot.context.round;
    if (snapshot.matches('trick') || snapshot.matches('place') || snapshot.matches('draft'))
      return { kind: 'move', seat };
    if (snapshot.matches('deal')) return { kind: 'deal', cardsEach: SETUPS[players].cardsEach };
    if (snapshot.matches({ opening: 'revealing' })) return { kind: 'dice', sides: [players] };
    if (snapshot.matches({ roll: 'revealing' })) return { kind: 'dice', sides: rules.rollSides(players) };
    if (snapshot.matches('score')) return { kind: 'audit' };
    return snapshot.matches('over') ? { kind: 'over' } : { kind: 'move', seat, automatic: { type: 'ROLL' } };
  },
  legalMoves: ({ context }, _seat, { dealt }) => legalMoves(context.round, dealt),
  scores: ({ context }) => nokosuTotals(context),
  places: ({ context }) =>
    finalPlaces(
      nokosuTotals(context),
      context.round.players.map((_, seat) => context.results.at(-1)?.[seat].bid ?? 0),
    ),
  roundsScored: ({ context }) => context.results.length,
  isInterlude: (snapshot) => snapshot.matches('place'),
  mayUndo: ({ type }) => type === 'PICK',
  followsSummary: ({ context: { results, round } }) =>
    results.length > 0 && !round.trump && round.picks < round.players.length,
  shows({ context: { round } }, move) {
    const { piece, position: index } = move as Extract<NokosuMove, { type: 'PLAY' }>;
    return index === undefined
      ? []
      : [{ index, card: deck(round.players.length).findIndex((card) => samePiece(card, piece)) }];
  },
  dealsAgain: (snapshot) =>
    snapshot.matches('opening') || snapshot.context.results.length + 1 < snapshot.context.rounds,
  checkHands({ context: { round } }, hands) {
    const play = rules.firstFalsePlay(round, hands);
    return play && { seat: play.seat, reason: play.reason, movesAgo: rules.allPlays(round).length - 1 - play.index };
  },
});
