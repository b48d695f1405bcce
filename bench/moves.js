// From a tap until every player has the result; and what a whole game costs in bytes and long tasks.
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../src/util/lists.ts';
import { dicelink, echo, rival } from './contenders.js';
import { atMost, median, number, spread } from './report.js';
import { devtoolsOf, everywhere } from './stage.js';

const SETUPS = [
  ...[0, 50].flatMap((roundTrip) => [2, 5, 8].map((count) => ({ count, roundTrip }))),
  { count: 2, roundTrip: 50, slowdown: 4 },
  ...[2, 5].map((count) => ({ count, roundTrip: 50, animated: true })),
  // All pages share this machine's cores. These show how much of the wait is one page's painting holding up another.
  ...[2, 5].map((count) => ({ count, roundTrip: 50, unpainted: true })),
];

export async function timeTap(contender, players, seat, action, quiet) {
  const { page } = players[seat];
  await everywhere(players, contender.watch);
  // The tap waits for the pages to fall quiet, and the benchmark keeps out of the way until it has had its effect.
  await page.evaluate(
    `void setTimeout(() => { window.tapped = meter.now(); (${String(contender.tap).replace(/^tap\(/, 'function (')})(${action}); }, ${quiet / 2})`,
  );
  await sleep(quiet * 1.5);
  const done = Math.max(...(await everywhere(players, () => window.result)));
  return done - (await page.evaluate(() => window.tapped));
}

/** Each turn is three rolls, with two dice kept, and a box. Gives the times of the guests' moves. */
export async function playTurns(contender, players, turns, quiet) {
  const times = { rolls: [], boxes: [] };
  for (let turn = 0; turn < turns; turn++) {
    const seat = await players[0].page.evaluate(contender.turn);
    const { page } = players[seat];
    for (let action = 0; action < 4; action++) {
      await page.evaluate(contender.prepare, action);
      const time = await timeTap(contender, players, seat, action, quiet);
      if (seat) times[action < 3 ? 'rolls' : 'boxes'].push(time);
    }
  }
  return times;
}

export const measure = (stage, contender, { count, roundTrip, slowdown, unpainted, animated }) =>
  stage.withPlayers(count, { roundTrip, reducedMotion: animated ? 'no-preference' : 'reduce' }, async (players) => {
    await contender.seat(stage, players);
    await sleep(count > 2 ? 6000 : 500);
    if (unpainted) await everywhere(players, () => void (document.body.hidden = true));
    if (slowdown)
      for (const player of players)
        await (await devtoolsOf(player)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
    // A player sees the dice land before the next tap.
    const quiet = animated ? 500 : 30 + count * 10 + roundTrip * 1.6;
    return playTurns(contender, players, contender === echo ? 6 : 16, quiet);
  });

export async function* latency(stage, only) {
  for (const setup of SETUPS) {
    const { count, roundTrip, slowdown, unpainted, animated } = setup;
    const notes = [slowdown && 'CPU ÷ 4', unpainted && 'not painted', animated && 'animated'].filter(Boolean);
    const where = [`${count} players`, `${roundTrip} ms`, ...notes].join(', ');
    if (only && !new RegExp(only).test(where)) continue;
    const ours = await measure(stage, dicelink, setup);
    const theirs = await measure(stage, rival, setup);
    const bare = await measure(stage, echo, setup);
    const judged = roundTrip && !slowdown ? count : 0;
    const limits = {
      rolls: { 2: 1.2 * median(theirs.rolls), 5: 1.6 * median(theirs.rolls) },
      boxes: { 5: 1.25 * median(theirs.boxes) },
    };
    for (const [kind, name] of Object.entries({ rolls: 'roll', boxes: 'box' })) {
      const limit = limits[kind][judged];
      yield {
        what: `guest's ${name}, ${where}`,
        ours: spread(ours[kind]),
        rival: spread(theirs[kind]),
        bare: spread(bare.rolls),
        ...(limit && atMost(median(ours[kind]), limit, 'ms')),
      };
    }
  }
}

const wholeGame = (stage, contender, count) =>
  stage.withPlayers(count, { reducedMotion: 'no-preference' }, async (players) => {
    await contender.seat(stage, players);
    await everywhere(players, () => void (window.meter.tasks = []));
    await playTurns(contender, players, 13 * count, 20);
    const meters = await everywhere(players, () => ({
      bytes: window.meter.bytes,
      tasks: window.meter.tasks,
      feedback: window.meter.feedback ?? [],
    }));
    return {
      kB: sum(meters.map(({ bytes }) => bytes)) / 1000,
      tasks: meters.flatMap(({ tasks }) => tasks),
      feedback: meters.flatMap(({ feedback }) => feedback),
    };
  });

export async function* game(stage) {
  for (const count of [2, 5]) {
    const ours = await wholeGame(stage, dicelink, count);
    const theirs = await wholeGame(stage, rival, count);
    const answered = ours.feedback.filter(Boolean).length;
    const longest = ours.tasks.length ? `, longest ${number(Math.max(...ours.tasks))} ms` : '';
    yield {
      what: `payload of a game, ${count} players`,
      ours: `${number(ours.kB)} kB`,
      rival: `${number(theirs.kB)} kB`,
      ...(count === 5 && atMost(ours.kB, theirs.kB, 'kB')),
    };
    yield {
      what: `taps answered by the next frame, ${count} players`,
      ours: `${answered} of ${ours.feedback.length}`,
      target: 'all',
      holds: answered === ours.feedback.length,
    };
    yield {
      what: `tasks over 50 ms in that game`,
      ours: `${ours.tasks.length}${longest}`,
      rival: theirs.tasks.length,
      target: 'none',
      holds: !ours.tasks.length,
    };
  }
}
