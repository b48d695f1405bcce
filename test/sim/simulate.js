// Seeded games: among honest devices with faults, and with cheaters.
import assert from 'node:assert/strict';
import { range } from '../../src/util/lists.ts';
import { oneOf, seeded } from '../../src/util/random.ts';
import { CARD_TRICKS } from '../../testing/card-tricks.ts';
import { EVENING_TRICKS } from '../../testing/evening-tricks.ts';
import { devicesFor, marksOf, play, withCheaters, withFaults, withHeckler } from '../../testing/scenarios.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';
import { TRICKS } from '../../testing/tricks.ts';

export { conclude } from '../../testing/scenarios.ts';

export const simulate = (seed, inspect) =>
  withFaults(Object.assign(new SimTable(seed), { inspect }), seed, (table) =>
    table.start(table.random() < 0.5 ? 'consulto' : 'nokosu'),
  );

/** Each phone pauses for 5 to 10 s every two minutes, and players take a few seconds over a move. */
export function simulatePauses(seed, roundTrip) {
  const table = Object.assign(new SimTable(seed, 4), { thinking: 3000 });
  const { world, random, devices } = table;
  world.delay = roundTrip / 2;
  return play(table, seed, async () => {
    await table.start('consulto');
    const pause = (device) => {
      device.node.frozenUntil = world.now + 5000 + random() * 5000;
      world.at(world.now + 120_000, () => pause(device));
    };
    for (const device of devices) world.at(world.now + random() * 120_000, () => pause(device));
    assert.ok(await table.finish(3_600_000), 'the game ends');
    const { state } = table.views[0];
    const unseen = state.games[0].seats.map(({ witnessed }) => state.games[0].rolls - witnessed);
    return {
      marks: marksOf(table).length,
      minutes: world.now / 60_000,
      unwitnessed: unseen.reduce((a, b) => a + b) / 4,
    };
  });
}

export const simulateCheating = (seed, inspect, tricks = Object.keys(TRICKS)) =>
  cheatedAt(seed, inspect, tricks, (table) =>
    table.start(table.random() < 0.95 ? 'consulto' : 'nokosu', {}, undefined, 9000),
  );

/** The same with card games alone, some with a bot, and half of the tricks aimed at the deck. They begin in the lobby. */
export function simulateCards(seed, inspect, tricks) {
  const ofCards = Object.keys(CARD_TRICKS);
  return cheatedAt(seed, inspect, tricks ?? [...Object.keys(TRICKS), ...range(4).flatMap(() => ofCards)], (table) => {
    const { random, devices } = table;
    table.games = SHORT_GAMES;
    // In a lobby nobody takes a way out, so there it takes an honest majority to get to a game.
    const [{ cheater }, second] = devices.filter((device) => device.cheater);
    const beginsEarly = !tricks && !second && devices.length > 2;
    table.beforeStart = () =>
      beginsEarly && random() < 0.4 && CARD_TRICKS[oneOf(['falseStep', 'falseCard'], random)](cheater);
    const seats = Math.min(5, Math.max(3, devices.length + Number(random() < 0.2)));
    return table.start(random() < 0.85 ? 'pile' : 'nokosu', {}, seats, 9000);
  });
}

/** Its player looks away for up to 20 s at a time, and so lets a turn timer run out now and then. */
function daydream(table, device) {
  const { world, random } = table;
  if (device.cheater) return;
  device.idle = !device.idle;
  world.at(world.now + random() * 20_000, () => daydream(table, device));
}

/** The same with undo in use, honest seats that move and some turn timers, and most of the tricks aimed at those. */
export function simulateEvening(seed, inspect, tricks) {
  const own = range(12).flatMap(() => Object.keys(EVENING_TRICKS));
  return cheatedAt(seed, inspect, tricks ?? [...Object.keys(TRICKS), ...own], async (table) => {
    const { random, devices } = table;
    table.regrets = 0.3;
    const seats = Math.min(5, Math.max(3, devices.length + Number(random() < 0.3)));
    const game = random() < 0.9 ? 'consulto' : 'nokosu';
    const timer = game === 'consulto' && random() < 0.4 ? 15 : 0;
    await table.start(game, { timer }, seats, 9000);
    for (const device of timer ? devices : []) daydream(table, device);
    table.between = () => {
      const device = oneOf(table.honest, random);
      const isUp = device?.view.state && !device.node.dead && !device.view.ending;
      // A device that moves is away for a moment, which is a fault like any other.
      if (!table.referee.isStrict && isUp && random() < 0.5) return table.moveSeat(device);
    };
  });
}

function cheatedAt(seed, inspect, tricks, start) {
  return withCheaters(Object.assign(new SimTable(seed, devicesFor(seed)), { inspect }), seed, tricks, (table) => {
    if (table.random() < 0.99) table.games = SHORT_GAMES;
    return start(table);
  });
}

/** Consulto, some of it with undo or a turn timer, and the small card game. */
export function simulateHeckler(seed, habits = range(6).map(seeded(seed + 1))) {
  const table = Object.assign(new SimTable(seed, [3, 3, 4, 3, 5][seed % 5]), { games: SHORT_GAMES });
  const { random, devices } = table;
  const [game, timer] = [random() < 0.7 ? 'consulto' : 'pile', random() < 0.25 ? 15 : 0];
  const seats = Math.min(5, devices.length + Number(random() < 0.2));
  table.story.push(`${game}, ${seats} seats, a timer of ${timer} s, ${Math.round(table.world.delay)} ms a message`);
  return withHeckler(table, seed, habits, () => table.start(game, { timer }, seats, 9000));
}
