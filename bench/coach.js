// The solver's speed, and the wait for a hint and for a review.
import { createCoach } from '../dist/lib/coach.js';
import { RULE_SETS } from '../src/games/consulto/sheet.ts';
import { play } from '../test/e2e/player.js';
import { atMost, median, number, repeat, spread, timed } from './report.js';
import { devtoolsOf } from './stage.js';

const SLOW_LINE = { offline: false, latency: 0, downloadThroughput: 1_250_000, uploadThroughput: 1_250_000 };

/** Runs in the page: from a tap on one control until another shows. */
async function timeTap([control, result]) {
  const { meter } = window;
  const asked = meter.now();
  meter.enabled(control)[0].click();
  return (await meter.until(() => meter.all(`[data-testid="${result}"]`).length)) - asked;
}

/** Plays a game with a hint at each turn, and gives their times and the review's. */
const coached = (stage, game, bots, rounds) =>
  stage.withPlayers(1, {}, async ([player]) => {
    await player.host(stage.url, game);
    await player.addBots(bots);
    await player.page.getByLabel('Allow hints').click();
    await player.start(rounds);
    const hints = [];
    await play([player], async ([{ phase, controls }]) => {
      if (!controls.includes('hint')) return phase === 'over';
      if (!hints.length) await (await devtoolsOf(player)).send('Network.emulateNetworkConditions', SLOW_LINE);
      hints.push(await player.page.evaluate(timeTap, ['hint', 'alternative']));
    });
    await player.the('review').waitFor();
    return { hints, review: await player.page.evaluate(timeTap, ['review', 'chart']) };
  });

function* waits(title, games) {
  const [first, later] = [games.map(({ hints }) => hints[0]), games.flatMap(({ hints }) => hints.slice(1))];
  const reviews = games.map(({ review }) => review);
  const row = (what, times, limit) => ({
    what: `${title}: ${what}`,
    ours: `${number(median(times))} ms, longest ${number(Math.max(...times))} ms`,
    ...atMost(Math.max(...times), limit, 'ms'),
  });
  yield row('first hint, cold cache, 10 Mbit/s', first, 1000);
  yield row('later hints, from tap to text', later, 1000);
  yield row('review', reviews, 10_000);
}

export async function* coach(stage) {
  for (const rules of RULE_SETS) {
    const times = await repeat(3, () => timed(() => createCoach(rules)));
    yield {
      what: `full solve of \`${rules}\`, one core`,
      ours: spread(times),
      ...(rules === 'consulto' && atMost(median(times), 3000, 'ms')),
    };
  }
  const solved = await createCoach();
  const sheet = { ones: 3, twos: 6, threes: 9, fours: 12, fives: 15, fourOfAKind: 0, fullHouse: 25 };
  const full = { ...sheet, smallStraight: 30, largeStraight: 40, fiveOfAKind: 0 };
  const time = await timed(() => solved.chances({ sheet: full, dice: [1, 2, 4, 6, 6], rollsLeft: 2, need: 90 }));
  yield { what: '`coach.chances` with three open boxes', ours: `${number(time)} ms`, ...atMost(time, 1000, 'ms') };
  yield* waits('Consulto', await repeat(3, () => coached(stage, 'consulto', 1)));
  yield* waits('Nokosu Dice', await repeat(3, (index) => coached(stage, 'nokosu', 2 + index, 1)));
}
