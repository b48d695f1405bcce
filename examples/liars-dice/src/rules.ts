// Liar's Dice as a statechart. Its context is the open table: a die is in it only once it has been shown.
import type { GameEvent } from 'dicelink/game';
import { assertEvent, assign, setup, type SnapshotFrom } from 'xstate';

export interface Bid {
  count: number;
  face: number;
}

export type Move = ({ type: 'BID' } & Bid) | { type: 'DOUBT' };

/** A round whose cups have been lifted. */
export interface Showdown {
  bid: Bid & { seat: number };
  cups: number[][];
  found: number;
  loser: number;
}

export interface Table {
  onesAreWild: boolean;
  /** By seat: how many dice it has, and its latest bid of this round. */
  dice: number[];
  bids: (Bid | null)[];
  turn: number;
  bid?: Bid & { seat: number };
  /** By seat: the dice that it has shown so far. */
  cups: (number[] | null)[];
  rounds: number;
  last?: Showdown;
  /** The seats that have lost all their dice, in that order. */
  out: number[];
}

export const FACES = [1, 2, 3, 4, 5, 6];

export const diceInPlay = ({ dice }: Table): number => dice.reduce((sum, count) => sum + count);

export const counts = ({ onesAreWild }: Table, die: number, face: number): boolean =>
  die === face || (onesAreWild && die === 1);

export function mayBid(table: Table, { count, face }: Bid): boolean {
  const { bid = { count: 0, face: 6 }, onesAreWild } = table;
  const isHigher = count > bid.count || (count === bid.count && face > bid.face);
  return isHigher && count <= diceInPlay(table) && !(onesAreWild && face === 1);
}

/** The first seat with dice, from this one on. */
const stillIn = (dice: number[], seat: number): number =>
  dice[seat % dice.length] ? seat % dice.length : stillIn(dice, seat + 1);

export const nextToShow = ({ dice, cups }: Table): number => dice.findIndex((count, seat) => count && !cups[seat]);

function settle(table: Table): Partial<Table> {
  const [bid, cups] = [table.bid!, table.cups.map((cup) => cup ?? [])];
  const found = cups.flat().filter((die) => counts(table, die, bid.face)).length;
  const loser = found >= bid.count ? table.turn : bid.seat;
  const dice = table.dice.with(loser, table.dice[loser] - 1);
  return {
    dice,
    bids: dice.map(() => null),
    cups: dice.map(() => null),
    bid: undefined,
    turn: stillIn(dice, loser),
    rounds: table.rounds + 1,
    last: { bid, cups, found, loser },
    out: dice[loser] ? table.out : [...table.out, loser],
  };
}

export const machine = setup({
  types: {} as {
    context: Table;
    events: GameEvent<Move>;
    input: { players: number; options: { dice: number; onesAreWild: boolean } };
  },
  guards: {
    isHigher: ({ context, event }) => event.type === 'BID' && mayBid(context, event),
    hasBid: ({ context }) => !!context.bid,
    allAreShown: ({ context }) => nextToShow(context) < 0,
    oneIsLeft: ({ context }) => context.dice.filter(Boolean).length === 1,
  },
  actions: {
    raise: assign(({ context: { bids, dice }, event }) => {
      assertEvent(event, 'BID');
      const { seat, count, face } = event;
      return { bid: { seat, count, face }, bids: bids.with(seat, { count, face }), turn: stillIn(dice, seat + 1) };
    }),
    liftCup: assign(({ context, event }) => {
      assertEvent(event, 'SHOWN');
      return { cups: context.cups.with(event.seat, event.dice) };
    }),
    settle: assign(({ context }) => settle(context)),
  },
}).createMachine({
  context: ({ input: { players, options } }) => ({
    onesAreWild: options.onesAreWild,
    dice: Array(players).fill(options.dice),
    bids: Array(players).fill(null),
    cups: Array(players).fill(null),
    turn: 0,
    rounds: 0,
    out: [],
  }),
  initial: 'roll',
  states: {
    roll: { always: { guard: 'oneIsLeft', target: 'over' }, on: { ROLLED: 'bid' } },
    bid: { on: { BID: { guard: 'isHigher', actions: 'raise' }, DOUBT: { guard: 'hasBid', target: 'show' } } },
    show: {
      always: { guard: 'allAreShown', actions: 'settle', target: 'roll' },
      on: { SHOWN: { actions: 'liftCup' } },
    },
    over: { type: 'final' },
  },
});

export type Snapshot = SnapshotFrom<typeof machine>;
