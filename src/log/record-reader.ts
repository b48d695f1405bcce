// Reading a saved game as people's editors leave it, and rechecking all of it.
import * as v from 'valibot';
import { Branch, blame, blameAuthor, type Line, type Tools } from './branch.ts';
import {
  Bytes32,
  Bytes64,
  EMPTY_HEAD,
  EntrySchema,
  FORMAT_VERSION,
  Position,
  Term,
  nextHead,
  sealDigest,
} from './entry.ts';
import { LIMITS } from './limits.ts';
import { nestsDeeper } from './nesting.ts';
import { RECORD_FORMAT } from './record-writer.ts';
import { hostKey, type TableState } from './state.ts';
import { Violation, type Foul } from './violation.ts';

/** Why a file cannot be checked at all. */
export type Unreadable = 'empty' | 'large' | 'not-json' | 'other-json' | 'newer';

export type Reading = { unreadable: Unreadable } | { foul: Foul; state?: TableState } | { state: TableState };

const RecordSchema = v.strictObject({
  format: v.literal(RECORD_FORMAT),
  version: v.literal(FORMAT_VERSION),
  seal: v.unknown(),
  rival: v.optional(v.strictObject({ term: Term, length: Position, head: Bytes32, seal: Bytes64 })),
  entries: v.pipe(v.array(v.unknown()), v.minLength(1)),
});
type RecordFile = v.InferOutput<typeof RecordSchema>;

function decode(bytes: Uint8Array): string {
  // JSON starts with an ASCII character, so UTF-16 without a byte order mark shows itself by a zero byte.
  const [first, second] = bytes;
  const encoding =
    first === 0xff || (first && second === 0) ? 'utf-16le' : first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

function parse(file: string | Uint8Array): RecordFile | Unreadable {
  if (file.length > LIMITS.recordBytes) return 'large';
  const text = (typeof file === 'string' ? file : decode(file)).trim();
  if (!text) return 'empty';
  if (nestsDeeper(text, LIMITS.nesting)) return 'other-json';
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return 'not-json';
  }
  if (v.is(RecordSchema, json)) return json;
  const later = v.object({
    format: v.literal(RECORD_FORMAT),
    version: v.pipe(v.number(), v.minValue(FORMAT_VERSION + 1)),
  });
  return v.is(later, json) ? 'newer' : 'other-json';
}

async function check(
  record: RecordFile,
  branch: Branch,
  tools: Tools,
  visit?: (state: TableState, line: Line) => void,
): Promise<Foul | undefined> {
  const terms = new Map<number, TableState>();
  for (const stored of record.entries) {
    const { hash, ...entry } = Object(stored) as Record<string, unknown>;
    if (!v.is(EntrySchema, entry)) return blame(branch.state, 'malformed', null);
    if (hash !== nextHead(branch.state?.head ?? EMPTY_HEAD, entry)) return blameAuthor(branch.state, 'altered', entry);
    await branch.add(entry);
    const state = branch.state!;
    if (state.foul) return state.foul;
    terms.set(state.term, state);
    visit?.(state, branch.lines[branch.lines.length - 1]);
  }
  const last = branch.state!;
  if (!v.is(Bytes64, record.seal)) return blame(last, 'seal', last.host, last.length - 1);
  await branch.checkSignatures(record.seal);

  const { rival } = record;
  if (!rival) return undefined;
  const then = terms.get(rival.term);
  const proven =
    then &&
    rival.length <= then.length &&
    branch.headAt(rival.length) !== rival.head &&
    (await tools.checker.firstForged([[hostKey(then), sealDigest(rival), rival.seal]])) < 0;
  return proven ? blame(then, 'histories', then.host, rival.length - 1) : blame(last, 'seal', null, last.length - 1);
}

/** `visit` sees the state after each entry; trust what it saw only if the reading has no foul. */
export async function readRecord(
  file: string | Uint8Array,
  tools: Tools,
  visit?: (state: TableState, line: Line) => void,
): Promise<Reading> {
  const record = parse(file);
  if (typeof record === 'string') return { unreadable: record };
  const branch = new Branch(tools);
  try {
    const foul = await check(record, branch, tools, visit);
    await branch.checkSignatures();
    return foul ? { foul, state: branch.state } : { state: branch.state! };
  } catch (error) {
    if (error instanceof Violation && error.foul) return { foul: error.foul, state: branch.state };
    throw error;
  }
}
