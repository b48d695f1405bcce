// Seeded games: among honest devices with faults, and with cheaters.
import assert from 'node:assert/strict';
import { isPlaying } from '../../src/log/rulings.ts';
import { range } from '../../src/util/lists.ts';
import { oneOf } from '../../src/util/random.ts';
import { CARD_TRICKS } from './card-tricks.js';
import { Cheater } from './cheater.js';
import { EVENING_TRICKS } from './evening-tricks.js';
import { Referee } from './referee.js';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';
import { TRICKS } from './tricks.js';

const ALL_TRICKS = { ...TRICKS, ...CARD_TRICKS, ...EVENING_TRICKS };

async function play(table, seed, game) {
  try {
    return await game(new Referee(table));
  } catch (error) {
    throw new Error(`Seed ${seed}: ${error.message}\n${table.describe()}`, { cause: error });
  }
}

const marksOf = ({ views: [{ state }] }) => state.marks.filter(({ kind }) => kind !== 'hint');

/** Lost connections, partitions, freezes and restarts. */
export function simulate(seed, inspect) {
  const table = Object.assign(new SimTable(seed), { inspect });
  const { world, random, devices } = table;
  return play(table, seed, async (referee) => {
    await table.start(random() < 0.5 ? 'consulto' : 'nokosu');
    for (let left = 2 + Math.floor(random() * 7); left > 0; left--) {
      await world.run(random() * 5000);
      table.mishap();
    }
    table.hasty = true;
    await world.run(13_000);
    assert.ok(await table.finish(), 'no stall and no divergence once the network has healed');
    assert.deepEqual(
      table.views.flatMap(({ notices }) => notices.filter(({ kind }) => kind === 'refused' || kind === 'dropped-peer')),
      [],
      'no honest request is held against its device',
    );
    assert.deepEqual(table.swallowed, [], 'a move is applied, or visibly not');
    await referee.readsRecordOf(oneOf(devices, random));
    return { elections: Number(table.views[0].state.term > 0), marks: marksOf(table).length };
  });
}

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

/** Lets the honest players finish, and holds every record against the promises. */
export async function conclude(table, referee, limit) {
  Object.assign(table, { hasty: true, takesWays: true, thinking: 300 });
  assert.ok(await table.finish(limit), 'the honest players finish, on one log');
  for (const device of table.honest) await referee.readsRecordOf(device);
  for (const file of table.files) await referee.reads(file);
}

/**
 * Half of these have one altered player among three or more, who never relents. The others have any number of them,
 * and faults on top. Both have altered watchers now and then.
 */
export const simulateCheating = (seed, inspect, tricks = Object.keys(TRICKS)) =>
  withCheaters(seed, inspect, tricks, (table) =>
    table.start(table.random() < 0.95 ? 'consulto' : 'nokosu', {}, undefined, 9000),
  );

/** The same with card games alone, some with a bot, and half of the tricks aimed at the deck. They begin in the lobby. */
export function simulateCards(seed, inspect, tricks) {
  const ofCards = Object.keys(CARD_TRICKS);
  return withCheaters(
    seed,
    inspect,
    tricks ?? [...Object.keys(TRICKS), ...range(4).flatMap(() => ofCards)],
    (table) => {
      const { random, devices } = table;
      table.games = SHORT_GAMES;
      // In a lobby nobody takes a way out, so there it takes an honest majority to get to a game.
      const [{ cheater }, second] = devices.filter((device) => device.cheater);
      const beginsEarly = !tricks && !second && devices.length > 2;
      table.beforeStart = () =>
        beginsEarly && random() < 0.4 && CARD_TRICKS[oneOf(['falseStep', 'falseCard'], random)](cheater);
      const seats = Math.min(5, Math.max(3, devices.length + Number(random() < 0.2)));
      return table.start(random() < 0.85 ? 'pile' : 'nokosu', {}, seats, 9000);
    },
  );
}

/** The same with undo in use and honest seats that move, and most of the tricks aimed at those. */
export function simulateEvening(seed, inspect, tricks) {
  const own = range(12).flatMap(() => Object.keys(EVENING_TRICKS));
  return withCheaters(seed, inspect, tricks ?? [...Object.keys(TRICKS), ...own], async (table) => {
    const { random, devices } = table;
    table.regrets = 0.3;
    const seats = Math.min(5, Math.max(3, devices.length + Number(random() < 0.3)));
    await table.start(random() < 0.9 ? 'consulto' : 'nokosu', {}, seats, 9000);
    table.between = () => {
      const device = oneOf(table.honest, random);
      const isUp = device?.view.state && !device.node.dead && !device.view.ending;
      // A device that moves is away for a moment, which is a fault like any other.
      if (!table.referee.isStrict && isUp && random() < 0.5) return table.moveSeat(device);
    };
  });
}

function withCheaters(seed, inspect, tricks, start) {
  const isStrict = seed % 2 === 0;
  const table = Object.assign(new SimTable(seed, [3, 3, 3, 2, 4, 3, 3, 4, 3, 2, 5, 3, 3, 5][seed % 14]), { inspect });
  const { world, random, devices } = table;
  return play(table, seed, async (referee) => {
    const count = isStrict ? 1 : 1 + Math.floor(random() * (devices.length - 1));
    const order = devices.map((device) => [random() - (device.index ? 0 : 0.3), device]).sort(([a], [b]) => a - b);
    const cheaters = order.slice(0, count).map(([, device]) => new Cheater(table, device));
    if (random() < 0.99) table.games = SHORT_GAMES;
    table.thinking = 700;
    await start(table);
    for (const _ of range(random() < 0.15 ? 2 : 0)) cheaters.push(new Cheater(table, table.addWatcher()));
    referee.isStrict = isStrict;
    table.takesWays = true;

    const tried = [];
    for (let left = 2 + Math.floor(random() * 4); left > 0; left--) {
      await world.run(random() * 4000);
      await table.between?.();
      const [cheater, trick] = [oneOf(cheaters, random), oneOf(tricks, random)];
      const { state, me, ending } = cheater.view;
      if (!isStrict && random() < 0.4) table.mishap();
      const canTry = me >= 0 || ['boast', 'drip', 'replay', 'censor', 'delay'].includes(trick);
      if (!state || !isPlaying(state) || ending || cheater.device.node.dead || !canTry) continue;
      tried.push(trick);
      table.story.push(
        `${Math.round(world.now)} ms: device ${cheater.device.index}, ${cheater.view.role}, tries ${trick}`,
      );
      await ALL_TRICKS[trick](cheater);
    }
    if (!isStrict)
      world.at(world.now + 20_000, () => {
        for (const { device } of cheaters) (device.cheater.relent(), table.kill(device, false), (device.isGone = true));
      });
    await conclude(table, referee, 400_000);
    const marked = table.honest.some(({ session: { view } }) => view.state.marks.length || view.own.doubts.length);
    const { state } = table.honest[0]?.view ?? {};
    return {
      tricks: tried.length,
      marked: Number(marked),
      handovers: referee.cards.handovers,
      undos: state?.asides.filter(({ kind }) => kind === 'undo').length ?? 0,
      moves: table.devices.filter(({ store }) => store.notes.seatLink).length,
      fouls: Number(!!state?.foul),
    };
  });
}
