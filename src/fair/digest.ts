// Hashes, keys and signatures travel as unpadded base64url, so that entries are plain JSON.
import { sha256 } from '@noble/hashes/sha2.js';

const encoder = new TextEncoder();

export const utf8 = (text: string): Uint8Array<ArrayBuffer> => encoder.encode(text);

export const toText = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode.apply(null, bytes as unknown as number[]))
    .replace(/\+/g, '-')
    .replace(/\//g, '_')
    .replace(/=+$/, '');

export function toBytes(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replace(/-/g, '+').replace(/_/g, '/'));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

type Part = string | number | null;

/** SHA-256 of the JSON array `["dicelink", purpose, ...parts]`. The array keeps parts and purposes apart. */
export const digestBytes = (purpose: string, ...parts: Part[]): Uint8Array =>
  sha256(utf8(JSON.stringify(['dicelink', purpose, ...parts])));

export const digest = (purpose: string, ...parts: Part[]): string => toText(digestBytes(purpose, ...parts));

export const randomText = (bytes: number): string => toText(crypto.getRandomValues(new Uint8Array(bytes)));
