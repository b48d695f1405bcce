// Keeping the log in step with the host's, and checking the host while doing so.
import { blame, type Line } from '../../src/log/branch.ts';
import { nextHead, sealDigest, type Entry } from '../../src/log/entry.ts';
import { LIMITS } from '../../src/log/limits.ts';
import type { Rival } from '../../src/log/record-writer.ts';
import { hostKey, seatOf, type TableState } from '../../src/log/state.ts';
import { Violation, type Foul } from '../../src/log/violation.ts';
import { HEARTBEAT, type Peer } from '../../src/net/mesh.ts';
import { PAGE_ENTRIES, type MessageOf } from '../../src/net/messages.ts';
import type { Core } from './core.ts';
import { tableId } from '../../src/net/invite.ts';

/** What proves a foul, beside the log that this device holds. */
export interface Evidence {
  rival?: Rival;
  /** Entries that the host sealed and this device refused. */
  refused?: { from: number; entries: Entry[]; seal: string };
}

interface Transfer {
  key: string;
  asked: number;
  from: number;
  head?: string;
  entries: Entry[];
}

const SHUN = 10_000;
/** Leaves room under the message limit for the largest entry. */
const PAGE_CHARACTERS = LIMITS.messageBytes - 8192;

export class Follower {
  evidence: Evidence = {};
  readonly #core: Core;
  readonly #table: string;
  readonly #lost: (lines: Line[], before: TableState | undefined) => void;
  readonly #hasMajority: () => boolean;
  readonly #shunned = new Map<string, number>();
  #transfer?: Transfer;

