// Ed25519, through WebCrypto where there is one (about ten times faster) and noble everywhere else.
import { Point, getPublicKey, hashes, sign, verify } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { toBytes, toText } from './digest.ts';

export interface Signer {
  key: string;
  sign(message: string): Promise<string>;
}

/** A public key, a digest, and the signature that is claimed for them. */
export type Claim = [key: string, message: string, signature: string];

export interface Scheme {
  signer(secret: string): Promise<Signer>;
  verify(claim: Claim): Promise<boolean>;
}

hashes.sha512 = sha512;

const PKCS8_PREFIX = toBytes('MC4CAQAwBQYDK2VwBCIEIA');
const CACHED_KEYS = 128;
const publicKeys = new Map<string, Promise<CryptoKey>>();
const soundKeys = new Set<string>();

async function nativeSigner(secret: Uint8Array): Promise<Signer> {
  const pkcs8 = new Uint8Array([...PKCS8_PREFIX, ...secret]);
  const privateKey = await crypto.subtle.importKey('pkcs8', pkcs8, 'Ed25519', true, ['sign']);
  const { x: key } = await crypto.subtle.exportKey('jwk', privateKey);
  if (!key) throw new Error('This browser does not derive Ed25519 public keys');
  return {
    key,
    sign: async (message) => toText(new Uint8Array(await crypto.subtle.sign('Ed25519', privateKey, toBytes(message)))),
  };
}

const portableSigner = (secret: Uint8Array): Signer => ({
  key: toText(getPublicKey(secret)),
  sign: async (message) => toText(sign(toBytes(message), secret)),
});

async function nativeVerify([key, message, signature]: Claim): Promise<boolean> {
  if (publicKeys.size > CACHED_KEYS) publicKeys.clear();
  if (!publicKeys.has(key))
    publicKeys.set(key, crypto.subtle.importKey('raw', toBytes(key), 'Ed25519', false, ['verify']));
  return crypto.subtle.verify('Ed25519', await publicKeys.get(key)!, toBytes(signature), toBytes(message));
}

/** Under a key of small order, one signature holds for every message, and so in every history. */
function isSoundKey(key: string): boolean {
  if (soundKeys.has(key)) return true;
  if (soundKeys.size > CACHED_KEYS) soundKeys.clear();
  try {
    return !Point.fromBytes(toBytes(key), true).isSmallOrder() && !!soundKeys.add(key);
  } catch {
    return false;
  }
}

export const ed25519Scheme: Scheme = {
  signer: (secret) => nativeSigner(toBytes(secret)).catch(() => portableSigner(toBytes(secret))),

  // WebCrypto accepts a subset of ZIP 215. Asking noble about the rest makes every device accept the same set.
  async verify(claim) {
    if (!isSoundKey(claim[0])) return false;
    if (await nativeVerify(claim).catch(() => false)) return true;
    const [key, message, signature] = claim.map(toBytes);
    return verify(signature, message, key, { zip215: true });
  },
};
