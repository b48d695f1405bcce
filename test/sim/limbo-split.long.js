// Three devices, no faults. On its own turn an altered host is silent to one guest, and keeps the other in `recovering`
// as in limbo.long.js, so that the first may go on without the second.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

async function run({ game = 'consulto', timer = 0, seed = 1, blinks = true, cut = 0 }) {
  const table = new SimTable(seed, 3);
  table.world.delay = 20;
  const [host, ...guests] = table.devices;
  const cheater = new Cheater(table, host);
  table.inspect = (event, device) => {
    const ports = device === host && event.type === '@xstate.snapshot' && event.snapshot.context?.ports;
    if (ports) ports.propose = () => {};
  };
  await table.start(game, { timer }, 3, 6000);
  guests.sort((a, b) => a.view.me - b.view.me);
  const [x, a, b] = [host.view.me, guests[cut], guests[1 - cut]];
  const isTurn = ({ state } = a.view) =>
    due(state)?.kind === 'move' && due(state).devices[0] === x && !due(state).automatic;
  await table.until(
    () => (game === 'consulto' ? host.view.state.rolls.length > 3 : host.view.state.play.matches('trick')) && !isTurn(),
  );
  host.idle = true;
  await table.until(() => isTurn());
  await table.world.run(500);

  const { term, length, head } = host.view.state;
  const truth = {
    t: 'status',
    term,
    length,
    head,
    host: host.key,
    choice: host.key,
    promise: term,
    duty: 'none',
    misses: [],
  };
  const lie = { ...truth, term: term + 1 };
  let isMute = false;
  cheater.outgoing.add((m, other) => m.t === 'hello' && other === b && !isMute && m);
  cheater.send(lie, [a]);
  const beat = (n) => {
    if (isMute) return;
    if (blinks && n % 6 === 5) cheater.send(truth, [b]);
    cheater.send(lie, [b]);
    cheater.after(1000, () => beat(n + 1));
  };
  beat(0);

  // The players take any way or proposal against the host after half a second, and "go on" after 3 s.
  const [start, since] = [table.world.now, new Map()];
  let wasReplaced = false;
  while (table.world.now - start < 90_000) {
    await table.world.run(50);
    const { now } = table.world;
    for (const device of [a, b]) {
      const { view, session } = device;
      const holdup = holdupOf(view, now - start > 5000);
      const isProposed = motionOn(view.state, 'replace', x)?.signers.includes(view.me) === false;
      const way =
        holdup?.ways.find((each) => each.id === 'go-on' || each.device === x) ??
        (isProposed ? { id: 'stand-in', asks: [{ type: 'rule', ruling: 'replace', device: x }] } : undefined);
      if (way?.id !== since.get(device)?.id) since.set(device, way && { id: way.id, now });
      if (!way || isMute || now - since.get(device).now < (way.id === 'go-on' ? 3000 : 500)) continue;
      since.delete(device);
      if (way.id === 'go-on') session.goOn();
      isMute ||= way.id === 'go-on';
      for (const body of way.asks) session.ask(body);
    }
    wasReplaced ||= guests.some(({ view }) =>
      view.state.seats.some(({ device, level }) => level && device === view.me),
    );
    assert.ok(
      hearEachOther(guests) && guests.every((g) => guests.every((h) => g.view.present.includes(h.view.me))),
      'setup',
    );
  }
  assert.deepEqual(table.errors, []);
  const marks = b.view.state.marks.map(({ kind, device, against }) => ({ kind, device, against }));
  const unnamed = marks.filter(({ device, against }) => ![device, ...against].includes(x));
  assert.deepEqual({ wasReplaced, unnamed }, { wasReplaced: false, unnamed: [] });
}

const cases = [{}, { cut: 1, seed: 2 }, { timer: 15, seed: 3 }, { game: 'nokosu' }];
for (const given of [...cases.map((each) => ({ ...each, blinks: false })), ...cases])
  test(`promise 6: a host turns one guest against the other: ${JSON.stringify(given)}`, () => run(given));
