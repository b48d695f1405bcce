// Crazy Eights as a statechart. Its context is the open table: of a hand, it knows only the size.
import type { Colour, GameEvent } from 'dicelink/game';
import { assertEvent, assign, setup, type SnapshotFrom } from 'xstate';
import { face, isEight, points } from './cards.ts';

/** With an eight, `colour` is the one that its player asks for. */
export type Move = { type: 'PLAY'; card: number; colour?: Colour } | { type: 'DRAW' } | { type: 'PASS' };

export interface Table {
  rounds: number;
  round: number;
  turn: number;
  /** By seat: how many cards it holds, and its points so far. */
  held: number[];
  totals: number[];
  pile: number;
  top?: number;
  colour?: Colour;
  hasDrawn: boolean;
  /** In a row, with an empty pile. */
  passes: number;
  /** By seat: the cards that it was left with, in this round and in the last. */
  shown: number[][];
  last?: number[][];
}

export const CARDS_EACH = 5;

export const fits = ({ top, colour }: Table, card: number): boolean =>
  isEight(card) || face(card).colour === colour || face(card).value === face(top!).value;

export const mayDraw = ({ pile, hasDrawn }: Table): boolean => pile > 0 && !hasDrawn;

export const cost = (cards: number[]): number => cards.reduce((sum, card) => sum + points(card), 0);

export const machine = setup({
  types: {} as { context: Table; events: GameEvent<Move>; input: { players: number; options: { rounds: number } } },
  guards: {
    // Other devices cannot see the hand, so the machine itself has to refuse a card that does not fit.
    fits: ({ context, event }) =>
      event.type === 'PLAY' && fits(context, event.card) && isEight(event.card) === !!event.colour,
    mayDraw: ({ context }) => mayDraw(context),
    mayPass: ({ context }) => !mayDraw(context),
    roundIsOver: ({ context: { held, passes } }) => held.includes(0) || passes === held.length,
    allAreShown: ({ context }) => context.shown.length === context.held.length,
    wasLastRound: ({ context }) => context.round === context.rounds,
  },
  actions: {
    takeHands: assign(({ context: { held, round } }) => ({
      held: held.map(() => CARDS_EACH),
      turn: round % held.length,
      hasDrawn: false,
      passes: 0,
    })),
    turnUp: assign(({ event }) => {
      assertEvent(event, 'TURNED');
      return { top: event.cards[0], colour: face(event.cards[0]).colour, pile: event.left };
    }),
    play: assign(({ context: { held }, event }) => {
      assertEvent(event, 'PLAY');
      const { seat, card, colour = face(card).colour } = event;
      return { top: card, colour, held: held.with(seat, held[seat] - 1), passes: 0 };
    }),
    takeCard: assign(({ context: { held, turn, pile } }) => ({
      held: held.with(turn, held[turn] + 1),
      pile: pile - 1,
      hasDrawn: true,
    })),
    countPass: assign(({ context: { passes, hasDrawn } }) => ({ passes: hasDrawn ? 0 : passes + 1 })),
    passTurn: assign(({ context: { turn, held } }) => ({ turn: (turn + 1) % held.length, hasDrawn: false })),
    layOpen: assign(({ context, event }) => {
      assertEvent(event, 'SHOWN');
      return { shown: [...context.shown, event.cards] };
    }),
    score: assign(({ context: { totals, shown, round } }) => ({
      totals: totals.map((total, seat) => total + cost(shown[seat])),
      round: round + 1,
      last: shown,
      shown: [],
      top: undefined,
      colour: undefined,
    })),
  },
}).createMachine({
  context: ({ input: { players, options } }) => ({
    rounds: options.rounds,
    round: 0,
    turn: 0,
    held: Array(players).fill(0),
    totals: Array(players).fill(0),
    pile: 0,
    hasDrawn: false,
    passes: 0,
    shown: [],
  }),
  initial: 'deal',
  states: {
    deal: {
      always: { guard: 'wasLastRound', target: 'over' },
      on: { DEALT: { actions: 'takeHands', target: 'turnUp' } },
    },
    turnUp: { on: { TURNED: { actions: 'turnUp', target: 'play' } } },
    play: {
      always: { guard: 'roundIsOver', target: 'show' },
      on: {
        PLAY: { guard: 'fits', actions: ['play', 'passTurn'] },
        DRAW: { guard: 'mayDraw', target: 'draw' },
        PASS: { guard: 'mayPass', actions: ['countPass', 'passTurn'] },
      },
    },
    draw: { on: { DRAWN: { actions: 'takeCard', target: 'play' } } },
    show: { always: { guard: 'allAreShown', actions: 'score', target: 'deal' }, on: { SHOWN: { actions: 'layOpen' } } },
    over: { type: 'final' },
  },
});

export type Snapshot = SnapshotFrom<typeof machine>;
