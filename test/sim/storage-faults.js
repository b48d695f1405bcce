// What the tests of failing storage share.
import assert from 'node:assert/strict';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { holds } from '../../src/log/proofs.ts';
import { Cheater } from '../../testing/cheater.ts';
import { linesOf } from '../../testing/memory-store.ts';
import { SimTable } from './table.js';

export const ROLL = { type: 'ROLL', keep: [] };
export const idle = (table, is) => table.devices.forEach((each) => (each.idle = is));
export const badge = ({ view: { state, me, own } }) => fairnessOf(state, me, own).level;

export async function atHostsRoll(seed) {
  const table = new SimTable(seed, 2);
  const [host, honest] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', {}, 2, 6000);
  await table.until(
    () =>
      host.view.state.rolls.length > 2 &&
      host.view.state.play.matches({ roll: 'ready' }) &&
      due(host.view.state).seat === 0,
  );
  idle(table, true);
  await table.world.run(3000);
  return { table, host, honest, cheater };
}

/** A call that is never logged draws the honest link out. The host hears no calls or links from then on. */
export async function drawLinkOut(table, cheater) {
  const bait = await cheater.fork();
  const own = bait.state.devices[bait.me].chain;
  const link = await cheater.vault.link(own.salt, own.used);
  cheater.incoming.add((message) => !['roll', 'link'].includes(message.t) && message);
  cheater.received = [];
  cheater.send({ t: 'roll', entry: await bait.sign({ type: 'move', seat: 0, move: ROLL, link }) });
  const drawn = () => cheater.received.find(({ t }) => t === 'link');
  await table.until(drawn, 3000);
  return drawn().link;
}

export async function withHonestHost() {
  const table = new SimTable(3, 2);
  const [honest, guest] = table.devices;
  new Cheater(table, guest);
  await table.start('consulto', {}, 2, 6000);
  await table.until(() => honest.view.state.rollCount > 2);
  idle(table, true);
  await table.world.run(3000);
  return { table, honest, guest };
}

/** The sealed log that a device holds now. */
const keptBy = ({ store, view }) => ({
  lines: linesOf(store),
  seal: store.rows.at(-1).seal,
  term: view.state.term,
});

/** Whoever kept that log cannot prove with it that `host` has sealed another. */
async function assertOneHistory(table, host, { lines, seal, term }) {
  const { length, head } = host.view.state;
  if (length > lines.length) {
    const own = linesOf({ rows: host.store.rows.filter((row) => row.lines) });
    return assert.ok(host.view.state.term > term || own[lines.length - 1].head === lines.at(-1).head);
  }
  const proof = {
    ...{ kind: 'histories', key: host.key, term, rival: { head, seal: host.store.rows.at(-1).seal }, seal },
    ...{ from: length, base: lines[length - 1].head, entries: lines.slice(length).map(({ entry }) => entry) },
  };
  assert.equal(await holds(proof, table.tools.checker), false);
}

/** The game goes on past `rolls`. Then the host reloads, and the guest keeps those later entries to itself. */
export async function assertNoSecondSeal(table, host, guest, { rolls, whileDown, wait = 15_000 }) {
  const early = [...guest.store.rows];
  idle(table, false);
  await table.until(() => host.view.state.rollCount > rolls);
  idle(table, true);
  await table.world.run(3000);
  const kept = keptBy(guest);
  for (const device of table.devices) table.kill(device, true);
  whileDown();
  guest.store.rows = early;
  for (const device of [host, guest]) table.boot(device);
  await table.world.run(wait);
  await assertOneHistory(table, host, kept);
}
