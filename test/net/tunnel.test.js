import { expect } from 'chai';
import { digest } from '../../src/fair/digest.ts';
import { createVault } from '../../src/fair/vault.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { systemClock } from '../../src/net/clock.ts';
import { Tunnel } from '../../src/net/tunnel.ts';
import { decode, encode } from '../../src/net/wire.ts';
import { until } from '../support/until.js';

async function device() {
  const vault = createVault();
  return { vault, key: (await vault.open(digest('table'))).key };
}

const [caller, answerer, carrier] = [await device(), await device(), await device()];

/** One end, with the frames that it has sent and the messages that it has taken. */
function end(me, other, outgoing, nonce = digest('nonce')) {
  const frames = [];
  const ends = { me, other: other.key, via: carrier.key, outgoing, id: digest('id'), nonce };
  const tunnel = new Tunnel(ends, systemClock, { book: () => 0, send: (frame) => frames.push(frame) });
  const taken = [];
  return Object.assign(tunnel, { frames, taken, onMessage: (bytes) => taken.push([...bytes]) });
}

async function framesOf(tunnel, count = 2) {
  for (let number = 1; number <= count; number++) tunnel.send(Uint8Array.of(number));
  await until(() => tunnel.frames.length === count);
  return tunnel.frames;
}

describe('a tunnel', () => {
  it('carries the largest message, in frames that fit into messages themselves', async () => {
    const [from, to] = [end(caller, answerer, true), end(answerer, caller, false)];
    const bytes = crypto.getRandomValues(new Uint8Array(LIMITS.messageBytes));
    from.send(bytes);
    await until(() => from.frames.at(-1)?.sig);
    for (const frame of from.frames) to.take(decode(encode({ t: 'relayed', key: caller.key, frame })).frame);
    await until(() => to.taken.length);
    expect(to.taken).to.eql([[...bytes]]);
  });

  const FORGERIES = {
    changes: async ([first]) => [{ ...first, data: 'Aw' }],
    repeats: async ([first]) => [first, first],
    'leaves out': async ([, second]) => [second],
    'signs by itself': () => framesOf(end({ ...carrier, key: caller.key }, answerer, true)),
    'sends back': () => framesOf(end(answerer, caller, false)),
    'takes from an earlier tunnel': () => framesOf(end(caller, answerer, true, digest('earlier'))),
    'never ends': async () => Array(3).fill({ data: 'A'.repeat(40_000) }),
  };
  for (const [name, forge] of Object.entries(FORGERIES))
    it(`closes on a message that its carrier ${name}`, async () => {
      const to = end(answerer, caller, false);
      for (const frame of await forge(await framesOf(end(caller, answerer, true)))) to.take(frame);
      await until(() => to.closed);
      expect(to.taken).to.eql(name === 'repeats' ? [[1]] : []);
    });
});
