// Small games as an outside author would write them, and ways to spoil them.
import * as v from 'valibot';
import { assign, createMachine } from 'xstate';

const next = ({ turn, scores }) => ({ turn: (turn + 1) % scores.length, pot: 0 });

export const pig = {
  id: 'pig',
  version: 1,
  title: 'Pig',
  seats: [2, 6],
  options: { target: [12, 20] },
  machine: createMachine({
    context: ({ input }) => ({ ...input.options, turn: 0, pot: 0, scores: Array(input.players).fill(0) }),
    initial: 'choose',
    states: {
      choose: {
        always: { guard: ({ context }) => Math.max(...context.scores) >= context.target, target: 'over' },
        on: {
          ROLL: 'roll',
          HOLD: {
            actions: assign(({ context }) => ({
              ...next(context),
              scores: context.scores.with(context.turn, context.scores[context.turn] + context.pot),
            })),
          },
        },
      },
      roll: {
        on: {
          DICE: {
            actions: assign(({ context, event }) =>
              event.values[0] === 1 ? next(context) : { pot: context.pot + event.values[0] },
            ),
            target: 'choose',
          },
        },
      },
      over: { type: 'final' },
    },
  }),
  moves: v.object({ type: v.picklist(['ROLL', 'HOLD']) }),
  need: ({ value, context }) =>
    ({ choose: { kind: 'move', seat: context.turn }, roll: { kind: 'dice', sides: [6] }, over: { kind: 'over' } })[
      value
    ],
  legalMoves: ({ context }) => [{ type: 'ROLL' }, ...(context.pot ? [{ type: 'HOLD' }] : [])],
  scores: ({ context }) => context.scores,
  mayUndo: ({ type }) => type === 'HOLD',
};

/** A game that asks for these needs one after the other, and keeps every event. Its one move plays a card, if any. */
export const scripted = (needs, more = {}, onEvent = () => {}) => ({
  id: 'scripted',
  version: 1,
  title: 'Scripted',
  seats: [2, 4],
  machine: createMachine({
    context: ({ input }) => ({ players: input.players, events: [] }),
    on: {
      '*': {
        guard: ({ event }) => event.type !== 'REDEAL',
        actions: assign(({ context, event }) => (onEvent(event, context), { events: [...context.events, event] })),
      },
    },
  }),
  moves: v.object({ type: v.string(), card: v.optional(v.number()) }),
  need: ({ context }) =>
    needs[context.events.length] ?? (context.events.length < needs.length ? undefined : { kind: 'over' }),
  legalMoves: (_, __, { cards }) => [{ type: 'GO', card: cards[0] }],
  shows: (_, { card }) => (card === undefined ? [] : [card]),
  scores: ({ context }) => Array(context.players).fill(0),
  ...more,
});

const MOVE = { kind: 'move', seat: 0 };
const DEAL = { kind: 'deal', cardsEach: 2 };
const DECK = { deck: { cards: () => 8 } };
const fail = () => {
  throw new Error('oops');
};

/** Each with what its message has to say. */
export const FAULTY = {
  'a die of 300 sides': [scripted([{ kind: 'dice', sides: [300] }]), /a die of 300 sides/],
  'a die of no sides': [scripted([MOVE, { kind: 'dice', sides: [0] }]), /a die of 0 sides/],
  'no dice': [scripted([{ kind: 'dice', sides: [] }]), /asks for the dice \[\]/],
  'a seat that is not there': [scripted([MOVE, { kind: 'move', seat: 9 }]), /asks for seat 9/],
  'an unknown need': [scripted([{ kind: 'coffee' }]), /need\(\) gives {"kind":"coffee"}/],
  'no need': [scripted([MOVE, undefined]), /need\(\) gives undefined/],
  'a need that throws': [scripted([], { need: fail }), /need\(\) threw Error: oops/],
  'a move that throws': [scripted([MOVE], {}, fail), /its machine, at GO, threw Error: oops/],
  'a start that throws': [
    scripted([], { machine: createMachine({ context: fail }) }),
    /at the start, threw Error: oops/,
  ],
  'a step that never ends': [
    scripted([], { machine: createMachine({ initial: 'a', states: { a: { always: 'b' }, b: { always: 'a' } } }) }),
    /never ends its step/,
  ],
  'dice for ever': [scripted([], { need: () => ({ kind: 'dice', sides: [6] }) }), /never ends: 200 steps/],
  'a machine that ignores its dice': [
    { ...pig, need: () => ({ kind: 'dice', sides: [6] }) },
    /does not take {"type":"DICE"/,
  ],
  'dice of its own': [scripted([MOVE], {}, () => Math.random()), /calls Math.random\(\)/],
  'a clock of its own': [scripted([MOVE], {}, () => Date.now()), /calls Date.now\(\)/],
  'a change in place': [scripted([MOVE], {}, (_, { events }) => events.push(1)), /threw TypeError.*context is frozen/],
  'scores that are no numbers': [scripted([MOVE], { scores: () => [NaN, 0] }), /scores\(\) gives \["NaN",0\]/],
  'no legal move': [scripted([MOVE], { legalMoves: () => [] }), /legalMoves\(\) gives no move for seat 0/],
  "a move of the table's": [scripted([MOVE], { legalMoves: () => [{ type: 'DICE' }] }), /not the table's/],
  'a legal move that its schema refuses': [scripted([MOVE], { moves: v.object({ type: v.literal('NO') }) }), /refuses/],
  'a deal without a deck': [scripted([DEAL]), /has no `deck`/],
  'a deal too large': [scripted([{ kind: 'deal', cardsEach: 5 }], DECK), /5 cards each for 2 seats, from a deck of 8/],
  'a draw before a deal': [scripted([{ kind: 'draw', seat: 0 }], DECK), /before it has asked for a deal/],
  'a draw from an empty pile': [scripted([DEAL, { kind: 'turn-up', count: 5 }], DECK), /5 cards from a pile of 4/],
  'secret dice unannounced': [scripted([{ kind: 'secret-dice', sides: [[6], [6]] }]), /lacks `secretDice: true`/],
  'a hand that leaves no move': [scripted([DEAL, MOVE], { ...DECK, legalMoves: () => [] }), /gives no move/],
  'a card that throws when played': [
    scripted([DEAL, MOVE], DECK, ({ type }) => type === 'GO' && fail()),
    /at GO, threw Error: oops/,
  ],
  'a card that is not held': [scripted([DEAL, MOVE], { ...DECK, shows: () => [99] }), /does not hold/],
};
