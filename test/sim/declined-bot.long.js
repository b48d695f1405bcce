// Three devices, no faults. An altered guest hides its lateness from the host, whom the other guest then waits for.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

/** Each player takes a way once it has been on the screen for so long. */
async function run({ game = 'consulto', timer = 0, seed = 1, hostTakes, guestTakes, hides = true }) {
  const table = new SimTable(seed, 3);
  table.world.delay = 20;
  const [host, guest, altered] = table.devices;
  const cheater = new Cheater(table, altered);
  await table.start(game, { timer }, 3, 6000);
  const x = altered.view.me;
  const isTurn = ({ state } = host.view) =>
    due(state)?.kind === 'move' && due(state).devices[0] === x && !due(state).automatic;
  await table.until(
    () => (game === 'consulto' ? host.view.state.rolls.length > 3 : host.view.state.play.matches('trick')) && !isTurn(),
  );
  altered.idle = true;
  await table.until(() => isTurn());
  const start = table.world.now;
  const mute = new Set([guest]);
  cheater.outgoing.add((m, other) => !mute.has(other) && !(m.entry?.by === x) && m.t !== 'vote' && m);
  const send = async (body) => cheater.send({ t: 'request', entry: await (await cheater.fork()).sign(body) }, [host]);
  await table.world.run(100);
  await send({ type: 'out' });
  const since = new Map();
  let [phase, wasReplaced] = [0, false];
  while (table.world.now - start < 50_000) {
    await table.world.run(50);
    const { now } = table.world;
    if (hides && phase === 0 && motionOn(altered.view.state, 'replace', x) && now - start > 4500) {
      phase++;
      await send({ type: 'commit', ...(await cheater.vault.commitChain()) });
    }
    if (phase === 1 && now - start > 20_200) {
      phase++;
      await send({ type: 'out' });
    }
    for (const [device, takes] of [
      [host, hostTakes],
      [guest, guestTakes],
    ]) {
      // As `motionPrompts` in components/table/holdup.ts.
      const isProposed = motionOn(device.view.state, 'replace', x)?.signers.includes(device.view.me) === false;
      const way =
        holdupOf(device.view, now - start > 5000)?.ways.find((each) => each.id === 'go-on' || each.device === x) ??
        (isProposed ? { id: 'stand-in', asks: [{ type: 'rule', ruling: 'replace', device: x }] } : undefined);
      if (way?.id !== since.get(device)?.id) since.set(device, way && { id: way.id, now });
      if (!way || wasReplaced) continue;
      const shown = now - since.get(device).now;
      if (shown < takes || since.get(device).isTaken) continue;
      since.get(device).isTaken = true;
      if (way.id === 'go-on') (device.session.goOn(), mute.add(host));
      for (const body of way.asks) device.session.ask(body);
    }
    wasReplaced ||= !!host.view.state.seats[0].level;
  }
  assert.deepEqual(table.errors, []);
  assert.ok(hearEachOther([host, guest]), 'setup');
  const marks = host.view.state.marks.map(({ kind, device, against }) => ({ kind, device, against }));
  assert.ok(!wasReplaced, 'the honest host is left out');
  assert.ok(
    marks.every(({ device, against }) => [device, ...against].includes(x)),
    'a mark does not name the cheater',
  );
}

for (const given of [
  { hostTakes: 12_000, guestTakes: 2000, hides: false },
  { hostTakes: 12_000, guestTakes: 2000 },
  { hostTakes: 6000, guestTakes: 1000, seed: 2 },
  { hostTakes: 12_000, guestTakes: 2000, game: 'nokosu' },
  { hostTakes: Infinity, guestTakes: 2000 },
])
  test(`a host that is slow to agree to a bot keeps its seat: ${JSON.stringify(given)}`, () => run(given));
