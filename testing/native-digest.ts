// The bundled simulation's stand-in for src/fair/digest.ts: the same values from Node's own code, which is faster.
import { hash, randomBytes } from 'node:crypto';

export const utf8 = (text: string): Uint8Array => Buffer.from(text);
export const toText = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64url');
export const toBytes = (text: string): Uint8Array => Buffer.from(text, 'base64url');
export const digestBytes = (...parts: unknown[]): Uint8Array =>
  hash('sha256', JSON.stringify(['dicelink', ...parts]), 'buffer');
export const digest = (...parts: unknown[]): string =>
  hash('sha256', JSON.stringify(['dicelink', ...parts]), 'base64url');
export const randomText = (bytes: number): string => randomBytes(bytes).toString('base64url');
