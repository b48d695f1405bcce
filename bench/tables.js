// Dealing, and the memory of a table that goes on and on.
import { heapOf } from '../test/e2e/faults.js';
import { gather } from '../test/e2e/player.js';
import { autoplay } from '../test/support/autoplay.js';
import { atMost, median, number, repeat, spread } from './report.js';
import { everywhere } from './stage.js';

/** Runs in a page: times each deal from the first sight of it until the hand is in the view. */
function watchDeals() {
  const { meter } = window;
  const [{ app }] = meter.all('dicelink-table-view');
  const deals = (window.deals = []);
  app.actor.subscribe(({ context: { view } }) => {
    const { deal } = view.state;
    if (!deal) return;
    deals[deal.number] ??= { start: meter.now(), tasks: [] };
    if (view.hands.some(Boolean)) deals[deal.number].end ??= meter.now();
  });
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) {
      const deal = deals.find(
        ({ start, end = Infinity }) =>
          performance.timeOrigin + startTime >= start && performance.timeOrigin + startTime < end,
      );
      deal?.tasks.push(duration);
    }
  }).observe({ type: 'longtask' });
}

const untilOver = (players) =>
  everywhere(players, () =>
    window.meter.until(() =>
      (window.room ??= window.meter.all('dicelink-room')[0]).shadowRoot.querySelector('[data-phase="over"]'),
    ),
  );

export async function* deal(stage) {
  const tables = await repeat(3, () =>
    stage.withPlayers(5, {}, async (players) => {
      await gather(players, stage.url, 'nokosu');
      await players[0].page.waitForTimeout(5000);
      await everywhere(players, watchDeals);
      await players[0].the('start').click();
      await players[0].page.waitForTimeout(2500);
      await everywhere(players, autoplay);
      await untilOver(players);
      const pages = await everywhere(players, () => window.deals);
      // A later deal can start only when the last device has checked the round before it.
      const start = (index) => (index ? Math.max : Math.min)(...pages.map((deals) => deals[index].start));
      const span = (_, index) => Math.max(...pages.map((deals) => deals[index].end)) - start(index);
      return { times: pages[0].map(span), tasks: pages.flat().flatMap(({ tasks }) => tasks) };
    }),
  );
  const first = tables.map(({ times }) => times[0]);
  const later = tables.flatMap(({ times }) => times.slice(1));
  const tasks = tables.flatMap((table) => table.tasks);
  yield { what: 'five-player deal, the first at a table', ours: spread(first), ...atMost(median(first), 1000, 'ms') };
  yield { what: 'five-player deal, later ones', ours: spread(later), ...atMost(median(later), 1000, 'ms') };
  yield {
    what: 'tasks over 50 ms in those 15 deals, on all five pages',
    ours: `${tasks.length}${tasks.length ? `, longest ${number(Math.max(...tasks))} ms` : ''}`,
    target: 'none',
    holds: !tasks.length,
  };
}

export async function* heap(stage) {
  const sizes = await stage.withPlayers(2, {}, async (players) => {
    await gather(players, stage.url, 'consulto');
    await everywhere(players, autoplay);
    return repeat(21, async (games) => {
      await players[0].the(games ? 'rematch' : 'start').click();
      await everywhere(players, () => window.meter.until(() => window.meter.all('[data-phase="roll"]').length));
      await untilOver(players);
      return Promise.all(players.map(heapOf));
    });
  });
  for (const [seat, who] of ['host', 'guest'].entries()) {
    const [second, last] = [sizes[2][seat] / 1e6, sizes[20][seat] / 1e6];
    yield {
      what: `${who}'s heap after rematch 2; after 20`,
      ours: `${number(second)} MB; ${number(last)} MB`,
      ...atMost(last, 1.2 * second, 'MB'),
    };
  }
}