  constructor(
    core: Core,
    secret: string,
    hasMajority: () => boolean,
    lost: (lines: Line[], before: TableState | undefined) => void,
  ) {
    [this.#core, this.#table, this.#hasMajority, this.#lost] = [core, tableId(secret), hasMajority, lost];
  }

  /** Asks for entries if a device that may supply them has more. */
  catchUp(): void {
    const core = this.#core;
    if (this.#transfer && core.now - this.#transfer.asked < 2 * HEARTBEAT) return;
    // A source that did not deliver gives way to the others.
    const failed = this.#transfer?.key;
    this.#transfer = undefined;
    const sources = core.mesh.live().filter((peer) => this.#isSource(peer));
    const [source] = sources.sort(
      (a, b) => Number(a.key === failed) - Number(b.key === failed) || b.status!.term - a.status!.term,
    );
    if (!source) return;
    const { ledger } = core;
    const probes: [number, string][] = [];
    for (let back = 0; ledger.length - back > ledger.offset; back = back * 2 + 1)
      probes.push([ledger.length - back, ledger.headAt(ledger.length - back)!]);
    probes.push([ledger.offset, ledger.headAt(ledger.offset)!]);
    this.#transfer = { key: source.key, asked: core.now, from: 0, entries: [] };
    core.mesh.send(source.key, { t: 'pull', probes });
  }

  #isSource({ key, status, channels }: Peer): boolean {
    const { state, promise, now, key: me } = this.#core;
    if (!status?.length || !channels.length || now < (this.#shunned.get(key) ?? 0)) return false;
    const ownLog = status.host === me;
    if (!ownLog && (status.rank !== 0 || status.term < promise)) return false;
    if (!state || status.term > state.term) return true;
    return status.term === state.term && status.host === hostKey(state) && status.length > state.length;
  }

  /** Answers a pull with the entries after the last point that both logs share. */
  async serve(to: string, { probes }: MessageOf<'pull'>): Promise<void> {
    const core = this.#core;
    const shared = (): number => probes.find(([length, head]) => core.ledger.headAt(length) === head)?.[0] ?? 0;
    if (!core.state || !(await core.recall(shared()))) return;
    const { ledger } = core;
    const from = shared();
    let size = 0;
    const entries = ledger
      .lines(from, from + PAGE_ENTRIES)
      .map(({ entry }) => entry)
      .filter(
        (entry) =>
          (size += JSON.stringify(entry).length + ('name' in entry ? 2 * entry.name.length : 0)) < PAGE_CHARACTERS,
      );
    await core.store();
    core.mesh.send(to, {
      t: 'page',
      from,
      base: ledger.headAt(from)!,
      entries,
      seal: from + entries.length === ledger.length ? ledger.seal : undefined,
    });
  }

  async page(sender: string, { from, base, entries, seal }: MessageOf<'page'>): Promise<void> {
    const core = this.#core;
    const transfer = this.#transfer;
    if (transfer?.key !== sender) return;
    if (transfer.head === undefined) {
      if (!(await core.recall(from)) || core.ledger.headAt(from) !== base) return;
      Object.assign(transfer, { from, head: base });
    }
    if (
      base !== transfer.head ||
      from !== transfer.from + transfer.entries.length ||
      from + entries.length > LIMITS.entries
    )
      return;
    transfer.entries.push(...entries);
    if (seal) {
      this.#transfer = undefined;
      await this.#adopt(sender, transfer.from, transfer.entries, seal);
    } else if (entries.length) {
      transfer.head = entries.reduce(nextHead, base);
      transfer.asked = core.now;
      core.mesh.send(sender, { t: 'pull', probes: [[from + entries.length, transfer.head]] });
    }
  }

  /** Entries that the host sent unasked. Any that do not follow straight on are left to `catchUp`. */
  async pushed({ key, status }: Peer, { from, entries, seal }: MessageOf<'entries'>): Promise<void> {
    const { state, promise } = this.#core;
    if (!state || key !== hostKey(state) || status?.term !== state.term || promise > state.term) return;
    if (entries.some(({ type }) => type === 'host')) return;
    if (from === state.length) await this.#adopt(key, from, entries, seal);
    else if (from > state.length) status.length = Math.max(status.length, from + entries.length);
  }

  /** Compares the seal that another device holds with this log. */
  async compare({ term, length, head, seal }: MessageOf<'status'>): Promise<void> {
    const { state, ledger, services } = this.#core;
    const own = ledger.headAt(length);
    if (!state || !seal || term !== state.term || !own || own === head) return;
    const rival = { term, length, head, seal };
    if ((await services.vault.firstForged([[hostKey(state), sealDigest(rival), seal]])) < 0)
      this.#accuse(blame(state, 'histories', state.host, length - 1), { rival });
  }

  #accuse(foul: Foul, evidence: Evidence): void {
    const core = this.#core;
    this.evidence = evidence;
    // Whichever of two histories another device holds, it gets to see the other.
    const histories = evidence.rival ? [evidence.rival, { ...core.state!, seal: core.ledger.seal }] : [];
    for (const { term, length, head, seal } of histories)
      core.mesh.broadcast({ t: 'status', term, length, head, seal, promise: core.promise, rank: -1, backing: 'few' });
    core.stop({ kind: 'foul', foul });
  }

  async #adopt(sender: string, start: number, sent: Entry[], seal: string): Promise<void> {
    const core = this.#core;
    if (!(await core.recall(start)) || start > core.ledger.length) return;
    const { ledger, state } = core;
    let from = start;
    while (
      from < ledger.length &&
      from - start < sent.length &&
      nextHead(ledger.headAt(from)!, sent[from - start]) === ledger.headAt(from + 1)
    )
      from++;
    const entries = sent.slice(from - start);
    if (!entries.length) return;
    const shun = (): void => void this.#shunned.set(sender, core.now + SHUN);
    const forced = entries.some((entry) => entry.type === 'host' && entry.without.length);
    if (entries[0].type === 'open' ? !!state || entries[0].table !== this.#table : forced && this.#hasMajority())
      return shun();

    const draft = await ledger.draft(from);
    const before = draft.state;
    /** The last state in the term in which the two logs part, and its seal. */
    let parted: [TableState, string] | undefined;
    try {
      for (const entry of entries) {
        if (entry.type === 'host' && draft.state) parted ??= [draft.state, entry.seal];
        await draft.add(entry);
      }
      await draft.checkSignatures(seal);
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      const foul = error.foul!;
      if (state && sender !== hostKey(state)) {
        core.notify({ kind: 'refused', seat: core.seatOfKey(sender), reason: foul.reason });
        return shun();
      }
      // Whoever wrote the entry, it was the host that let it through.
      const known = state ?? draft.state;
      const culprit = known ? { device: known.host, seat: seatOf(known, known.host) } : {};
      return this.#accuse({ ...foul, ...culprit }, { refused: { from, entries, seal } });
    }

    const next = draft.state!;
    const lost = ledger.lines(from);
    if (lost.length && lost[0].entry.type !== 'host' && entries[0].type !== 'host') {
      const [{ term, length, head }, rivalSeal] = parted ?? [next, seal];
      return this.#accuse(blame(before, 'histories', before!.host, from), {
        rival: { term, length, head, seal: rivalSeal },
      });
    }
    if (hostKey(next) !== core.key && next.term < core.promise) return;
    if (lost.length && next.term <= state!.term) return shun();
    void core.commit(draft, seal);
    if (lost.length) this.#lost(lost, before);
  }
}
