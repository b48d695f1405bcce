// The side of promise 6 that lies in a device's own turn timer. It holds whatever the other devices do.
import assert from 'node:assert/strict';
import { turnTimer } from '../machines/table/debts.ts';
import type { TableView } from '../machines/table/view.ts';
import { choiceDue } from '../src/log/due.ts';

/** One for each honest device. */
export class TimerReferee {
  /** By point of the game: when the screen first showed it. */
  #shownAt = new Map<string, number>();
  /** The points at which a bot has rightly moved. */
  #lapsed = new Set<string>();
  /** The last move was a bot's, which may then play the rest of that turn. */
  #isBotsTurn = false;

  sees({ state, me, asked }: TableView, now: number): void {
    const wanted = state?.settings.timer ? choiceDue(state, me) : undefined;
    if (!state || !wanted) return;
    const { point } = state;
    if (!this.#shownAt.has(point)) this.#shownAt.set(point, now);
    const move = asked.find((body) => body.type === 'move');
    if (!move) return;
    const isOverdue = Math.round(now - this.#shownAt.get(point)!) >= turnTimer(state);
    assert.ok(
      !move.bot || wanted.bot || isOverdue || this.#isBotsTurn || this.#lapsed.has(point),
      'Promise 6: a bot moves for a player whose time has not run out',
    );
    if (move.bot) this.#lapsed.add(point);
    this.#isBotsTurn = !!move.bot;
  }
}
