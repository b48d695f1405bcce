// Parsing a saved game as people's editors leave it.
import * as v from 'valibot';
import { list } from '../util/schemas.ts';
import { Bytes32, Bytes64, FORMAT_VERSION, NoteSchema, Position, Term } from './entry.ts';
import { LIMITS } from './limits.ts';
import { exceeds } from './nesting.ts';
import { ProofSchema } from './proofs.ts';
import { RECORD_FORMAT } from './record-writer.ts';

/** Why a file cannot be checked at all. */
export type Unreadable = 'empty' | 'large' | 'not-json' | 'other-json' | 'newer';

const RecordSchema = v.strictObject({
  format: v.literal(RECORD_FORMAT),
  version: v.picklist([1, FORMAT_VERSION]),
  seal: v.unknown(),
  /** In format 1: a second history that the host sealed. */
  rival: v.optional(v.strictObject({ term: Term, length: Position, head: Bytes32, seal: Bytes64 })),
  notes: v.optional(list(NoteSchema, LIMITS.entries)),
  proofs: v.optional(list(ProofSchema, LIMITS.devices)),
  entries: v.custom<unknown[]>((entries) => Array.isArray(entries) && entries.length > 0),
});
export type RecordFile = v.InferOutput<typeof RecordSchema>;

const LaterSchema = v.object({
  format: v.literal(RECORD_FORMAT),
  version: v.pipe(v.number(), v.minValue(FORMAT_VERSION + 1)),
});

/** A proof holds entries, two levels further down than the log does. */
const SHAPE = {
  nesting: LIMITS.nesting + 2,
  containers: LIMITS.recordContainers,
  values: LIMITS.recordValues,
  item: 2 ** 20,
};

function decode(bytes: Uint8Array): string {
  // JSON starts with an ASCII character, so UTF-16 without a byte order mark shows itself by a zero byte.
  const [first, second] = bytes;
  const encoding =
    first === 0xff || (first && second === 0) ? 'utf-16le' : first === 0xfe || first === 0 ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

export function parseRecord(file: string | Uint8Array): RecordFile | Unreadable {
  if (file.length > LIMITS.recordBytes) return 'large';
  const text = (typeof file === 'string' ? file : decode(file)).trim();
  if (!text) return 'empty';
  if (exceeds(text, SHAPE)) return 'other-json';
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return 'not-json';
  }
  return v.is(RecordSchema, json) ? json : v.is(LaterSchema, json) ? 'newer' : 'other-json';
}
