// A saved game: the log, its seal, and what the saving device adds to them. It holds no secret. docs/record.md is
// the specification.
import { digest } from '../fair/digest.ts';
import type { Keyring } from '../fair/keyring.ts';
import { EMPTY_HEAD, canonical, nextHead, signRequest, type Logged } from './entry.ts';
import type { Ledger } from './ledger.ts';
import type { OwnNotes } from './own-notes.ts';
import { deviceOf } from './state.ts';
import { isLogged } from './statements.ts';

export const RECORD_FORMAT = 'dicelink-record';

/** A record's notes are signed over this in place of the head, so that no host can put one into a log. */
export const savedHead = (head: string): string => digest('saved', head);

/** `doubts` are those that the log lacks. */
export interface Saver extends Pick<OwnNotes, 'doubts' | 'proofs'> {
  /** Its number in the log, or -1. */
  device: number;
  keyring: Pick<Keyring, 'sign'>;
}

/** One entry a line, with its keys in order, so that every device with nothing to add saves the same file. */
export async function writeRecord(entries: readonly Logged[], seal: string, saver?: Saver): Promise<string> {
  const heads = [EMPTY_HEAD];
  const lines = entries.map((entry, index) => {
    const hash = (heads[index + 1] = nextHead(heads[index], entry));
    return `  ${JSON.stringify({ type: entry.type, ...(JSON.parse(canonical(entry)) as object), hash })}`;
  });
  const { device: by = -1, doubts = [], proofs: all = [] } = saver ?? {};
  const notes = await Promise.all(
    doubts.map((doubt) =>
      signRequest(saver!.keyring, { ...doubt, by, at: entries.length }, savedHead(heads[entries.length])),
    ),
  );
  // Refused entries prove nothing without the log that they follow, and no proof does against a key that it lacks.
  const proofs = all.filter(({ kind, from, base, key }) =>
    kind === 'refused' ? heads[from] === base : entries.some((entry) => (entry as { key?: string }).key === key),
  );
  const isOld = !notes.length && !proofs.length && entries.every((entry) => !('version' in entry && entry.version > 1));
  const header = JSON.stringify({
    format: RECORD_FORMAT,
    version: isOld ? 1 : 2,
    seal,
    notes: notes.length ? notes : undefined,
    proofs: proofs.length ? proofs : undefined,
  });
  return `${header.slice(0, -1)},"entries":[\n${lines.join(',\n')}\n]}\n`;
}

/** The record of a ledger that is whole in memory, as the device with this key saves it. */
export function writeLedger(ledger: Ledger, own: OwnNotes, key: string, keyring: Saver['keyring']): Promise<string> {
  const entries = ledger.lines(0).map(({ entry }) => entry);
  const device = deviceOf(ledger.state!, key);
  const doubts = own.doubts.filter((doubt) => device >= 0 && !isLogged(ledger.state!, device, doubt));
  return writeRecord(entries, ledger.seal!, { ...own, device, doubts, keyring });
}
