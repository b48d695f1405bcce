// Cheats with an undo.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isVacant } from '../../src/log/latecomers.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { choiceDue, due } from '../../src/log/due.ts';
import { signRequest, voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { beginnerMove, settingsFor } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

for (const seed of [3, 5])
  test(`three of five cannot see the first lead and then pick again, seed ${seed}`, async () => {
    const table = new SimTable(seed, 5);
    const [host] = table.devices;
    await table.start('nokosu');
    await table.until(() => host.view.state.undo && host.view.state.play.matches('place'), 300_000);
    for (const device of table.devices) device.idle = true;
    await table.world.run(5000);
    const numbered = (number) => table.devices.find(({ view }) => view.me === number);
    const [picker, victim] = [host.view.state.undo.device, due(host.view.state).devices[0]].map(numbered);
    assert.ok(victim !== host && victim !== picker);
    const gang = [...new Set([host, picker, ...table.devices.filter((each) => each !== victim)])].slice(0, 3);
    const [old, next] = gang.map((device) => new Cheater(table, device));

    // An entry that nobody will miss. The victim signs its lead over it.
    const { length } = host.view.state;
    host.session.ask({ type: 'rule', ruling: 'away', device: gang[2].view.me });
    await table.world.run(2000);
    let learnt;
    old.incoming.add((m) => (m.entry?.type === 'move' ? void (learnt = m.entry) : m));
    let lead;
    while ((lead = await beginnerMove(victim.view, table.random)).move.position === undefined);
    victim.session.ask(lead);
    await table.until(() => learnt);

    // They have seen the card. They elect one of their own without that entry, and the last picker asks to undo.
    const log = await next.fork(length);
    const vote = async ({ view, services }) => ({
      by: view.me,
      sig: await services.vault.sign(voteDigest(log.state.term + 1, gang[1].key, log.state)),
    });
    assert.ok(await log.elect({ votes: [await vote(gang[0]), await vote(gang[2])] }));
    const undo = { type: 'undo', by: picker.view.me, at: log.state.length };
    assert.ok(await log.push(await signRequest(picker.services.vault, undo, log.state.head)));
    await log.adopt();
    await table.world.run(12_000);
    const isRedoing = victim.view.state.redoer !== undefined;
    if (isRedoing) picker.session.ask(await beginnerMove(picker.view, table.random));
    await table.world.run(5000);

    const { state, me, own, hands } = victim.view;
    const { level } = fairnessOf(state, me, own);
    const isPlayed = Object.values(state.deck.shown).includes(hands[lead.seat][learnt.move.position]);
    assert.ok(
      isPlayed || level !== 'fair',
      'Promise 2: three of five know a card that is still in the hand, and the badge says fair',
    );
  });

test('latecomers are not seated at a game that the log has no room to finish', async (t) => {
  const { entries } = LIMITS;
  LIMITS.entries = LIMITS.gameEntries + 100;
  t.after(() => (LIMITS.entries = entries));
  const table = Object.assign(new SimTable(1, 3), { hasty: true });
  const [host, ...guests] = table.devices;
  const cheater = new Cheater(table, host);
  for (const device of table.devices) device.idle = true;
  table.boot(host, { name: 'Pip', settings: settingsFor('consulto'), online: true });
  await table.until(() => host.view.role === 'hosting');
  for (const _ of guests) host.session.ask({ type: 'bot', name: 'Bot', level: 1 });
  host.session.ask({ type: 'start' });
  await table.until(() => choiceDue(host.view.state, 0)?.seat === 0);
  await table.world.run(1000);
  const log = await cheater.fork();
  let score;
  while ((score = await log.move()).move.type !== 'SCORE') await log.play(1);
  const hasRoom = () => isVacant(log.state, 1);
  assert.ok(hasRoom());
  while (log.state.length <= 100)
    for (const body of [score, { type: 'undo' }, { type: 'grant' }]) assert.ok(await log.add(body));
  assert.ok(!hasRoom());
});
