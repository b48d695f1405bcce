// Holding each change of the log against a device's own notes. What does not agree becomes a doubt. Pure.
import type { Games } from '../game/game.ts';
import { range } from '../util/lists.ts';
import { objection } from './apply.ts';
import type { Branch, Line } from './branch.ts';
import { canonical, type Logged } from './entry.ts';
import { gameAtStake, presentGame } from './marks.ts';
import { spentOf, withDoubt, withRetry, withSpent, type OwnNotes } from './own-notes.ts';
import { motionOn } from './rulings.ts';
import { deviceOf, weight, type Roll, type TableState } from './state.ts';

/** The steps that players have seen, that prove a foul, or that may have opened cards. A roll counts once it has its dice, or with `early` at once. */
function shownSteps(lines: Line[], early: boolean): string[] {
  const isShown = (entry: Logged): boolean =>
    entry.type === 'move'
      ? early || !entry.link
      : ['links', 'unseal', 'challenge', 'dispute', 'grant'].includes(entry.type);
  const finishedAt = lines.findLastIndex(({ entry }) => entry.type === 'links');
  return lines
    .filter(({ entry }, index) => isShown(entry) || (entry.type === 'move' && index < finishedAt))
    .map(({ entry }) => canonical({ ...entry, sigs: undefined }))
    .concat(lines.flatMap(({ exposures = [] }) => exposures));
}

export const votersIn = (lines: Line[]): number[] =>
  lines.flatMap(({ entry }) => (entry.type === 'host' ? entry.votes.map(({ by }) => by) : []));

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

/** A device's number can change with the history, or pass to a newcomer. Its key cannot. */
const carried = (devices: number[], previous: TableState, state: TableState): number[] =>
  devices.map((device) => deviceOf(state, previous.devices[device]?.key)).filter((device) => device >= 0);

function renumbered(notes: OwnNotes, previous: TableState, state: TableState): OwnNotes {
  if (previous.devices.every(({ key }, device) => key === state.devices[device]?.key)) return notes;
  const { doubts, sentCard, shutOutBy } = notes;
  const renumber = <T extends { against: number[] }>(note: T): T => ({
    ...note,
    against: carried(note.against, previous, state),
  });
  return {
    ...notes,
    doubts: doubts.map(renumber),
    sentCard: sentCard && renumber(sentCard),
    shutOutBy: shutOutBy && carried(shutOutBy, previous, state),
  };
}

/** Those who had a hand in replacing lines. A voter can hold its vote back until the old host has logged a move. */
function behindDrop({ previous, before, dropped, branch }: Succession): number[] {
  const state = branch.state!;
  const named = dropped.flatMap(({ entry }) =>
    entry.type === 'host' ? entry.by : entry.type === 'dispute' ? entry.of : [],
  );
  const earlier = carried([...named, ...votersIn(dropped)], previous!, state);
  return [before!.host, state.host, ...votersIn(branch.lines), ...earlier];
}

/** Every game that the dropped lines reach into is spoilt, also where it is played again later. */
function reviewDrop(notes: OwnNotes, change: Succession, key: string): OwnNotes {
  const { previous, before, dropped, branch } = change;
  const state = branch.state!;
  const [{ roll }, me] = [previous!, deviceOf(previous!, key)];
  // An open roll that this device serves is followed by that note, and a new host may still finish it. Any other counts now.
  const early = !roll || roll.request !== notes.served?.request || roll.excused.includes(me);
  const kept = new Set(shownSteps(branch.lines, early));
  const next = { ...notes, reviewed: Math.min(notes.reviewed, before!.rollCount) };
  if (shownSteps(dropped, early).every((step) => kept.has(step))) return next;
  const first = gameAtStake(before!);
  const games = range(Math.max(first, presentGame(previous!), presentGame(state)) + 1).slice(first);
  return games.reduce((all, game) => withDoubt(all, 'taken-back', game, behindDrop(change)), next);
}

/** Being ruled away while awake and in touch is noted, and is a doubt once the game goes on without this device. */
function reviewAbsence(notes: OwnNotes, { previous, branch, inTouch }: Succession, me: number): OwnNotes {
  const state = branch.state!;
  const entries = branch.lines.map(({ entry }) => entry);
  const signers = entries.flatMap((entry) =>
    entry.type === 'rule' && entry.ruling === 'away' && entry.device === me && !entry.force ? entry.by : [],
  );
  const isRuledAway =
    inTouch &&
    !previous?.devices[me]?.away &&
    signers.length > 0 &&
    !entries.some((entry) => entry.type === 'out' && entry.by === me);
  const shutOut = !!state.devices[me]?.away && (notes.shutOut || isRuledAway);
  const earlier = (previous && motionOn(previous, 'away', me)?.signers) ?? [];
  const next = shutOut === !!notes.shutOut ? notes : { ...notes, shutOut, shutOutBy: [...earlier, ...signers] };
  const isMissing =
    !weight(state, me) || branch.rolls.some(([roll]) => roll.witnesses.every(({ device }) => device !== me));
  return shutOut && state.play && isMissing
    ? withDoubt(next, 'shut-out', presentGame(state), [state.host, ...(next.shutOutBy ?? [])])
    : next;
}

/** The device on whose account an entry can call a roll off. */
function interrupter({ entry }: Line): number[] {
  if (entry.type === 'rule')
    return ['replace', 'remove', 'seat'].includes(entry.ruling) ? [entry.device, entry.by] : [];
  if (entry.type === 'dispute') return [entry.of];
  return entry.type === 'challenge' || entry.type === 'remove' || entry.type === 'back' || entry.type === 'grant'
    ? [entry.by]
    : [];
}

/** Whoever got a card has read it, so the game must not go on in any other way unmarked. */
function reviewCard(notes: OwnNotes, change: Succession, me: number): OwnNotes {
  const { sentCard } = notes;
  const { lines, state } = change.branch;
  if (!sentCard) return notes;
  const behind = [state!.host, ...lines.flatMap(interrupter), ...(change.dropped.length ? behindDrop(change) : [])];
  const against = [...new Set([...sentCard.against, ...behind, state!.foul?.device ?? state!.host])];
  if (state!.point === sentCard.point) return { ...notes, sentCard: { ...sentCard, against } };
  const next = { ...notes, sentCard: undefined };
  const isLogged = ({ entry }: Line): boolean =>
    entry.type === 'move' && entry.by === me && entry.seat === sentCard.seat && canonical(entry.move) === sentCard.move;
  return lines.some(isLogged) ? next : withDoubt(next, 'taken-back', sentCard.game, against);
}

/** The notes that are to be stored together with the change. */
export function review(stored: OwnNotes, change: Succession, key: string, games: Games): OwnNotes {
  const { previous, dropped, branch } = change;
  const state = branch.state!;
  const me = deviceOf(state, key);
  const known = previous ? renumbered(stored, previous, state) : stored;
  let notes = dropped.length ? reviewDrop(known, change, key) : known;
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
    const named = carried([served.entry.by, served.host], previous ?? state, state);
    const against = [...named, state.host, ...branch.lines.flatMap(interrupter)];
    if (dropped.length) against.push(...behindDrop(change));
    notes = withRetry({ ...notes, served: undefined }, served.game, against);
  }

  return reviewAbsence(reviewCard(notes, change, me), change, me);
}
