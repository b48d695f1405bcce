// Codes that travel through mail and chat. Each ends in a check, which tells where it ends and whether it is whole.
import { bytesToHex } from '@noble/hashes/utils.js';
import { digestBytes } from '../fair/digest.ts';

const CHECK_LENGTH = 4;
const SHORTEST = 22;
const MAX_LENGTH = 4000;
/** What mail and chat put into a long line. */
const FILLER = /=\r?\n|%(?:20|0D|0A)|[\s>\\\p{Cf}]/giu;

// In hex, so that a link never ends in a character that a chat app takes for punctuation.
const check = (body: string): string => bytesToHex(digestBytes('invite', body)).slice(0, CHECK_LENGTH);

export const withCheck = (body: string): string => body + check(body);

/** Undoes what mail and chat do to a link. */
export const tidied = (typed: string): string => typed.slice(0, MAX_LENGTH).replace(FILLER, '').replace(/[–—]/g, '--');

function bodyAtStart(text: string): string | undefined {
  for (let end = /^[\w-]*/.exec(text)![0].length - CHECK_LENGTH; end >= SHORTEST; end--) {
    const [body, given] = [text.slice(0, end), text.slice(end, end + CHECK_LENGTH)];
    if (/^[\da-f]+$/.test(given) && check(body) === given) return body;
  }
  return undefined;
}

/**
 * The code at the start of a text, without its check. Whatever followed the link may have run into it, and
 * quoted-printable mail writes the `=` before it as `=3D`.
 */
export const bodyIn = (text: string): string | undefined =>
  bodyAtStart(text) ?? bodyAtStart(text.replace(/^(3D|\W)/, ''));
