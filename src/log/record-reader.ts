// Rechecking all of a saved game. A foul names a device only where its own signature proves it.
import * as v from 'valibot';
import { Branch, type Line, type Tools } from './branch.ts';
import { Bytes64, EMPTY_HEAD, nextHead, requestDigest, sealDigest, type Logged } from './entry.ts';
import { holds, sealerOf, type Proof, type Sealed } from './proofs.ts';
import { parseRecord, type RecordFile, type Unreadable } from './record-file.ts';
import { savedHead } from './record-writer.ts';
import { deviceOf, seatOf, type TableState } from './state.ts';
import { doubtAsMark, isLogged } from './statements.ts';
import { withScores } from './tally.ts';
import { Violation, type Foul, type NamedGame, type Reason } from './violation.ts';

export type Reading =
  { unreadable: Unreadable } | { lacks: NamedGame } | { foul: Foul; state?: TableState } | { state: TableState };
type Visit = (state: TableState, line: Line) => void;
type Failure = Extract<Reading, { foul: Foul }>;

function failure(state: TableState | undefined, reason: Reason, entry: number, device: number | null = null): Failure {
  const seat = state && device !== null ? seatOf(state, device) : -1;
  return { state, foul: { reason, entry, device, seat: seat < 0 ? null : seat } };
}

/** Adds sealed entries, and gives the first fault. `hashes` are those that the file gives for them. */
async function walk(
  branch: Branch,
  { entries, seal }: Sealed,
  visit?: Visit,
  hashes?: unknown[],
): Promise<Violation | undefined> {
  try {
    for (const [index, entry] of entries.entries()) {
      if (hashes && hashes[index] !== nextHead(branch.state?.head ?? EMPTY_HEAD, entry)) {
        await branch.checkSignatures();
        return new Violation('altered', index);
      }
      await branch.add(entry);
      visit?.(branch.state!, branch.lines.at(-1)!);
    }
    await branch.checkSignatures(v.is(Bytes64, seal) ? seal : undefined);
    return v.is(Bytes64, seal) ? undefined : new Violation('seal', entries.length - 1);
  } catch (error) {
    if (error instanceof Violation) return error;
    throw error;
  }
}

/** Nobody, unless a true seal covers the entry. Then its author, if it signed it for that very place, or else the host. */
async function blame(
  branch: Branch,
  sealed: Sealed,
  { reason, entry: index }: Violation,
  tools: Tools,
): Promise<Failure> {
  const sealer = reason === 'altered' ? undefined : await sealerOf(branch, sealed, index, tools.checker);
  const entry = sealed.entries[index - sealed.from] as Logged;
  // What follows the fault is unchecked, and could give a device's number to someone else.
  const sound = new Branch(tools);
  for (const line of branch.lines.slice(0, index)) await sound.add(line.entry, line);
  const { state } = sound;
  const isAuthors =
    sealer &&
    reason !== 'signature' &&
    reason !== 'malformed' &&
    'by' in entry &&
    entry.at === index &&
    state!.devices[entry.by];
  return failure(state, reason, index, isAuthors ? entry.by : sealer?.device);
}

/** The table as it was at the proof's place, and when it last had the proof's key, whose number may have passed on. */
interface Setting {
  before?: TableState;
  known?: TableState;
}

async function checkProof(proof: Proof, log: Branch, { before, known }: Setting, tools: Tools): Promise<Failure> {
  const state = known ?? log.state!;
  const device = deviceOf(state, proof.key);
  const unproven = failure(log.state, 'seal', log.state!.length - 1);
  if (proof.kind !== 'refused')
    return device >= 0 && (await holds(proof, tools.checker))
      ? failure(state, proof.kind, Math.min(proof.from, state.length) - Number(proof.kind === 'histories'), device)
      : unproven;
  if (before?.head !== proof.base) return unproven;
  const branch = new Branch(tools, before, (length) => log.headAt(length));
  const fault = await walk(branch, proof);
  const sealer = fault?.lacks ? undefined : fault && (await sealerOf(branch, proof, fault.entry, tools.checker));
  return sealer?.key === proof.key ? failure(state, fault!.reason, fault!.entry, device) : unproven;
}

async function checkRival(rival: NonNullable<RecordFile['rival']>, log: Branch, { checker }: Tools): Promise<Failure> {
  const state = log.state!;
  const index = log.offices.findIndex(({ term }) => term === rival.term);
  const proven =
    index >= 0 &&
    state.devices[log.offices[index].device].key === log.offices[index].key &&
    rival.length <= (log.offices[index + 1]?.from ?? state.length) &&
    log.headAt(rival.length) !== rival.head &&
    (await checker.firstForged([[log.offices[index].key, sealDigest(rival), rival.seal]])) < 0;
  return proven
    ? failure(state, 'histories', rival.length - 1, log.offices[index].device)
    : failure(state, 'seal', state.length - 1);
}

/** The table with the notes that the saving device has signed; nothing if one is false. */
async function withNotes(
  state: TableState,
  { notes = [] }: RecordFile,
  { checker }: Tools,
): Promise<TableState | undefined> {
  if (notes.some(({ by }) => !state.devices[by])) return undefined;
  const forged = await checker.firstForged(
    notes.map((note) => [state.devices[note.by].key, requestDigest(savedHead(state.head), note), note.sig]),
  );
  const fresh = new Map(notes.filter((note) => !isLogged(state, note.by, note)).map((note) => [note.sig, note]));
  const marks = [...fresh.values()].map((note) => doubtAsMark(state, note.by, note));
  return forged < 0 ? { ...state, marks: [...state.marks, ...marks] } : undefined;
}

/** `visit` sees the state after each entry; trust what it saw only if the reading has no foul. */
export async function readRecord(file: string | Uint8Array, tools: Tools, visit?: Visit): Promise<Reading> {
  const record = parseRecord(file);
  if (typeof record === 'string') return { unreadable: record };
  const hashes: unknown[] = [];
  const entries = record.entries.map((stored) => {
    const isObject = typeof stored === 'object' && stored && !Array.isArray(stored);
    const entry = (isObject ? stored : {}) as { hash?: unknown };
    hashes.push(entry.hash);
    delete entry.hash;
    return entry;
  });
  const sealed = { from: 0, entries, seal: record.seal as string };
  const [proof] = record.proofs ?? [];
  const log = new Branch(tools);
  const setting: Setting = {};
  let fouled: TableState | undefined;
  const fault = await walk(
    log,
    sealed,
    (state, line) => {
      if (state.length === proof?.from) setting.before = state;
      if (proof && deviceOf(state, proof.key) >= 0) setting.known = state;
      if (state.foul) fouled ??= state;
      visit?.(state, line);
    },
    hashes,
  );
  if (fault?.lacks) return fouled ? { foul: fouled.foul!, state: fouled } : { lacks: fault.lacks };
  if (fault) return blame(log, sealed, fault, tools);
  const state = await withNotes(withScores(log.state!), record, tools);
  if (!state) return failure(log.state, 'signature', entries.length - 1);
  if (fouled) return { foul: fouled.foul!, state: fouled };
  if (record.rival) return checkRival(record.rival, log, tools);
  return proof ? checkProof(proof, log, setting, tools) : { state };
}
