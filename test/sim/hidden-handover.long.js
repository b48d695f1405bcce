// Three of five have a sleeping player's hand passed on in a history that they take back before that player wakes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { Cheater } from '../../testing/cheater.ts';
import { inMidTrick, seatOf } from './card-table.js';
import { SimTable } from './table.js';

const badge = ({ view: { state, me, own } }) => fairnessOf(state, me, own).level;

test('a handover that is taken back marks the game for the device that gave its part', async () => {
  const table = new SimTable(1, 5);
  const [heir, next, third, witness, victim] = table.devices;
  const gang = [heir, next, third];
  const cheaters = gang.map((device) => new Cheater(table, device));
  await table.start('nokosu', { rounds: 1 }, 5, 6000);
  await inMidTrick(table);
  for (const each of table.devices) each.idle = true;
  await table.world.run(2000);
  const [device, seat, { length }] = [victim.view.me, seatOf(victim), victim.view.state];
  const hand = [...victim.view.hands[seat]];

  // One phone sleeps for 10 s. No honest player taps anything.
  const wakes = (victim.node.frozenUntil = table.world.now + 10_000);
  const isKeptFrom = (m, other) => other === victim && m.t !== 'status' && table.world.now < wakes;
  for (const each of cheaters) each.outgoing.add((m, other) => !isKeptFrom(m, other) && m);
  for (const { session } of gang) session.ask({ type: 'rule', ruling: 'replace', device });
  await table.until(() => heir.view.hands[seat], 8000);
  assert.deepEqual(heir.view.hands[seat], hand, 'setup: the heir has read the hand');

  // They elect one of themselves on the log as it was, and never log a note.
  const log = await cheaters[1].fork(length);
  const digest = voteDigest(log.state.term + 1, next.key, log.state);
  const votes = [];
  for (const { view, services } of [heir, third]) votes.push({ by: view.me, sig: await services.vault.sign(digest) });
  assert.ok(await log.elect({ votes }), 'setup');
  for (const each of cheaters) {
    const loyal = (m) => (m.t === 'status' ? { ...m, misses: [], choice: next.key } : m);
    each.outgoing.add(loyal);
    each.incoming.add((m, other) => {
      const isUnwanted = ['note', 'rule'].includes(m.entry?.type) && m.entry.by === witness.view.me;
      return !isUnwanted && m.t !== 'canvass' && !(m.t === 'page' && other === witness) && loyal(m);
    });
  }
  await log.adopt();
  for (const each of [heir, third]) {
    table.kill(each, true);
    each.store.rows = [...next.store.rows];
    Object.assign(each.store.notes, { promise: 0, closedTerms: [], pending: undefined, own: undefined });
    table.boot(each);
  }
  await table.until(() => witness.view.state.term === 1);
  assert.ok(table.world.now < wakes, 'setup: the history is gone before the phone wakes');
  await table.world.run(20_000);
  assert.equal(badge(witness), 'marked');
});
