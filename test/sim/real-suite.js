// The real cryptography, with signatures that answer at once, since simulated time does not wait for a thread.
import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import sodium from 'libsodium-wrappers-sumo';
import { toBytes } from '../../src/fair/digest.ts';
import { sodiumGroup } from '../../src/fair/sodium-group.ts';

const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export const realSuite = {
  group: await sodiumGroup(sodium),
  scheme: {
    async signer(secret) {
      const key = createPrivateKey({
        key: Buffer.concat([PKCS8_PREFIX, toBytes(secret)]),
        format: 'der',
        type: 'pkcs8',
      });
      return {
        key: key.export({ format: 'jwk' }).x,
        sign: async (message) => sign(null, toBytes(message), key).toString('base64url'),
      };
    },
    verify: async ([x, message, signature]) =>
      verify(
        null,
        toBytes(message),
        createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x }, format: 'jwk' }),
        toBytes(signature),
      ),
  },
};
