// What a device knows that the log cannot show. It keeps this outside the log, so no host can drop it. Pure.
import type { Games } from '../game/game.ts';
import type { Caught } from './adoption.ts';
import { objection } from './apply.ts';
import type { Branch, Line } from './branch.ts';
import { canonical, type Logged, type Unsigned } from './entry.ts';
import { LIMITS } from './limits.ts';
import { gameAtStake, presentGame } from './marks.ts';
import { exceeds } from './nesting.ts';
import type { Proof } from './proofs.ts';
import { deviceOf, weight, type OpenRoll, type Roll, type TableState, type Witness } from './state.ts';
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
  /** It has held the rolls before this number against these notes. */
  reviewed: number;
  /** Its storage has lost what it knew of the rolls before this number. */
  forgotten: number;
  /** It was logged as away while it was awake and in touch, and still is. */
  shutOut?: boolean;
  doubts: Doubt[];
  proofs: Proof[];
}

export const NO_NOTES: OwnNotes = { chains: [], reviewed: 0, forgotten: 0, doubts: [], proofs: [] };

const CHAINS_KEPT = 4;
const PROOFS_KEPT = 8;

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

function withDoubt(notes: OwnNotes, kind: Doubt['kind'], game: number, devices: number[], more?: object): OwnNotes {
  const against = [...new Set(devices)].slice(0, LIMITS.seats);
  const isSame = (old: Doubt): boolean => old.kind === kind && old.game === game && `${old.against}` === `${against}`;
  if (notes.doubts.some(isSame)) return notes;
  return {
    ...notes,
    doubts: [...notes.doubts, { type: 'note', id: notes.doubts.length, kind, game, against, ...more }],
  };
}

/** A link may be known, or a roll lost, because somebody took the log back. Then that device is named as well. */
function withRetry(notes: OwnNotes, game: number, devices: number[]): OwnNotes {
  const earlier = notes.doubts.filter((doubt) => doubt.game === game && doubt.kind === 'taken-back');
  return withDoubt(notes, 'retried', game, [...devices, ...earlier.flatMap(({ against }) => against)]);
}

/** A host could seal junk that no reader would parse. Then the doubt stands without its proof. */
function fitsRecord(proof: Proof): boolean {
  const text = JSON.stringify(proof);
  return (
    text.length < 4 * LIMITS.messageBytes &&
    !exceeds(text, { nesting: LIMITS.nesting, containers: 4000, values: 20_000 }) &&
    canonical(JSON.parse(text)) === canonical(proof)
  );
}

export function withProof(notes: OwnNotes, state: TableState, { proof, reason }: Caught): OwnNotes {
  const device = deviceOf(state, proof.key);
  if (device < 0) return notes;
  const isWanted = notes.proofs.length < PROOFS_KEPT && notes.proofs.every(({ key }) => key !== proof.key);
  const proofs = isWanted && fitsRecord(proof) ? [...notes.proofs, proof] : notes.proofs;
  return withDoubt({ ...notes, proofs }, 'accused', gameAtStake(state), [device], { reason });
}

/** To be stored before this device's link for the open roll leaves. */
export function withServed(notes: OwnNotes, state: TableState, roll: OpenRoll, own: Witness, served: Served): OwnNotes {
  if (notes.served?.request === served.request)
    return served.entry.sig && !notes.served.entry.sig
      ? { ...notes, served: { ...notes.served, entry: served.entry } }
      : notes;
  const spent = spentOf(notes, own.salt);
  let next = { ...withSpent(notes, own), served } as OwnNotes;
  if (spent === undefined) next = { ...next, forgotten: state.rollCount + 1 };
  // Somebody knew this link before the request was made.
  else if (own.used < spent || notes.served) next = withRetry(next, served.game, [roll.device, state.host]);
  return next;
}

/** The steps that players have seen. A roll counts once it has its dice. */
function shownSteps(lines: Line[]): string[] {
  const isShown = (entry: Logged): boolean =>
    entry.type === 'move' ? !entry.link : ['links', 'unseal', 'challenge'].includes(entry.type);
  const finishedAt = lines.findLastIndex(({ entry }) => entry.type === 'links');
  return lines
    .filter(({ entry }, index) => isShown(entry) || (entry.type === 'move' && index < finishedAt))
    .map(({ entry }) => canonical({ ...entry, sigs: undefined }));
}

