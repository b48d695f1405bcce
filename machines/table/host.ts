// Hosting: putting requests in order, finishing rolls, and logging those who hold the table up as away.
import { dealStep } from '../../src/log/deals.ts';
import type { Draft } from '../../src/log/branch.ts';
import { sealDigest, type Body, type Entry, type Unsigned } from '../../src/log/entry.ts';
import { linkFits } from '../../src/log/rolls.ts';
import {
  controller,
  deviceOf,
  enoughWitnesses,
  hasLinks,
  need,
  seatedDevices,
  weight,
  type TableState,
} from '../../src/log/state.ts';
import { Violation } from '../../src/log/violation.ts';
import { SILENCE } from '../../src/net/mesh.ts';
import type { MessageOf } from '../../src/net/messages.ts';
import type { Core } from './core.ts';

/** How long a device in touch may keep its deck key back before the round is void. */
const KEY_PATIENCE = 10_000;

export class Host {
  readonly #core: Core;
  /** Revealed links, by the tip that they follow. */
  readonly #links = new Map<string, string>();
  /** When each thing that the table waits for was first due. */
  #debts = new Map<string, number>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** Forgets how long things have been due; time without a host does not count against anyone. */
  reset(): void {
    this.#debts.clear();
  }

  async request(from: string, entry: Entry): Promise<void> {
    const core = this.#core;
    const state = core.state!;
    const refuse = (reason: Violation['reason']): void =>
      core.notify({ kind: 'refused', seat: core.seatOfKey(from), reason });
    if (entry.type === 'links' || entry.type === 'host') return refuse('forbidden');
    if (('key' in entry ? entry.key : state.devices[entry.by]?.key) !== from) return refuse('seat');
    const draft = await core.ledger.draft();
    let seal: string;
    try {
      await draft.add(entry);
      // The seal is made meanwhile, and leaves this device only if the signature holds.
      [, seal] = await Promise.all([draft.checkSignatures(), this.#finishRoll(draft).then(() => this.#seal(draft))]);
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      // A request made from an older or a dropped log may be honest: it lost a race.
      if (entry.at === state.length && (error.reason !== 'signature' || !state.term)) refuse(error.reason);
      return;
    }
    await this.#publish(draft, seal);
  }

  /** Logs an entry that this device made. */
  async append(entry: Entry): Promise<void> {
    const draft = await this.#core.ledger.draft();
    await draft.add(entry, {});
    await this.#finishRoll(draft);
    await this.#publish(draft, await this.#seal(draft));
  }

  link(from: string, { roll, link }: MessageOf<'link'>): void {
    const { state } = this.#core;
    const witness = state?.roll?.witnesses.find(({ device }) => device === deviceOf(state, from));
    if (!witness || roll !== state!.playedAt) return;
    if (linkFits(state!, witness, link)) this.#links.set(witness.tip, link);
    else this.#core.notify({ kind: 'refused', seat: this.#core.seatOfKey(from), reason: 'link' });
  }

  #seal(draft: Draft): Promise<string> {
    return this.#core.services.vault.sign(sealDigest(draft.state!));
  }

  /** Stores and only then sends, so that a reload cannot make this host sign two histories. */
  async #publish(draft: Draft, seal: string): Promise<void> {
    const core = this.#core;
    await core.commit(draft, seal);
    core.mesh.broadcast({ t: 'entries', from: draft.from, entries: draft.lines.map(({ entry }) => entry), seal });
    core.poke();
  }

  /** Does what falls to the host unasked. */
  async work(): Promise<void> {
    const core = this.#core;
    const draft = await core.ledger.draft();
    await this.#finishRoll(draft);
    if (draft.lines.length) return this.#publish(draft, await this.#seal(draft));

    const state = core.state!;
    for (const { key, removed } of state.devices)
      if (removed && core.mesh.peers.has(key)) core.mesh.drop(key, 'removed');
    const ruling = this.#ruling(state);
    if (ruling)
      await this.append(await core.sign({ ...ruling, by: state.host, at: state.length } as Unsigned, state.head));
  }

  async #finishRoll(draft: Draft): Promise<void> {
    const state = draft.state!;
    if (!state.roll) return;
    const others = state.roll.witnesses.filter(({ device }) => device !== state.roll!.device);
    const own = others.find(({ device }) => device === state.host);
    if (own && !this.#links.has(own.tip)) this.#links.set(own.tip, await this.#core.linkAfter(own));
    const links = others.map(({ tip }) => this.#links.get(tip) ?? null);
    const settled = others.every(({ device }, index) => links[index] || state.devices[device].away);
    if (!settled || !enoughWitnesses(state, 1 + links.filter(Boolean).length)) return;
    await draft.add({ type: 'links', links }, {});
    this.#links.clear();
  }

  #ruling(state: TableState): Body | undefined {
    const core = this.#core;
    const earlier = this.#debts;
    this.#debts = new Map();
    const overdue = (debt: string, patience: number): boolean => {
      const since = earlier.get(debt) ?? core.now;
      this.#debts.set(debt, since);
      return core.now - Math.max(since, core.awakeSince) > patience;
    };

    const step = dealStep(state);
    const wanted = need(state);
    const rulings = seatedDevices(state)
      .filter((device) => device !== state.host)
      .map((device): Body | undefined => {
        const { key, away, last } = state.devices[device];
        if (away) {
          const holdsUp =
            wanted?.kind === 'move' ? controller(state, wanted.seat) === device : step?.devices.includes(device);
          const timedOut =
            holdsUp &&
            state.settings.timer &&
            weight(state, device) &&
            overdue(`turn ${device} ${state.stepAt}`, state.settings.timer * 1000);
          return timedOut ? { type: 'replace', device } : undefined;
        }
        const silent = core.now - Math.max(core.mesh.peers.get(key)?.heard ?? 0, core.awakeSince) > SILENCE;
        const owesLink =
          state.roll?.device !== device &&
          state.roll?.witnesses.some((witness) => witness.device === device && !this.#links.has(witness.tip));
        const owes = owesLink || !hasLinks(state.devices[device]);
        if (silent || (owes && overdue(`dice ${device} ${last} ${state.rollCount}`, SILENCE)))
          return { type: 'away', device };
        const owesKey = step?.step === 'key' && step.devices.includes(device);
        return owesKey && overdue(`key ${device} ${state.dealCount}`, KEY_PATIENCE)
          ? { type: 'void', device }
          : undefined;
      });
    return rulings.find(Boolean);
  }
}
