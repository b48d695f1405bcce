// Tells the page and the device what has happened at the table.
import { msg } from '@lit/localize';
import { seatToPlay } from '../../machines/seats.ts';
import { isOver } from '../../src/log/state.ts';
import { countResult } from '../../src/store/preferences.ts';
import type { Scene } from '../table/scene.ts';
import { signalTurn } from './turn-signal.ts';
import { WakeLock } from './wake-lock.ts';

export class PageEvents {
  readonly #fire: (type: string, detail: unknown) => void;
  readonly #wakeLock = new WakeLock();
  #invite?: string;
  #ended?: number;
  #title: string | null = null;

  constructor(fire: (type: string, detail: unknown) => void) {
    this.#fire = fire;
  }

  update({ view, player, url }: Scene): void {
    const { state, online, ending } = view;
    if (!state) return;
    if (online && url !== this.#invite) this.#fire('dicelink-invite', { url: (this.#invite = url) });
    this.#wakeLock.hold(!!player && !isOver(state) && !ending);

    const isMine = state.roll ? !!this.#title : seatToPlay(view) !== undefined;
    this.#turn(isMine && player?.showing !== 'summary' && !ending ? msg('Your turn') : null);

    if (!player || !isOver(state) || this.#ended === state.playedAt) return;
    this.#ended = state.playedAt;
    const { scores, places, mine } = player;
    const id = `${state.table.slice(0, 12)} ${state.lobbyAt}`;
    if (mine.length) countResult(id, state.game.id, scores[mine[0]], scores.length > 1 && places[mine[0]] === 1);
    this.#fire('dicelink-end', { scores: [...scores] });
  }

  close(): void {
    this.#wakeLock.hold(false);
    this.#turn(null);
  }

  #turn(title: string | null): void {
    if (title === this.#title) return;
    if (title && !this.#title) signalTurn();
    this.#title = title;
    this.#fire('dicelink-turn', { title });
  }
}