export interface Succession {
  /** The log as it was, and as far as it still stands. */
  previous?: TableState;
  before?: TableState;
  dropped: Line[];
  branch: Branch;
  /** This device has been awake and hearing another player for a while. */
  inTouch: boolean;
}

function reviewRoll(notes: OwnNotes, me: number, host: number, [roll, game]: [Roll, number]): OwnNotes {
  if (roll.request === notes.served?.request) return { ...notes, served: undefined };
  const own = roll.witnesses.find(({ device, link }) => device === me && link);
  if (!own) return notes;
  const wasKnown = own.used < (spentOf(notes, own.salt) ?? 0) && roll.number >= notes.reviewed;
  return wasKnown
    ? withRetry(notes, game, [roll.device, host])
    : { ...withSpent(notes, own), forgotten: Math.max(notes.forgotten, roll.number + 1) };
}

function reviewDrop(notes: OwnNotes, { before, dropped, branch }: Succession): OwnNotes {
  const state = branch.state!;
  const kept = new Set(shownSteps(branch.lines));
  const next = { ...notes, reviewed: Math.min(notes.reviewed, before!.rollCount) };
  if (shownSteps(dropped).every((step) => kept.has(step))) return next;
  const games = [gameAtStake(before!), Math.max(gameAtStake(before!), presentGame(state))];
  return games.reduce((all, game) => withDoubt(all, 'taken-back', game, [before!.host, state.host]), next);
}

/** Being ruled away while awake and in touch is noted, and is a doubt once the game goes on without this device. */
function reviewAbsence(notes: OwnNotes, { previous, branch, inTouch }: Succession, me: number): OwnNotes {
  const state = branch.state!;
  const entries = branch.lines.map(({ entry }) => entry);
  const isRuledAway =
    inTouch &&
    !previous?.devices[me]?.away &&
    entries.some((entry) => entry.type === 'rule' && entry.ruling === 'away' && entry.device === me && !entry.force) &&
    !entries.some((entry) => entry.type === 'out' && entry.by === me);
  const shutOut = !!state.devices[me]?.away && (notes.shutOut || isRuledAway);
  const next = shutOut === !!notes.shutOut ? notes : { ...notes, shutOut };
  const isMissing =
    !weight(state, me) || branch.rolls.some(([roll]) => roll.witnesses.every(({ device }) => device !== me));
  return shutOut && state.play && isMissing ? withDoubt(next, 'shut-out', presentGame(state), [state.host]) : next;
}

/** The device on whose account an entry can call a roll off. */
function interrupter({ entry }: Line): number[] {
  if (entry.type === 'rule') return ['replace', 'remove'].includes(entry.ruling) ? [entry.device] : [];
  return entry.type === 'challenge' || entry.type === 'remove' || entry.type === 'back' ? [entry.by] : [];
}

/** Holds a change of the log against the notes. The two are stored together. */
export function review(known: OwnNotes, change: Succession, key: string, games: Games): OwnNotes {
  const { previous, dropped, branch } = change;
  const state = branch.state!;
  const me = deviceOf(state, key);
  let notes = dropped.length ? reviewDrop(known, change) : known;
  for (const made of branch.rolls) {
    const isAgain = dropped.length && previous!.rolls.some(({ request }) => request === made[0].request);
    if (!isAgain || made[0].request === notes.served?.request) notes = reviewRoll(notes, me, state.host, made);
  }
  if (state.rollCount > notes.reviewed) notes = { ...notes, reviewed: state.rollCount };

  const { served } = notes;
  const isDead =
    served &&
    state.roll?.request !== served.request &&
    (dropped.length || state.length >= served.entry.at) &&
    (branch.headAt(served.entry.at) !== served.seen || objection(state, served.entry, games));
  if (isDead) {
    const named = [served.entry.by, served.host, ...branch.lines.flatMap(interrupter)];
    const against = named.filter((device) => device < state.devices.length);
    notes = withRetry({ ...notes, served: undefined }, served.game, against);
  }

  return reviewAbsence(notes, change, me);
}
