// Tells the page and the device what has happened at the table.
import type { TableView } from '../../machines/table/view.ts';
import { isOver, need } from '../../src/log/state.ts';
import { countResult, preferences } from '../../src/store/preferences.ts';
import type { Scene } from '../kit/board.ts';

function chime(): void {
  const audio = new AudioContext();
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.setValueAtTime(660, 0);
  tone.frequency.setValueAtTime(880, 0.09);
  volume.gain.setValueAtTime(0.15, 0);
  volume.gain.exponentialRampToValueAtTime(0.001, 0.35);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  setTimeout(() => void audio.close(), 400);
}

export class Herald {
  readonly #fire: (type: string, detail: unknown) => void;
  #invited = false;
  #ended?: number;
  #title: string | null = null;
  #lock?: Promise<WakeLockSentinel | undefined>;
  readonly #onVisible = (): void => {
    // The browser drops the lock whenever the page is hidden.
    if (this.#lock && !document.hidden) this.#lock = this.#requestLock();
  };

  constructor(fire: (type: string, detail: unknown) => void) {
    this.#fire = fire;
    document.addEventListener('visibilitychange', this.#onVisible);
  }

  /** `yourTurn` is the text for the tab's title. */
  update(view: TableView, { state, mine, summary }: Scene, url: () => string, yourTurn: string): void {
    if (view.online && !this.#invited) this.#fire('dicelink-invite', { url: url() });
    this.#invited = view.online;
    this.#keepAwake(!!state.play && !isOver(state) && !view.ending);

    const wanted = need(state);
    const isMine =
      wanted?.kind === 'move'
        ? !wanted.automatic && mine.includes(wanted.seat)
        : wanted?.kind === 'dice' && !!this.#title;
    this.#turn(isMine && !summary && !view.ending ? yourTurn : null);

    if (!isOver(state) || this.#ended === state.playedAt) return;
    this.#ended = state.playedAt;
    const scores = state.game.scores(state.play!);
    const [seat] = mine;
    if (mine.length)
      countResult(
        `${state.table.slice(0, 12)} ${state.lobbyAt}`,
        state.game.id,
        scores[seat],
        scores.length > 1 && state.game.places(state.play!)[seat] === 1,
      );
    this.#fire('dicelink-end', { scores });
  }

  close(): void {
    document.removeEventListener('visibilitychange', this.#onVisible);
    this.#keepAwake(false);
    this.#turn(null);
  }

  #turn(title: string | null): void {
    if (title === this.#title) return;
    if (title && !this.#title && navigator.userActivation?.hasBeenActive !== false) {
      if (preferences().sound) chime();
      if (preferences().vibrate) navigator.vibrate?.(120);
    }
    this.#title = title;
    this.#fire('dicelink-turn', { title });
  }

  async #requestLock(): Promise<WakeLockSentinel | undefined> {
    return navigator.wakeLock?.request().catch(() => undefined);
  }

  #keepAwake(awake: boolean): void {
    if (awake) this.#lock ??= this.#requestLock();
    else {
      void this.#lock?.then((lock) => lock?.release());
      this.#lock = undefined;
    }
  }
}
