// Dealing and playing cards at a table of five.
import { setTimeout as sleep } from 'node:timers/promises';
import { gather } from '../test/e2e/player.js';
import { autoplay } from '../test/support/autoplay.js';
import { dicelink, rival } from './contenders.js';
import { measure, timeTap } from './moves.js';
import { atMost, median, repeat, spread } from './report.js';
import { everywhere, untilOver } from './stage.js';

/** Runs in a page: notes for each round when it began, and when this page's hand was in the view. */
function watchRounds(startsAt) {
  const { meter } = window;
  const [{ app }] = meter.all('dicelink-table-view');
  const rounds = (window.rounds = []);
  app.actor.subscribe(({ context: { view } }) => {
    const { seats, play } = view.state;
    if (seats.length === startsAt && !rounds.length) {
      rounds.push({ start: meter.now() });
      meter.until(() => meter.enabled('start').length).then(() => meter.enabled('start')[0].click());
    }
    if (!play || play.matches('over')) return;
    const round = (rounds[play.context.results.length] ??= { start: meter.now() });
    if (view.hands.some(Boolean)) round.end ??= meter.now();
  });
}

const timeDeals = (stage) =>
  stage.withPlayers(5, {}, async (players) => {
    const [host, last] = [players[0], players.at(-1)];
    await gather(players.slice(0, -1), stage.url, 'nokosu');
    await last.page.goto(host.invite);
    await last.the('name').fill(last.name);
    await everywhere([host], watchRounds, 5);
    await everywhere(players.slice(1), watchRounds);
    await last.the('join').click();
    await everywhere(players, () => window.meter.until(() => window.rounds[0]?.end));
    await everywhere(players, autoplay);
    await untilOver(players);
    const pages = await everywhere(players, () => window.rounds);
    return pages[0].map(({ start }, index) => Math.max(...pages.map((rounds) => rounds[index].end)) - start);
  });

/** Runs in a page whose turn it is: picks the control to tap, a card if one may be played. */
async function chooseControl() {
  const { meter } = window;
  [{ app: window.app }, window.board] = meter.all('dicelink-table-view, dicelink-nokosu-board');
  const controls = () => [...meter.enabled('play'), ...meter.enabled('pick'), ...meter.enabled('next')];
  await meter.until(() => window.board.view.snapshot === window.app.context.view.state.play && controls().length);
  const usable = controls().filter(({ dataset }) => dataset.colour !== 'black');
  window.control = usable.find(({ dataset }) => dataset.kind === 'card') ?? usable[0];
  return window.control.dataset.kind;
}

/** Gives the times of the guests' cards in one round. */
const timeCards = (stage) =>
  stage.withPlayers(5, { roundTrip: 50 }, async (players) => {
    await gather(players, stage.url, 'nokosu');
    await players[0].start(1);
    for (const player of players) await player.expectPhase('draft');
    await sleep(6000);
    await everywhere(players, () => void (document.body.hidden = true));
    await everywhere(players, () => void ([{ app: window.app }] = window.meter.all('dicelink-table-view')));
    const times = [];
    const turn = () => {
      const { play } = window.app.context.view.state;
      return play.matches('over') ? -1 : play.context.round.turn;
    };
    for (let seat; (seat = await players[0].page.evaluate(turn)) >= 0;) {
      const kind = await players[seat].page.evaluate(chooseControl);
      const time = await timeTap(dicelink, players, seat, 0, 160);
      if (seat && kind === 'card') times.push(time);
    }
    return times;
  });

export async function* deal(stage) {
  const tables = await repeat(3, () => timeDeals(stage));
  const first = tables.map(([time]) => time);
  const later = tables.flatMap((times) => times.slice(1));
  yield { what: 'five-player deal, the first', ours: spread(first), ...atMost(median(first), 3000, 'ms') };
  yield { what: 'five-player deal, later ones', ours: spread(later), ...atMost(median(later), 500, 'ms') };

  const cards = await timeCards(stage);
  const { boxes } = await measure(stage, rival, { count: 5, roundTrip: 50, unpainted: true });
  yield {
    what: "guest's card, 5 players, 50 ms, not painted",
    ours: spread(cards),
    rival: spread(boxes),
    ...atMost(median(cards), 1.5 * median(boxes), 'ms'),
  };
}
