// Three devices, no faults. The altered host keeps an honest player's one request slot busy with answers to `away`
// motions, holds each request for just under its 8 s, and so runs that player's standstill clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { choiceDue } from '../../src/log/due.ts';
import { motionOn } from '../../src/log/rulings.ts';
import { Cheater } from '../../testing/cheater.ts';
import { turnOn } from '../../testing/turn.ts';
import { hearEachOther } from './mid-game.js';
import { SimTable } from './table.js';

async function run({ game, thinks, seed = 1, takes = 2000, motions = true, holds = 8600, cue = thinks - 500 }) {
  const table = new SimTable(seed, 3);
  table.world.delay = 20;
  const [host, other, victim] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start(game, {}, 3, 6000);
  const v = victim.view.me;
  const isReady = ({ state } = host.view) =>
    game === 'consulto' ? state.rolls.length > 3 : state.play.matches('trick') && !state.tasks.length;
  await table.until(() => isReady() && !choiceDue(host.view.state, v));
  victim.idle = true;
  await table.until(() => choiceDue(host.view.state, v));
  if (game === 'consulto') {
    await table.world.run(500);
    const { length } = host.view.state.rolls;
    victim.session.ask({ type: 'move', seat: choiceDue(host.view.state, v).seat, move: { type: 'ROLL', keep: [] } });
    await table.until(() => host.view.state.rolls.length > length);
  }
  const [start, { step }, { seat }] = [table.world.now, host.view.state, choiceDue(host.view.state, v)];
  const since = () => table.world.now - start;
  const firstSeen = new Map();
  cheater.incoming.add((m) => {
    if (m.entry?.by !== v) return m;
    if (!firstSeen.has(m.entry.sig)) {
      firstSeen.set(m.entry.sig, table.world.now);
      // Answers before `cue` are let through by then, so that a fresh one is held from there on.
      const isEarly = motions && since() < cue - 200;
      cheater.after(isEarly ? Math.min(holds, cue - since()) : holds, () => release(m.entry));
    }
    return released.has(m.entry.sig) && m;
  });
  const released = new Set();
  const release = async (entry) => {
    released.add(entry.sig);
    // As if the victim's copy had come just now.
    victim.wires.get(host)({ t: 'request', entry });
  };
  let [hasTapped, lastMotion, offeredAt, tappedAt, isReplaced] = [false, -1000];
  while (since() < 40_000 && host.view.state.step === step && !isReplaced) {
    await table.world.run(25);
    const { state } = host.view;
    if (motions && since() < thinks && !motionOn(state, 'away', v) && since() - lastMotion > 300) {
      lastMotion = since();
      host.session.ask({ type: 'rule', ruling: 'away', device: v });
    }
    if (!hasTapped && since() >= thinks) {
      hasTapped = true;
      let move;
      do move = await table.think(turnOn(victim.view), true);
      while (move.type === 'ROLL');
      victim.session.ask({ type: 'move', seat, move });
    }
    const holdup = holdupOf(other.view, since() > 5000);
    const way = holdup?.ways.find((each) => each.device === v);
    if (way && !offeredAt) offeredAt = since();
    if (way && !tappedAt && since() - offeredAt >= takes) {
      tappedAt = since();
      for (const body of way.asks) other.session.ask(body);
    }
    if (motionOn(state, 'replace', v)?.signers.includes(host.view.me) === false)
      host.session.ask({ type: 'rule', ruling: 'replace', device: v });
    isReplaced = !!other.view.state.seats[seat].level;
  }
  assert.deepEqual(table.errors, []);
  assert.ok(hearEachOther([other, victim]), 'setup');
  assert.ok(!isReplaced, 'Promise 6: an honest player who moved in time is replaced');
  assert.ok(!offeredAt, 'a bot is offered for an honest player who moved in time');
}

for (const given of [
  { game: 'consulto', thinks: 8000, motions: false },
  { game: 'consulto', thinks: 8000 },
  { game: 'consulto', thinks: 7000, seed: 2 },
  { game: 'nokosu', thinks: 8000 },
  { game: 'consulto', thinks: 16_000, motions: false },
  { game: 'consulto', thinks: 18_000, motions: false, holds: 0 },
  // The card is still queued behind an answer, so it never leaves and nothing is marked.
  { game: 'nokosu', thinks: 16_000, cue: 15_000 },
  { game: 'nokosu', thinks: 19_000, cue: 15_000, seed: 2 },
])
  test(`a host cannot get a bot offered for a player who moves in time: ${JSON.stringify(given)}`, () => run(given));
