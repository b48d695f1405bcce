// The two codes of a pairing, as text. docs/lan.md gives their layout.
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { toBytes, toText } from '../../fair/digest.ts';
import { bodyIn, tidied, withCheck } from '../checked-text.ts';
import { MDNS_NAME, type Candidate, type Endpoint } from './endpoint.ts';

export interface Code extends Endpoint {
  /** Tags, in hex: of the table, and in an answer of the offer that it is for. */
  table: string;
  answers?: string;
}

export type CodeFault = 'foreign' | 'cut' | 'newer';

const VERSION = 1;
const TAG_BYTES = 3;
const FINGERPRINT_BYTES = 32;
/** With its check that makes 148 characters, which leaves 52 of 200 for the address of the page. */
const MOST_BYTES = 108;
const MARKER = /pair(?:=|%(?:25)*3D)/i;
const [IPV4, IPV6, MDNS] = [0, 1, 2];

export const tagOf = (hex: string): string => hex.slice(0, 2 * TAG_BYTES);

/** ICE credentials use the alphabet of base64, so four characters fit in three bytes. */
const packWord = (word: string): Uint8Array =>
  Uint8Array.of(word.length, ...toBytes(word.padEnd(Math.ceil(word.length / 4) * 4, 'A')));

function packCandidate({ address, port }: Candidate): Uint8Array {
  const kind = MDNS_NAME.test(address) ? MDNS : address.includes(':') ? IPV6 : IPV4;
  const bytes = kind === IPV4 ? address.split('.').map(Number) : hexToBytes(address.replace(/[:-]|\.local/g, ''));
  return Uint8Array.of(kind, ...bytes, port >> 8, port & 255);
}

/** Candidates that do not fit are left out, but never the first. */
export function writeCode({ table, answers, fingerprint, ufrag, password, candidates }: Code): string {
  const head = Uint8Array.of(VERSION * 2 + Number(!!answers));
  let bytes = concatBytes(head, hexToBytes(table + (answers ?? '') + fingerprint), packWord(ufrag), packWord(password));
  for (const [index, part] of candidates.map(packCandidate).entries())
    if (!index || bytes.length + part.length <= MOST_BYTES) bytes = concatBytes(bytes, part);
  return `pair=${withCheck(toText(bytes))}`;
}

function unpack(bytes: Uint8Array): Code | CodeFault {
  let at = 0;
  const take = (count: number): Uint8Array => {
    if (at + count > bytes.length) throw new RangeError('The code ends too soon');
    return bytes.subarray(at, (at += count));
  };
  const hex = (count: number): string => bytesToHex(take(count));
  const word = (shortest: number): string => {
    const [length] = take(1);
    if (length < shortest) throw new RangeError('RFC 8839 wants a longer credential');
    return btoa(String.fromCharCode(...take(Math.ceil(length / 4) * 3))).slice(0, length);
  };
  const ADDRESSES = [
    () => take(4).join('.'),
    () => hex(16).match(/.{4}/g)!.join(':'),
    () => `${[4, 2, 2, 2, 6].map(hex).join('-')}.local`,
  ];
  const [head] = take(1);
  if (head >> 1 !== VERSION) return head >> 1 > VERSION ? 'newer' : 'cut';
  const tags = { table: hex(TAG_BYTES), ...(head & 1 ? { answers: hex(TAG_BYTES) } : {}) };
  const code: Code = {
    ...tags,
    fingerprint: hex(FINGERPRINT_BYTES),
    ufrag: word(4),
    password: word(22),
    candidates: [],
  };
  while (at < bytes.length) {
    const address = ADDRESSES[take(1)[0]];
    if (!address || at > 2 * MOST_BYTES) return 'cut';
    code.candidates.push({ address: address(), port: parseInt(hex(2), 16) });
  }
  return code;
}

/** Takes a link, a message with a code in it, or the bare code. Never throws. */
export function readCode(typed: string): Code | CodeFault {
  const parts = tidied(typed).split(MARKER);
  // An invite has the same kind of check, so only a text that is nothing else may lack the marker.
  const body = (parts.length > 1 ? parts.slice(1) : parts).map(bodyIn).findLast(Boolean);
  const isMarked = parts.length > 1;
  if (!body) return isMarked ? 'cut' : 'foreign';
  try {
    const code = unpack(toBytes(body));
    return typeof code === 'string' && !isMarked ? 'foreign' : code;
  } catch {
    return isMarked ? 'cut' : 'foreign';
  }
}
