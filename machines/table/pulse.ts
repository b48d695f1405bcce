// The heartbeat: telling the others where this device stands, and working out from theirs who should host.
import { EMPTY_HEAD } from '../../src/log/entry.ts';
import { hostKey } from '../../src/log/state.ts';
import { HEARTBEAT, SILENCE, type Peer } from '../../src/net/mesh.ts';
import type { Status } from '../../src/net/messages.ts';
import type { Core } from './core.ts';
import { survey, type Heard, type Survey } from './survey.ts';

export const TICK = 250;
/** A gap this long between ticks means that this page was asleep, not that the others are gone. */
const NAP = 2500;
const LONG_SLEEP = 15_000;

export class Pulse {
  survey: Survey;
  readonly #core: Core;
  #announced = { what: '', at: 0 };
  #ticked: number;
  /** The status as of the last review. A heartbeat in between must not show a seal that is not yet stored. */
  #status?: Status;

  constructor(core: Core) {
    this.#core = core;
    this.#ticked = core.now;
    this.survey = this.#takeSurvey();
  }

  /** Just started or woken: silence proves nothing yet. */
  get patient(): boolean {
    return this.#core.now - this.#core.awakeSince < SILENCE;
  }

  get hostHasMajority(): boolean {
    const { state, key, mesh } = this.#core;
    if (!state) return false;
    return (
      (hostKey(state) === key ? this.survey : mesh.live().find((peer) => peer.key === hostKey(state))?.status)
        ?.backing === 'most'
    );
  }

  /** Returns the way to stop. */
  start(): () => void {
    const { clock } = this.#core.services;
    const beat = (): void => {
      timer = clock.setTimeout(beat, TICK);
      this.#tick();
    };
    let timer = clock.setTimeout(beat, TICK);
    this.#core.awakeSince = this.#ticked = this.#core.now;
    return () => clock.clearTimeout(timer);
  }

  /** A hidden tab's timers are slow, but its messages still arrive, so each of them calls this. */
  keepUp(): void {
    if (this.#core.now - this.#ticked > HEARTBEAT) this.#tick();
  }

  greet(peer: Peer): void {
    this.#core.mesh.send(peer.key, this.#refresh());
  }

  /** Takes a new survey. If this device's standing has changed, tells the others and returns true. */
  review(): boolean {
    const core = this.#core;
    this.keepUp();
    const status = this.#refresh();
    const what = [
      this.survey.standing,
      status.term,
      status.host,
      status.choice,
      status.promise,
      status.rank,
      status.backing,
    ].join();
    if (what === this.#announced.what) return false;
    this.#announced = { what, at: core.now };
    core.mesh.broadcast(status);
    return true;
  }

  #takeSurvey(): Survey {
    const { state, key, promise, mesh } = this.#core;
    return survey({ state, me: key, promise, heard: (mesh?.live() ?? []) as Heard[], patient: this.patient });
  }

  #refresh(): Status {
    const { state, ledger, promise } = this.#core;
    const { term, length, head } = state ?? { term: 0, length: 0, head: EMPTY_HEAD };
    const { choice, rank, backing } = (this.survey = this.#takeSurvey());
    return (this.#status = {
      t: 'status',
      term,
      length,
      head,
      seal: ledger.seal,
      host: state && hostKey(state),
      choice,
      promise,
      rank,
      backing,
    });
  }

  /** Runs outside the queue, so that a long check does not look like silence. */
  #tick(): void {
    const core = this.#core;
    const gap = core.now - this.#ticked;
    this.#ticked = core.now;
    if (gap > NAP) core.awakeSince = core.now;
    if (gap > LONG_SLEEP) core.mesh.refresh();
    if (this.#status && core.now - this.#announced.at >= HEARTBEAT) {
      this.#announced.at = core.now;
      core.mesh.broadcast(this.#status);
    }
    core.mesh.sweep();
    core.poke();
  }
}
