// Signed denials: what they settle, and what an altered device cannot get from them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { denialDigest } from '../../machines/table/denials.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { linesOf } from '../../testing/memory-store.ts';
import { goneAlone } from './gone-alone.js';
import { hearEachOther, midGame } from './mid-game.js';
import { SimTable } from './table.js';

test('a guest that went on alone comes back to a log that has not grown since', async () => {
  let length;
  const { host, leaver, meet } = await goneAlone({
    before(cheater) {
      length = cheater.view.state.length;
      cheater.outgoing.add((message) =>
        message.t === 'status' ? { ...message, misses: [] } : !message.entry && message,
      );
    },
  });
  assert.equal(host.view.state.length, length, 'setup');
  await meet();
  assert.equal(leaver.view.state.host, 0);
  assert.deepEqual(leaver.view.state.marks, []);
});

/** The host of three is gone, one guest has been elected by the other, and the old host is back with its own log. */
async function afterElection(extend = (log) => log.commit()) {
  const table = new SimTable(1, 3);
  const [bad, ...guests] = table.devices;
  const cheater = new Cheater(table, bad);
  await table.start('consulto', {}, 3, 6000);
  for (const each of table.devices) each.idle = true;
  await table.world.run(3000);
  const old = await cheater.fork();
  assert.ok(await extend(old), 'setup');
  const mute = () => false;
  cheater.outgoing.add(mute);
  cheater.incoming.add((message) => !['page', 'entries', 'canvass'].includes(message.t) && message);
  await table.until(() => guests.every(({ view }) => view.state.term > 0));
  cheater.outgoing.delete(mute);
  await old.publish(guests, 600_000);
  await table.until(() => guests.every(({ view }) => view.keys.includes(bad.key)));
  await table.world.run(6000);
  const [holder, witness] = guests[0].view.role === 'hosting' ? guests.reverse() : guests;
  const point = { length: old.from + 1, head: linesOf(holder.store)[old.from].head };
  const last = (t) => cheater.received.findLast((message) => message.t === t);
  const nonce = async () => {
    cheater.send({ t: 'dissent', ...point }, [holder]);
    await table.world.run(1000);
    return last('poll').nonce;
  };
  /** As if the other guest had been out of date when it was asked. */
  const denial = async (nonce) => ({
    key: witness.key,
    sig: await witness.services.vault.sign(denialDigest(nonce, point)),
  });
  const givesWay = (nonce, signed) => {
    cheater.send({ t: 'denials', nonce, signed }, [holder]);
    return table.world.run(19_000, () => holder.view.state.term === 0);
  };
  return { table, cheater, holder, witness, point, last, nonce, denial, givesWay };
}

test('a holder gives way to a fresh denial, and to no other', async () => {
  const { table, cheater, point, nonce, denial, givesWay } = await afterElection();
  const own = async (nonce) => ({ key: cheater.device.key, sig: await cheater.vault.sign(denialDigest(nonce, point)) });
  const attempts = {
    "the dissenter's own": async (nonce) => [await own(nonce)],
    'a forged one': async (nonce) => [{ ...(await denial(nonce)), sig: (await own(nonce)).sig }],
    'one for another nonce': async () => [await denial(point.head)],
    'one that was kept': async (nonce) => (await table.world.run(21_000), [await denial(nonce)]),
  };
  for (const [name, signed] of Object.entries(attempts)) {
    const asked = await nonce();
    assert.equal(await givesWay(asked, await signed(asked)), false, name);
  }
  const asked = await nonce();
  assert.ok(await givesWay(asked, [await denial(asked)]));
});

test('a denial lets in no forced act that its signer has not seen', async () => {
  const oust = (log) => log.add({ type: 'rule', ruling: 'remove', device: 1, force: true });
  const { nonce, denial, givesWay } = await afterElection(oust);
  const asked = await nonce();
  assert.equal(await givesWay(asked, [await denial(asked)]), false);
});

test('a denial counts for nothing after a further election', async () => {
  const { table, holder, nonce, denial, givesWay } = await afterElection();
  const asked = await nonce();
  const [{ term }, host] = [holder.view.state, table.honest.find(({ view }) => view.role === 'hosting')];
  // A host that has voted for a later term needs a new election.
  host.store.notes.promise = term + 1;
  table.kill(host, true);
  table.boot(host);
  await table.until(() => holder.view.state?.term > term, 10_000);
  assert.equal(await givesWay(asked, [await denial(asked)]), false);
});

test('a device denies no entry that it holds, none for a forced act that it lacks, and none until it has had time to get it', async () => {
  const { table, cheater, witness, point, last, nonce } = await afterElection();
  const ask = async (poll, seconds) => {
    for (let left = seconds; left > 0; left--) {
      cheater.send({ t: 'poll', ...poll }, [witness]);
      await table.world.run(1000);
    }
    return !!last('denials');
  };
  assert.equal(await ask({ ...point, nonce: await nonce() }, 8), false);
  const missing = { ...point, length: witness.view.state.length + 1 };
  const unknown = { ...missing, nonce: await nonce() };
  assert.equal(await ask({ ...unknown, forced: missing }, 8), false);
  assert.equal(await ask(unknown, 5), false);
  assert.equal(await ask(unknown, 2), true);
});

for (const count of [3, 5])
  test(`a poll that a guest of ${count} was shown does not count as its own, once it has left that log`, async () => {
    const { table, cheater, honest } = await midGame(1, count, 1);
    const [{ world }, victim] = [table, honest[1]];
    const log = await cheater.fork();
    assert.ok(await log.elect({ without: honest.map(({ view }) => view.me) }), 'setup');
    const point = { length: log.state.length, head: log.state.head };
    const show = async (nonce) => {
      const signed = [{ key: cheater.device.key, sig: await cheater.vault.sign(denialDigest(nonce, point)) }];
      cheater.send({ t: 'denials', nonce, signed }, [victim]);
    };
    const nonces = [];
    cheater.outgoing.add((message) => !('frame' in message) && message);
    cheater.incoming.add((message, from) => {
      if (from !== victim) return message;
      if (message.t === 'poll') nonces[0] = message.nonce;
      if (message.t === 'status' && message.term) cheater.send({ t: 'dissent', ...point }, [victim]);
      else if (message.t === 'status' && nonces.length) void show(nonces.pop());
      return ['hello', 'pull'].includes(message.t) && message;
    });
    world.cuts = honest.filter((each) => each !== victim).map((each) => [each, victim]);
    await world.run(5000);
    await log.publish([victim], 600_000);
    await table.until(() => victim.view.state.head === point.head);
    world.cuts = [];
    await table.until(() => hearEachOther(honest));
    await world.run(45_000);
    await world.run(60_000, () => assert.ok(weight(victim.view.state, victim.view.me), 'Promise 6'));
  });
