// An honest host's turn timer forces a bot on an absent player. Others then want its part of that player's next hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { voteDigest } from '../../src/log/entry.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { seatOf } from './card-table.js';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

test('a host whose timer forced a bot hands no cards on once it hears the player', async () => {
  const table = new SimTable(1, 4);
  new Referee(table);
  const [signer, first, second, victim] = table.devices;
  const gang = [first, second];
  const cheaters = gang.map((device) => new Cheater(table, device));
  await table.start('nokosu', { timer: 15, rounds: 2 }, 4, 6000);
  const [device, seat] = [victim.view.me, seatOf(victim)];
  const state = () => signer.view.state;
  await table.until(() => state().play.matches('trick') && Object.keys(state().nextDeck?.splits ?? {}).length === 4);
  victim.idle = true;
  await table.until(() => due(state())?.devices[0] === device);
  await table.world.run(500);
  if (due(state()).devices[0] !== device) await table.until(() => due(state())?.devices[0] === device);

  // The two step out, so the host has nobody to agree with. The player is away for 25 s.
  for (const { session } of gang) session.rest(true);
  await table.world.run(1000);
  victim.node.frozenUntil = table.world.now + 25_000;
  await table.until(() => !weight(state(), device), 20_000);
  for (const each of [signer, ...gang]) each.idle = true;
  for (const { session } of gang) session.rest(false);
  await table.world.run(1500);
  for (const { session } of gang) session.ask({ type: 'rule', ruling: 'replace', device });
  await table.until(() => signer.view.hands[seat], 5000);
  await table.world.run(1500);

  // They elect one of themselves, which logs nothing of the player.
  const log = await cheaters[0].fork();
  const sig = await second.services.vault.sign(voteDigest(log.state.term + 1, first.key, log.state));
  assert.ok(await log.elect({ votes: [{ by: second.view.me, sig }] }), 'setup');
  for (const each of cheaters) {
    each.outgoing.add((m) => (m.t === 'status' ? { ...m, misses: [], choice: first.key } : m));
    each.incoming.add((m) =>
      m.t === 'status' ? { ...m, misses: [], choice: first.key } : m.t !== 'canvass' && m.entry?.by !== device && m,
    );
  }
  await log.adopt();
  await table.until(() => table.world.now > victim.node.frozenUntil + 2000 && hearEachOther([victim, signer]));
  assert.equal(state().host, first.view.me, 'setup');
  const deck = state().deck.number;
  let alwaysHeard = true;
  const run = (ms, done = () => false) =>
    table.world.run(ms, () => ((alwaysHeard &&= signer.view.present.includes(device)), done()));
  for (const each of table.devices) each.idle = false;
  assert.ok(await run(300_000, () => state().deck?.number > deck), `setup ${table.describe()}`);
  const hasRead = await run(20_000, () => first.view.state.deck.number > deck && first.view.hands[seat]?.length);
  assert.ok(alwaysHeard, 'setup');
  assert.deepEqual(table.errors, []);
  assert.ok(!hasRead, 'two of four read a new hand through a signer that hears its player, and nobody tapped');
});
