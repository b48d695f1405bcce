// Moves for the bots that this device runs, and for its own players when the turn timer runs out.
import { controller, isBot, need } from '../../src/log/state.ts';
import type { Core } from './core.ts';
import type { Duties } from './duties.ts';
import type { Outbox } from './outbox.ts';

const TIMER_LEVEL = 2;

export class Autopilot {
  readonly #core: Core;
  readonly #duties: Duties;
  readonly #outbox: Outbox;
  /** The point in the game that is being thought about. */
  #turn?: string;
  #timer?: unknown;
  /** A seat whose time ran out. The bot finishes its turn at a bot's pace. */
  #lapsed?: number;

  constructor(core: Core, duties: Duties, outbox: Outbox) {
    [this.#core, this.#duties, this.#outbox] = [core, duties, outbox];
  }

  /** The player is back at the controls. */
  yield(): void {
    this.#lapsed = undefined;
  }

  stop(): void {
    this.#core.services.clock.clearTimeout(this.#timer);
    this.#turn = undefined;
  }

  work(): void {
    const core = this.#core;
    const { clock, think, pace } = core.services;
    const state = core.state!;
    const wanted = need(state);
    if (wanted?.kind !== 'move' || wanted.automatic || controller(state, wanted.seat) !== core.me) {
      if (wanted?.kind !== 'dice') this.yield();
      return this.stop();
    }
    const { seat } = wanted;
    const bot = isBot(state, seat);
    const cards = this.#duties.handsFor(state)[seat];
    const turn = `${core.ledger.headAt(state.stepAt)} ${bot}`;
    if (turn === this.#turn) return;
    this.stop();
    if ((!bot && !state.settings.timer) || (state.deal && (!cards || cards.includes(-1)))) return;
    this.#turn = turn;

    const view = {
      game: state.game.id,
      context: state.play!.context as unknown,
      seat,
      cards,
      level: state.seats[seat].level || TIMER_LEVEL,
    };
    const hurried = bot || this.#lapsed === seat;
    const early = hurried ? think(view) : undefined;
    early?.catch(() => {});
    const move = async (): Promise<void> => {
      const chosen = await (early ?? think(view));
      if (this.#turn !== turn || core.state!.stepAt !== state.stepAt) return;
      if (!bot) this.#lapsed = seat;
      this.#outbox.wish({ type: 'move', seat, move: chosen });
      core.poke();
    };
    // If the bot's worker fails, the next look at the table asks again.
    this.#timer = clock.setTimeout(
      () => void move().catch(() => this.stop()),
      hurried ? pace(state) : state.settings.timer * 1000,
    );
  }
}
