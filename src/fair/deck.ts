// A deck as the log knows it: Barnett and Smart's scheme, with a proof for every step. docs/cards.md describes it.
import type { LogProof } from './log-proof.ts';
import type { Ciphertexts, ShuffleProof } from './shuffle.ts';

/** A dealer's secret as a sum of parts, one for each other dealer, in their order. */
export interface Split {
  commitments: string[];
  /** Each part plus a pad that only its recipient can work out. */
  sealed: string[];
}

/** A dealer's secret on its way to the device that plays on for it. */
export interface Handover {
  heir: number;
  /** The dealers whose parts the heir can open by itself. Those are never published. */
  hidden: number[];
  /** By the dealer that each was sealed for. */
  parts: Record<number, string>;
}

/** A card that goes to a seat, or face up to the table. */
export interface Draw {
  position: number;
  seat?: number;
}

export interface Deck {
  table: string;
  number: number;
  cards: number;
  /** The devices that take part, in the order in which they shuffle. All the records below are by these. */
  dealers: number[];
  /** Their signing keys, which every proof names. */
  names: Record<number, string>;
  keys: Record<number, { salt: string; point: string }>;
  shuffles: number;
  /** Absent until the first shuffle. */
  cipher?: Ciphertexts;
  splits: Record<number, Split>;
  /** By seat: the dealer that keeps its share of that seat's cards until they are played. */
  holders: number[];
  draws: Draw[];
  /** Then by position. */
  shares: Record<number, Record<number, string>>;
  /** The cards that are face up, by position. */
  shown: Record<number, number>;
  handovers: Record<number, Handover>;
}

/** `dealer` is the one whose secret a step uses, and `of` another whose split it is about. */
export type Step = { dealer: number } & (
  | { type: 'deck-key'; salt: string; point: string; proof: LogProof }
  | ({ type: 'shuffle'; proof: ShuffleProof } & Ciphertexts)
  | ({ type: 'split' } & Split)
  | { type: 'share'; shares: string[]; proof: LogProof }
  | { type: 'part'; of: number; part: string }
  | { type: 'dispute'; of: number; shared: string; proof: LogProof }
  | { type: 'show'; cards: Showing[]; proof: LogProof }
);

export type StepOf<Type extends Step['type']> = Extract<Step, { type: Type }>;

export interface Showing {
  position: number;
  card: number;
}

/** A step that is owed, before it is worked out. */
export type Task = { dealer: number } & (
  { type: 'deck-key' | 'shuffle' | 'split' | 'share' } | { type: 'part' | 'dispute'; of: number }
);

export const otherDealers = ({ dealers }: Deck, dealer: number): number[] =>
  dealers.filter((other) => other !== dealer);

export const isShuffled = (deck: Deck): boolean => deck.shuffles === deck.dealers.length;

/** The positions of a seat's cards, in the order in which it got them. */
export const positionsOf = ({ draws }: Deck, seat: number): number[] =>
  draws.flatMap((draw) => (draw.seat === seat ? draw.position : []));

/** The positions for which a dealer has yet to give its share. */
export const owedShares = ({ draws, holders, shares }: Deck, dealer: number): number[] =>
  draws.flatMap(({ position, seat }) =>
    (seat === undefined || holders[seat] !== dealer) && !shares[dealer]?.[position] ? position : [],
  );

/** The positions for which all shares are in, but their holder's. */
export function dealtPositions(deck: Deck): number[] {
  const owed = deck.dealers.flatMap((dealer) => owedShares(deck, dealer));
  return deck.draws.flatMap(({ position }) => (owed.includes(position) ? [] : position));
}

/** The dealers whose parts of this one's secret its heir still lacks. */
export const missingParts = (deck: Deck, dealer: number): number[] => {
  const { hidden, parts } = deck.handovers[dealer];
  return otherDealers(deck, dealer).filter((other) => !hidden.includes(other) && !parts[other]);
};

/** Whether a device has what it takes to act for a dealer. */
export const knowsSecret = (deck: Deck, device: number, dealer: number): boolean =>
  device === dealer || (deck.handovers[dealer]?.heir === device && !missingParts(deck, dealer).length);
