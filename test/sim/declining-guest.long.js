// Three devices, no faults. The mirror of declined-bot.long.js: the honest guest is the one that is slow to agree to a bot.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { due } from '../../src/log/due.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

/** Each player takes a way once it has been on the screen for so long. */
async function run({
  game = 'consulto',
  timer = 0,
  seed = 1,
  agrees = Infinity,
  goesOn = 3000,
  meddles = true,
  backs = true,
}) {
  const table = new SimTable(seed, 3);
  table.world.delay = 20;
  const [host, ...guests] = table.devices;
  await table.start(game, { timer }, 3, 6000);
  const [guest, altered] = guests.sort((a, b) => a.view.me - b.view.me);
  const cheater = new Cheater(table, altered);
  const [h, x] = [host.view.me, altered.view.me];
  const isTurn = ({ state } = host.view) =>
    due(state)?.kind === 'move' && due(state).devices[0] === x && !due(state).automatic;
  await table.until(
    () => (game === 'consulto' ? host.view.state.rolls.length > 3 : host.view.state.play.matches('trick')) && !isTurn(),
  );
  altered.idle = true;
  await table.until(() => isTurn());
  const start = table.world.now;

  // It does not move, and the host does not hear it.
  const mute = new Set([host]);
  let backsGuest = false;
  cheater.incoming.add((m, other) => !(meddles && other === host) && m);
  cheater.outgoing.add((m, other) => {
    if (
      mute.has(other) ||
      m.entry?.by === x ||
      (meddles && ['vote', 'denials', 'relay', 'entries', 'page'].includes(m.t))
    )
      return undefined;
    if (m.t !== 'status' || !meddles) return m;
    return {
      ...m,
      choice: backsGuest && backs ? guest.key : host.key,
      duty: backsGuest ? 'none' : 'follows',
      misses: [],
    };
  });

  const since = new Map();
  let [wasReplaced, hasGoneOn] = [false, false];
  while (table.world.now - start < 100_000) {
    await table.world.run(50);
    const { now } = table.world;
    if (meddles && !backsGuest && host.view.state.devices[x].leftOut) {
      // It backs the guest without voting, pleads for an entry that the guest will never see logged, and falls silent.
      backsGuest = true;
      const entry = await (await cheater.fork()).sign({ type: 'commit', ...(await cheater.vault.commitChain()) });
      cheater.send({ t: 'plea', entry }, [guest]);
      cheater.after(4000, () => mute.add(guest));
    }
    for (const device of [host, guest]) {
      const { view } = device;
      const holdup = holdupOf(view, now - start > 5000);
      const isProposed = motionOn(view.state, 'replace', x)?.signers.includes(view.me) === false;
      const way =
        holdup?.ways.find((each) => each.id === 'go-on' || (each.device === x && each.id === 'stand-in')) ??
        (isProposed ? { id: 'stand-in', asks: [{ type: 'rule', ruling: 'replace', device: x }] } : undefined);
      const id = way && `${way.id}${way.asks[0]?.force ? ' (forced)' : ''}`;
      if (id !== since.get(device)?.id) {
        since.set(device, way && { id, now });
      }
      if (!way || hasGoneOn || since.get(device).isTaken) continue;
      if (now - since.get(device).now < (id === 'go-on' ? goesOn : device === host ? 2000 : agrees)) continue;
      since.get(device).isTaken = true;
      hasGoneOn = id === 'go-on';
      if (hasGoneOn) device.session.goOn();
      for (const body of way.asks) device.session.ask(body);
    }
    wasReplaced ||= host.view.state.seats.some(({ device, level }) => level && device !== x);
    assert.ok(
      hearEachOther([host, guest]) && host.view.present.includes(guest.view.me) && guest.view.present.includes(h),
      'setup',
    );
  }
  assert.deepEqual(table.errors, []);
  const marks = host.view.state.marks.map(({ kind, device, against }) => ({ kind, device, against }));
  const unnamed = marks.filter(({ device, against }) => ![device, ...against].includes(x));
  assert.deepEqual({ wasReplaced, unnamed }, { wasReplaced: false, unnamed: [] });
}

for (const given of [
  { agrees: 10_000 },
  { meddles: false },
  {},
  { seed: 2, agrees: 25_000, goesOn: 10_000 },
  { game: 'nokosu' },
  { game: 'nokosu', timer: 15, seed: 3 },
  { backs: false },
])
  test(`promise 6: a guest that is slow to agree to a bot: ${JSON.stringify(given)}`, () => run(given));
