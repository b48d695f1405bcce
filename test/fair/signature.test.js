import { Point, utils } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { expect } from 'chai';
import { digest, toBytes, toText } from '../../src/fair/digest.ts';
import { scalarText } from '../../src/fair/group.ts';
import { ed25519Scheme as scheme } from '../../src/fair/signature.ts';

const SECRET = digest('secret');
const MESSAGE = digest('message');

/** As on a plain http:// page. */
async function withoutWebCrypto(task) {
  Object.defineProperty(crypto, 'subtle', { value: undefined, configurable: true });
  try {
    return await task();
  } finally {
    delete crypto.subtle;
  }
}

const bothWays = async (task) => [await task(), await withoutWebCrypto(task)];

async function signed() {
  const { key, sign } = await scheme.signer(SECRET);
  return [key, MESSAGE, await sign(MESSAGE)];
}

describe('signatures, with and without WebCrypto', () => {
  it('are the same, and verify', async () => {
    const [native, portable] = await bothWays(signed);
    expect(portable).to.eql(native);
    expect(await bothWays(() => scheme.verify(native))).to.eql([true, true]);
  });

  it('fail for another message, or with the group order added', async () => {
    const [key, , signature] = await signed();
    expect(await bothWays(() => scheme.verify([key, digest('other'), signature]))).to.eql([false, false]);
    const bytes = toBytes(signature);
    let scalar = bytes.slice(32).reduceRight((value, byte) => value * 256n + BigInt(byte), 0n) + Point.CURVE().n;
    for (let index = 32; index < 64; index++, scalar >>= 8n) bytes[index] = Number(scalar & 255n);
    expect(await bothWays(() => scheme.verify([key, MESSAGE, toText(bytes)]))).to.eql([false, false]);
  });

  it('fail under a key of small order, however it is written, where one signature would hold for any message', async () => {
    const odd = [
      '01'.padEnd(64, '0'),
      '0'.repeat(64),
      `ec${'ff'.repeat(30)}7f`,
      `ee${'ff'.repeat(30)}7f`,
      `01${'00'.repeat(30)}80`,
    ].map((hex) => hex.match(/../g).map((pair) => parseInt(pair, 16)));
    for (const key of odd) {
      for (const point of odd) {
        const claim = [
          toText(Uint8Array.from(key)),
          MESSAGE,
          toText(Uint8Array.from([...point, ...new Uint8Array(32)])),
        ];
        expect(await bothWays(() => scheme.verify(claim))).to.eql([false, false]);
      }
    }
  });

  it('agree where a small-order point is added to a signature, so that no crafted one splits a table', async () => {
    const { scalar, pointBytes } = utils.getExtendedPublicKey(toBytes(SECRET));
    const number = (bytes) => bytes.reduceRight((value, byte) => value * 256n + BigInt(byte), 0n);
    const nonce = Point.BASE.multiply(7n)
      .add(Point.fromBytes(new Uint8Array(32)))
      .toBytes();
    const challenge = number(sha512(Uint8Array.from([...nonce, ...pointBytes, ...toBytes(MESSAGE)])));
    const response = toBytes(scalarText({ order: Point.CURVE().n }, 7n + challenge * scalar));
    const claim = [toText(pointBytes), MESSAGE, toText(Uint8Array.from([...nonce, ...response]))];
    expect(await bothWays(() => scheme.verify(claim))).to.eql([true, true]);
  });
});
