// In a deal, an altered guest completes a call to log a device as away, some time after that has returned.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fairnessOf } from '../../src/log/fairness.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { requestIn } from '../../testing/tap.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

async function play(wait, answers) {
  const table = new SimTable(1, 3);
  const [host, guest, victim] = table.devices;
  const cheater = new Cheater(table, guest);
  // It keeps its share of the deal back, and with it all later requests.
  let share;
  const hold = (m) => {
    const entry = requestIn(m);
    if (entry?.type === 'share') share ??= entry;
    if (share && m.t === 'status') return { ...m, choice: host.key, duty: 'follows' };
    return !(share && entry?.by === guest.view.me) && m;
  };
  cheater.outgoing.add(hold);
  await table.start('nokosu', {}, 3, 6000);
  await table.until(() => share && host.view.state.deck?.shares[victim.view.me]);
  for (const each of table.devices) each.idle = true;

  victim.rewrite = (m) => (answers || m.entry?.type !== 'commit') && m;
  // The victim's page stands still for 6 s. The host signs that it is away.
  victim.node.frozenUntil = table.world.now + 6000;
  await table.world.run(6000);
  assert.deepEqual(motionOn(host.view.state, 'away', victim.view.me)?.signers, [host.view.me], 'setup');
  await table.until(() => hearEachOther(table.devices));
  await table.world.run(wait);
  assert.ok(hearEachOther(table.devices) && host.view.present.includes(victim.view.me), 'setup');

  const log = await cheater.fork();
  await log.add({ type: 'rule', ruling: 'away', device: victim.view.me }, true);
  await log.add({ ...share, at: log.state.length, sig: undefined });
  const roll = await log.move();
  if (roll) await log.add(roll);
  for (const entry of log.entries) cheater.send({ t: 'request', entry }, [host]);
  cheater.outgoing.delete(hold);
  await table.world.run(5000);

  assert.deepEqual(table.errors, []);
  const { state, me, own } = victim.view;
  return { ...fairnessOf(state, me, own), altered: guest.view.me };
}

test('a player who has been back for a minute is not left out', async () => {
  assert.equal((await play(60_000, true)).level, 'fair');
});

test("where that player's answer is lost, its mark names the guest", async () => {
  const { marks, altered } = await play(5000, false);
  assert.deepEqual(
    marks.map(({ kind, against }) => [kind, against.includes(altered)]),
    [['shut-out', true]],
  );
});
