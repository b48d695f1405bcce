// What a device knows that the log cannot show. It keeps this outside the log, so no host can drop it. Pure.
import type { Unsigned } from './entry.ts';
import { LIMITS } from './limits.ts';
import type { Proof } from './proofs.ts';
import type { Witness } from './state.ts';
import type { Doubt } from './statements.ts';

/** A roll that this device has given its link for, and that the log has yet to finish. */
export interface Served {
  request: string;
  entry: Extract<Unsigned, { type: 'move' }> & { sig?: string };
  /** The head of the log at `entry.at`. */
  seen: string;
  game: number;
  host: number;
}

export interface OwnNotes {
  /** Its latest dice chains, each with the number of links that have left the device. */
  chains: [salt: string, spent: number][];
  served?: Served;
  /** A card that has left the device, and that the log has yet to hold: its move, the point that it answers, and who has had a hand in things since. */
  sentCard?: { move: string; seat: number; point: string; game: number; against: number[] };
  /** It has held the rolls before this number against these notes. */
  reviewed: number;
  /** Its storage has lost what it knew of the rolls before this number. */
  forgotten: number;
  /** It was logged as away while it was awake and in touch, and still is. */
  shutOut?: boolean;
  /** Whose signatures did that. */
  shutOutBy?: number[];
  /** The seat came by a link from another device, which has known its secrets. */
  inherited?: boolean;
  doubts: Doubt[];
  proofs: Proof[];
}

const CHAINS_KEPT = 4;

/** Nothing for a chain that the notes do not know. */
export const spentOf = ({ chains }: OwnNotes, salt: string): number | undefined =>
  chains.find(([known]) => known === salt)?.[1];

/** `inUse` are the chains that a request may still name. */
export const withChain = (notes: OwnNotes, salt: string, inUse: string[]): OwnNotes => ({
  ...notes,
  chains: [
    ...notes.chains.filter(([old], at, all) => inUse.includes(old) || at >= all.length - CHAINS_KEPT),
    [salt, 0],
  ],
});

export const withSpent = (notes: OwnNotes, { salt, used }: Witness): OwnNotes => ({
  ...notes,
  chains: notes.chains.map(([known, spent]) => [known, known === salt ? Math.max(spent, used + 1) : spent]),
});

export function withDoubt(
  notes: OwnNotes,
  kind: Doubt['kind'],
  game: number,
  devices: number[],
  more?: object,
): OwnNotes {
  const against = [...new Set(devices)].slice(0, LIMITS.seats);
  const isSame = (old: Doubt): boolean => old.kind === kind && old.game === game && `${old.against}` === `${against}`;
  if (notes.doubts.some(isSame)) return notes;
  return {
    ...notes,
    doubts: [...notes.doubts, { type: 'note', id: notes.doubts.length, kind, game, against, ...more }],
  };
}

/** A link may be known, or a roll lost, because somebody took the log back or called a roll off. Then that device is named as well. */
export function withRetry(notes: OwnNotes, game: number, devices: number[]): OwnNotes {
  const earlier = notes.doubts.filter((doubt) => doubt.game === game && ['taken-back', 'retried'].includes(doubt.kind));
  return withDoubt(notes, 'retried', game, [...devices, ...earlier.flatMap(({ against }) => against)]);
}
