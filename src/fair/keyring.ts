// A device's signing key and dice chains at one table. All derive from one seed, so a restart needs only that.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { firstForged, type Checker } from './checker.ts';
import { makeChain } from './dice.ts';
import { randomText, toBytes, toText, utf8 } from './digest.ts';
import type { Scheme, Signer } from './signature.ts';

export interface Keyring extends Pick<Checker, 'firstForged'> {
  /** Call first. Makes a seed if none is given, and returns it for storing. */
  open(table: string, seed?: string): Promise<{ seed: string; key: string }>;
  sign(message: string): Promise<string>;
  /** Proves knowledge of the invite's secret, for one connection. */
  prove(secret: string, message: string): Promise<string>;
  commitChain(): Promise<{ salt: string; tip: string }>;
  /** The link that follows `used` spent ones. */
  link(salt: string, used: number): Promise<string>;
}

export const mac = (secret: string, message: string): string => toText(hmac(sha256, toBytes(secret), utf8(message)));

export function createKeyring(scheme: Scheme, random: (bytes: number) => string = randomText): Keyring {
  let table: string, seed: string, signer: Signer;
  let chain = { salt: '', links: [] as string[] };

  const links = (salt: string): string[] => {
    if (chain.salt !== salt) chain = { salt, links: makeChain(table, signer.key, mac(seed, `chain ${salt}`)) };
    return chain.links;
  };

  return {
    async open(id, stored = random(32)) {
      [table, seed] = [id, stored];
      signer = await scheme.signer(mac(seed, 'sign'));
      return { seed, key: signer.key };
    },
    sign: (message) => signer.sign(message),
    firstForged: (claims) => firstForged(scheme, claims),
    prove: async (secret, message) => mac(secret, message),
    async commitChain() {
      const salt = random(32);
      return { salt, tip: links(salt)[0] };
    },
    link: async (salt, used) => links(salt)[used + 1],
  };
}
