// Changing host. A device votes once in a term, and only for a log that is no shorter than its own.
import { apply } from '../../src/log/apply.ts';
import { voteDigest, type EntryOf } from '../../src/log/entry.ts';
import { deviceOf, weight } from '../../src/log/state.ts';
import { Violation } from '../../src/log/violation.ts';
import type { MessageOf } from '../../src/net/messages.ts';
import type { Core } from './core.ts';
import type { Host } from './host.ts';

type Ballot = Pick<EntryOf<'host'>, 'term' | 'votes' | 'without'> & { head: string };

export class Election {
  readonly #core: Core;
  readonly #host: Host;
  #ballot?: Ballot;

  constructor(core: Core, host: Host) {
    [this.#core, this.#host] = [core, host];
  }

  async #promise(term: number): Promise<void> {
    this.#core.promise = term;
    await this.#core.store({ notes: { promise: term } });
  }

  /** Asks for votes. `without` are devices that the players have chosen not to wait for. */
  async canvass(wanted: number, without: number[]): Promise<void> {
    const core = this.#core;
    const { term: logTerm, length, head } = core.state!;
    const term = Math.max(wanted, core.promise + 1);
    this.#ballot = { term, votes: [], without, head };
    await this.#promise(term);
    core.mesh.broadcast({ t: 'canvass', term, tip: { term: logTerm, length, head } });
    await this.#count();
  }

  end(): void {
    this.#ballot = undefined;
  }

  async vote(candidate: string, { term, tip }: MessageOf<'canvass'>, choice?: string): Promise<void> {
    const core = this.#core;
    const { state } = core;
    if (!state || core.seatOfKey(core.key) < 0 || candidate !== choice || term <= core.promise) return;
    if ((tip.term - state.term || tip.length - state.length) < 0) return;
    await this.#promise(term);
    core.mesh.send(candidate, {
      t: 'vote',
      term,
      sig: await core.services.vault.sign(voteDigest(term, candidate, tip)),
    });
  }

  async receive(voter: string, { term, sig }: MessageOf<'vote'>): Promise<void> {
    const { state, key, services } = this.#core;
    const ballot = this.#ballot;
    if (!state || ballot?.term !== term) return;
    const by = deviceOf(state, voter);
    if (!weight(state, by) || ballot.votes.some((vote) => vote.by === by)) return;
    if ((await services.vault.firstForged([[voter, voteDigest(term, key, state), sig]])) >= 0) return;
    ballot.votes.push({ by, sig });
    await this.#count();
  }

  async #count(): Promise<void> {
    const core = this.#core;
    const state = core.state!;
    if (!this.#ballot) return;
    const { head, ...ballot } = this.#ballot;
    if (head !== state.head || ballot.term !== core.promise) return;
    const entry = await core.sign(
      { type: 'host', ...ballot, seal: core.ledger.seal!, by: core.me, at: state.length },
      head,
    );
    try {
      apply(state, entry, core.services.games);
    } catch (error) {
      // Not enough votes yet.
      if (error instanceof Violation) return;
      throw error;
    }
    this.#ballot = undefined;
    await this.#host.append(entry);
  }
}
