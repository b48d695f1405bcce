// A device repeats its signature on a standing motion. A host keeps that copy until the player is back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { signRequest } from '../../src/log/entry.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { weight } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { seatOf } from './card-table.js';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

test('a repeated signature hands on no cards of a player who is back', async () => {
  const table = new SimTable(2, 4);
  new Referee(table);
  const [host, ally, other, victim] = table.devices;
  const cheaters = [host, ally].map((device) => new Cheater(table, device));
  table.inspect = ({ snapshot }, device) => {
    if (device.cheater && snapshot?.context?.ports) snapshot.context.ports.propose = () => {};
  };
  await table.start('nokosu', { timer: 15 }, 4, 6000);
  const [device, signer] = [victim.view.me, other.view.me];
  const wanted = () => due(host.view.state);
  await table.until(() => wanted()?.kind === 'deck' && wanted().devices.includes(device));
  for (const each of table.devices) each.idle = true;
  for (const each of cheaters) {
    each.outgoing.add((m) => (m.t === 'status' ? { ...m, misses: [], choice: host.key } : m));
    each.incoming.add((m) => (m.t === 'status' ? { ...m, misses: [], choice: host.key } : m.t !== 'canvass' && m));
  }
  cheaters[1].incoming.add((m) => m.t !== 'plea' && m);
  victim.node.frozenUntil = table.world.now + 22_000;
  await table.until(() => motionOn(host.view.state, 'replace', device)?.missed.includes(signer), 22_000);

  // Two of four have signed, which is too few. Then one cheater steps out, so the honest signer signs once more.
  let copy;
  let passes = (entry) => entry.by === ally.view.me && entry.type === 'out';
  const fromVictim = [];
  cheaters[0].incoming.add((m) => {
    if (m.entry?.type === 'rule' && m.entry.by === signer && m.entry.ruling === 'replace') copy ??= m.entry;
    if (m.entry?.by === device) fromVictim.push(m.entry);
    return (!m.entry || passes(m.entry)) && m;
  });
  const body = { type: 'rule', ruling: 'replace', device };
  host.session.ask(body);
  await table.until(() => motionOn(host.view.state, 'replace', device).signers.length === 2, 2000);
  // From here the host's own machine signs nothing more.
  let log = await cheaters[0].fork();
  const byAlly = async (entry) => {
    return signRequest(ally.services.vault, { ...entry, by: ally.view.me, at: log.state.length }, log.state.head);
  };
  let shown = log.entries.length;
  let tip;
  let batch;
  const show = async () => {
    ({ tip, ...batch } = await log.sealed());
    table.noteSeal(tip.head, batch.seal);
    const news = { t: 'entries', from: batch.from + shown, entries: batch.entries.slice(shown), seal: batch.seal };
    shown = batch.entries.length;
    batch.entries = [...batch.entries];
    cheaters[0].send(news, [other, victim]);
  };
  passes = () => false;
  cheaters[0].outgoing.add((m) =>
    m.t === 'status' && tip ? { ...m, ...tip, duty: 'hosts' } : !['page', 'entries'].includes(m.t) && m,
  );
  cheaters[0].incoming.add((m) => m.t !== 'page' && m);
  cheaters[1].incoming.add((m) => !['page', 'entries'].includes(m.t) && m);
  cheaters[1].outgoing.add((m) => !m.entry && (m.t === 'status' && tip ? { ...m, ...tip } : m));
  assert.ok(await log.push(await byAlly({ type: 'out' })));
  await show();
  await table.until(() => copy, 5000);
  assert.ok(await log.push(await byAlly({ type: 'commit', ...(await ally.services.vault.commitChain()) })));
  await show();

  // The player is back, and the honest signer hears it for a whole minute.
  await table.until(() => table.world.now > victim.node.frozenUntil + 2000 && hearEachOther([victim, other]));
  let alwaysHeard = true;
  const run = (ms, done = () => false) =>
    table.world.run(ms, () => ((alwaysHeard &&= other.view.present.includes(device)), done()));
  await run(60_000);
  assert.ok(weight(other.view.state, device), `setup ${table.describe()}`);

  // The motion carries, the victim takes its seat back, and the kept copy begins a new motion.
  assert.ok(await log.push(await byAlly(body)), 'carries');
  for (let step = 0; !weight(log.state, device); step++) {
    assert.ok(step < 8, `setup ${table.describe()}`);
    fromVictim.length = 0;
    await show();
    await run(500);
    victim.session.ask({ type: 'back' }); // Its player taps to have the seat back.
    await run(2500);
    for (const entry of fromVictim) if (['commit', 'back'].includes(entry.type)) await log.push(entry, true);
  }
  assert.ok(await log.push(copy), 'the copy stands');
  await log.add(body);
  await log.push(await byAlly(body), true);
  // The host goes on as an ordinary one, but for ignoring the victim.
  for (const each of cheaters) {
    each.relent();
    each.device.idle = true;
  }
  cheaters[0].incoming.add((m) => m.entry?.by !== device && m);
  await log.adopt();
  const hasRead = await run(26_000, () => host.view.hands[seatOf(victim)]?.length);
  assert.ok(alwaysHeard, 'setup');
  assert.ok(!hasRead, 'two of four read a hand through a signer that hears its player, and nobody tapped');
});
