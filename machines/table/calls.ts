// A roll outside the log. The roller calls it to every witness and each reveals its link to all, so the dice need no
// word from the host.
import { attempt, finish } from '../../src/log/apply.ts';
import { requestDigest, type Entry, type EntryOf } from '../../src/log/entry.ts';
import { gameAtStake } from '../../src/log/marks.ts';
import { spentOf, withRetry, withSpent, type OwnNotes, type Served } from '../../src/log/own-notes.ts';
import { deviceOf, othersOf, type OpenRoll, type TableState, type Witness } from '../../src/log/state.ts';
import type { Notes } from '../../src/log/table-store.ts';
import type { Ports } from './ports.ts';

export interface Call<Move = EntryOf<'move'>> {
  entry: Move;
  /** The head of the log at `entry.at`. */
  seen: string;
  request: string;
}

export interface Reveal {
  by: number;
  link: string;
  sig?: string;
}

/** By device. */
export type Reveals = Readonly<Record<number, Reveal>>;

/** What the rest of the table may know of the roll in hand. */
export interface Rolling {
  call?: Call;
  /** The commitments whose links it needs from others. */
  awaited?: string[];
  /** The witnesses that it waits for. */
  owing?: number[];
  /** The table with its dice, once all links are in and until the host has logged them. */
  ahead?: TableState;
}

export const callOf = <Move extends object>(entry: Move, seen: string): Call<Move> => ({
  entry,
  seen,
  request: requestDigest(seen, entry),
});

export const owing = (roll: OpenRoll, reveals: Reveals): number[] =>
  othersOf(roll).flatMap(({ device }) => (reveals[device] ? [] : device));

export const mayFinish = (roll: OpenRoll, reveals: Reveals): boolean =>
  owing(roll, reveals).every((device) => roll.excused.includes(device));

export function linksEntry(roll: OpenRoll, reveals: Reveals): EntryOf<'links'> {
  const given = othersOf(roll).map(({ device }): Partial<Reveal> => reveals[device] ?? {});
  return { type: 'links', links: given.map(({ link }) => link ?? null), sigs: given.map(({ sig }) => sig ?? null) };
}

/** The table after an entry that has no place in the log yet. */
export function foresee({ games }: Ports, state: TableState, entry: Entry, request?: string): TableState | undefined {
  const applied = attempt(state, entry, games);
  return typeof applied === 'string' ? undefined : finish(applied, entry, { head: state.head, request });
}

const lastOpened = new WeakMap<TableState, { request: string; sig?: string; opened?: TableState }>();

/** The table with this roll open; nothing if the log has finished it or ruled it out. */
export function openedBy(ports: Ports, { entry, seen, request }: Call<Served['entry']>): TableState | undefined {
  const state = ports.replica.state!;
  if (state.roll?.request === request) return state;
  if (entry.at < state.stepAt || ports.replica.headAt(entry.at) !== seen) return undefined;
  // A device notes its own call before that is signed, and the signature gives the game's point.
  const last = lastOpened.get(state);
  if (last?.request !== request || last.sig !== entry.sig)
    lastOpened.set(state, { request, sig: entry.sig, opened: foresee(ports, state, entry as Entry, request) });
  const { opened } = lastOpened.get(state)!;
  return opened?.roll && opened;
}

/** To be stored before this device's link for the open roll leaves. */
function withServed(notes: OwnNotes, state: TableState, roll: OpenRoll, own: Witness, served: Served): OwnNotes {
  if (notes.served?.request === served.request)
    return served.entry.sig && !notes.served.entry.sig
      ? { ...notes, served: { ...notes.served, entry: served.entry } }
      : notes;
  const spent = spentOf(notes, own.salt);
  let next = { ...withSpent(notes, own), served } as OwnNotes;
  if (spent === undefined) next = { ...next, forgotten: Math.max(next.forgotten, state.rollCount + 1) };
  // Somebody knew this link before the request was made.
  else if (own.used < spent || notes.served)
    next = withRetry(next, served.game, [roll.device, state.host, (notes.served ?? served).entry.by]);
  return next;
}

/** Notes that this device gives its link for a roll. True once that is stored; false if it gives none. */
export async function noteServed(ports: Ports, call: Call<Served['entry']>, more?: Partial<Notes>): Promise<boolean> {
  const { replica } = ports;
  const { stored } = await replica.between(() => {
    const state = openedBy(ports, call);
    const own = state?.roll!.witnesses.find(({ device }) => device === deviceOf(state, replica.key));
    // Another's call may have come first, while this device's own waited its turn.
    const { request = call.request } = replica.ownNotes.served ?? {};
    const isSecond = own?.device === call.entry.by && request !== call.request;
    const served = own && !isSecond && { ...call, game: gameAtStake(state!), host: state!.host };
    return { stored: served && replica.amend((notes) => withServed(notes, state!, state!.roll!, own, served), more) };
  });
  await stored;
  return !!stored;
}
