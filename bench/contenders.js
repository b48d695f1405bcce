// The same few questions, put to each of the three things compared. `turn`, `prepare`, `watch` and `tap` run in the page.
import { randomUUID } from 'node:crypto';
import { gather } from '../test/e2e/player.js';
import { everywhere } from './stage.js';

async function seatOthers(stage, players, page, seats = players.length) {
  const match = randomUUID();
  for (const [seat, player] of players.entries()) {
    await player.page.goto(stage.otherUrl(page, { match, seat, players: seats }));
    await player.page.waitForFunction(() => window.readyAt);
    // The host of boardgame.io is ready before its broker is.
    if (!seat) await player.page.waitForTimeout(500);
  }
  return match;
}

export const dicelink = {
  async seat(stage, players) {
    await gather(players, stage.url, 'consulto');
    await players[0].the('start').click();
    for (const player of players) await player.expectPhase('roll');
    await everywhere(
      players,
      () =>
        void ([{ app: window.app }, window.board] = window.meter.all('dicelink-table-view, dicelink-consulto-board')),
    );
  },
  turn: () => window.app.context.view.state.play.context.turn,
  async prepare(action) {
    const { meter, app, board } = window;
    await meter.until(() => board.view.snapshot === app.context.view.state.play && board.view.acting !== undefined);
    if (action === 1)
      for (const die of meter.enabled('die').slice(0, 2)) await (die.click(), new Promise(requestAnimationFrame));
    const boxes = meter.enabled('box-');
    window.control = action < 3 ? meter.enabled('roll')[0] : boxes.find((box) => box.matches('.offer'));
    if (window.control) return;
    boxes[0].click();
    await meter.until(() => (window.control = meter.enabled('confirm')[0]));
  },
  /** Ends when the checked result is in the view that the next frame draws. */
  watch() {
    const { app } = window;
    const told = ({ view }) => view.state.play.context.story.length;
    const before = told(app.context);
    window.result = new Promise((resolve) => {
      const { unsubscribe } = app.actor.subscribe(
        ({ context }) => told(context) > before && (resolve(window.meter.now()), unsubscribe()),
      );
    });
  },
  tap() {
    const observer = new MutationObserver(() => (window.answered = true));
    observer.observe(window.board.shadowRoot, { subtree: true, attributes: true });
    window.answered = false;
    window.control.click();
    // A size observer is told last in the next frame, just before that is painted.
    const frame = new ResizeObserver(() => {
      for (const each of [observer, frame]) each.disconnect();
      (window.meter.feedback ??= []).push(window.answered);
    });
    frame.observe(document.documentElement);
  },
};

export const rival = {
  seat: (stage, players, seats) => seatOthers(stage, players, 'index', seats),
  turn: () => Number(window.client.getState().ctx.currentPlayer),
  prepare() {},
  /** Ends when the client's state has the result. */
  watch() {
    const step = ({ G }) => `${G.rollsLeft}`;
    const before = step(window.client.getState());
    window.result = new Promise((resolve) => {
      const stop = window.client.subscribe(
        (state) => step(state) !== before && (resolve(window.meter.now()), queueMicrotask(stop)),
      );
    });
  },
  tap(action) {
    const { client } = window;
    const boxes =
      'ones twos threes fours fives sixes threeOfAKind fourOfAKind fullHouse smallStraight largeStraight fiveOfAKind chance'.split(
        ' ',
      );
    if (action < 3) client.moves.roll(action ? [0, 1] : []);
    else client.moves.score(boxes.find((box) => !(box in client.getState().G.sheets[client.playerID])));
  },
};

export const echo = {
  seat: (stage, players) => seatOthers(stage, players, 'echo'),
  turn: () => 1,
  prepare() {},
  watch() {
    window.result = window.host
      ? new Promise((resolve) => window.host.once('data', () => resolve(window.meter.now())))
      : 0;
  },
  tap: () => void window.host.send(new Uint8Array(100)),
};
