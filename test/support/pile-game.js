// A small game that draws from a pile. In each of two rounds everyone gets two cards and one is turned up; then each
// plays a card and draws one, and then each plays another. It is short, and asks for every kind of draw.
import * as v from 'valibot';
import { assign, setup } from 'xstate';
import { range } from '../../src/util/lists.ts';

const ROUNDS = 2;

const newRound = (players) => ({ turn: 0, plays: 0, up: undefined, used: range(players).map(() => []) });

const machine = setup({
  guards: {
    mayPlay: ({ context: { turn, used }, event }) => event.seat === turn && !used[turn].includes(event.index),
    isFirstLap: ({ context: { plays, points } }) => plays <= points.length,
    isLastPlay: ({ context: { plays, points } }) => plays === 2 * points.length,
    isLastRound: ({ context }) => context.round + 1 === ROUNDS,
  },
  actions: {
    turnUp: assign(({ event }) => ({ up: event.cards[0] })),
    play: assign(({ context: { plays, used, points, up }, event: { seat, index, card } }) => ({
      plays: plays + 1,
      used: used.with(seat, [...used[seat], index]),
      points: points.with(seat, points[seat] + Number(card > up)),
    })),
    pass: assign(({ context: { turn, points } }) => ({ turn: (turn + 1) % points.length })),
    clear: assign(({ context }) => newRound(context.points.length)),
    count: assign(({ context }) => ({ round: context.round + 1 })),
  },
}).createMachine({
  context: ({ input: { players } }) => ({ round: 0, points: range(players).map(() => 0), ...newRound(players) }),
  initial: 'deal',
  on: { REDEAL: { actions: 'clear', target: '.deal' } },
  states: {
    deal: { on: { DEALT: 'turnUp' } },
    turnUp: { on: { DRAWN: { actions: 'turnUp', target: 'play' } } },
    play: { on: { PLAY: { guard: 'mayPlay', actions: 'play', target: 'played' } } },
    played: {
      always: [
        { guard: 'isFirstLap', target: 'draw' },
        { guard: 'isLastPlay', target: 'score' },
        { actions: 'pass', target: 'play' },
      ],
    },
    draw: { on: { DRAWN: { actions: 'pass', target: 'play' } } },
    score: {
      on: {
        AUDITED: [
          { guard: 'isLastRound', target: 'over' },
          { actions: ['count', 'clear'], target: 'deal' },
        ],
      },
    },
    over: { type: 'final' },
  },
});

const rules = {
  machine,
  moves: v.strictObject({ type: v.literal('PLAY'), index: v.picklist([0, 1, 2]), card: v.picklist(range(16)) }),
  need: ({ value, context: { turn: seat, points } }) =>
    ({
      deal: { kind: 'deal', cardsEach: 2 },
      turnUp: { kind: 'draw', draws: [{ position: 15 }] },
      play: { kind: 'move', seat },
      draw: { kind: 'draw', draws: [{ position: 2 * points.length + seat, seat }] },
      score: { kind: 'audit' },
      over: { kind: 'over' },
    })[value],
  scores: ({ context }) => context.points,
  places: ({ context }) => context.points.map(() => 1),
  shows: (_, { index, card }) => [{ index, card }],
  dealsAgain: ({ context }) => context.round + 1 < ROUNDS,
};

export const pileGame = {
  id: 'pile',
  version: 1,
  seats: [2, 5],
  variants: ['standard'],
  deck: { cards: () => 16, handsOn: true },
  loadRules: async () => rules,
};

export const pileBot = {
  async move({ context, seat, cards }) {
    const index = cards.findLastIndex((_, at) => !context.used[seat].includes(at));
    return { type: 'PLAY', index, card: cards[index] };
  },
};
