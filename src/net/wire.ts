// Messages as bytes: JSON in which hashes and signatures are packed. JSON text has no byte below 0x20, so those are
// free to announce them.
import * as v from 'valibot';
import { toBytes, toText, utf8 } from '../fair/digest.ts';
import { LIMITS } from '../log/limits.ts';
import { exceeds } from '../log/nesting.ts';
import { MessageSchema, type Message } from './messages.ts';

/** Bytes 0 and 1 announce 32 and 64 raw bytes. */
const RAW_BYTES = [32, 64];
const PACKABLE = /("[\w-]{42}[AEIMQUYcgkosw048]"|"[\w-]{85}[AQgw]")/;

/** Read, never written: the greeting of format 1 has this byte for `,"sig":`, and is owed an answer. */
const OLD_SIG = 13;

export function encode(message: Message): Uint8Array {
  const json = JSON.stringify(message);
  const bytes = new Uint8Array(json.length * 3);
  let end = 0;
  const put = (part: ArrayLike<number>): void => {
    bytes.set(part, end);
    end += part.length;
  };
  for (const [index, part] of json.split(PACKABLE).entries()) {
    if (index % 2 === 0) put(utf8(part));
    else {
      const raw = toBytes(part.slice(1, -1));
      put([RAW_BYTES.indexOf(raw.length)]);
      put(raw);
    }
  }
  return bytes.slice(0, end);
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function unpack(bytes: Uint8Array): string {
  let json = '';
  let start = 0;
  for (let at = 0; at < bytes.length; at++) {
    const code = bytes[at];
    if (code >= RAW_BYTES.length && code !== OLD_SIG) continue;
    if (at > start) json += decoder.decode(bytes.subarray(start, at));
    const size = RAW_BYTES[code] ?? 0;
    json += size ? `"${toText(bytes.subarray(at + 1, at + 1 + size))}"` : ',"sig":';
    at += size;
    start = at + 1;
  }
  return json + decoder.decode(bytes.subarray(start));
}

/** Checks size, nesting and schema, in that order. Never throws. */
export function decode(data: unknown): Message | 'oversize' | 'nonsense' {
  const bytes = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
  if ((typeof bytes === 'string' || bytes instanceof Uint8Array) && bytes.length > LIMITS.messageBytes)
    return 'oversize';
  if (!(bytes instanceof Uint8Array)) return 'nonsense';
  const json = unpack(bytes);
  if (exceeds(json, { nesting: LIMITS.nesting })) return 'nonsense';
  try {
    const result = v.safeParse(MessageSchema, JSON.parse(json), { abortEarly: true });
    return result.success ? result.output : 'nonsense';
  } catch {
    return 'nonsense';
  }
}
