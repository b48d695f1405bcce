// Tells the page and the device what has happened at the table.
import { msg } from '@lit/localize';
import { seatToPlay } from '../../machines/seats.ts';
import { isOver, type Aside } from '../../src/log/state.ts';
import { loadFlair } from '../kit/avatar.ts';
import type { Scene } from '../table/scene.ts';
import { signalTurn } from './turn-signal.ts';
import { WakeLock } from './wake-lock.ts';

const loadAfterwards = () => import('../table/afterwards.ts');

export class PageEvents {
  readonly #fire: (type: string, detail: unknown) => void;
  readonly #wakeLock = new WakeLock();
  #invite?: string;
  #ended?: number;
  #finished = 0;
  #asides?: Aside[];
  #title: string | null = null;

  constructor(fire: (type: string, detail: unknown) => void) {
    this.#fire = fire;
  }

  update({ view, player, url }: Scene): void {
    const { state, online, ending } = view;
    if (!state) return;
    if (!this.#asides) {
      loadFlair();
      loadAfterwards().catch(reportError);
    }
    if (online && url !== this.#invite) this.#fire('dicelink-invite', { url: (this.#invite = url) });
    this.#wakeLock.hold(!!player && !isOver(state) && !ending);

    const isMine = state.roll ? !!this.#title : seatToPlay(view) !== undefined;
    this.#turn(isMine && player?.showing !== 'summary' && !ending ? msg('Your turn') : null);

    for (const { kind, seat } of state.asides.slice((this.#asides ?? state.asides).length))
      if (kind === 'undo') this.#fire('dicelink-undo', { seat });
    this.#asides = state.asides;
    if (this.#finished !== (this.#finished = state.games.filter(({ finished }) => finished).length))
      loadAfterwards().then(({ countResults }) => countResults(state, view.me), reportError);

    if (!player || !state.games.at(-1)!.finished || this.#ended === state.playedAt) return;
    this.#ended = state.playedAt;
    this.#fire('dicelink-end', { scores: [...player.scores] });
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
