// This device's copy of the log. It alone touches the ledger and storage, and it makes one change at a time.
import type { Keyring } from '../fair/keyring.ts';
import { once } from '../util/once.ts';
import { Queue } from '../util/queue.ts';
import { examine, judge, loadDisputes, type Offer, type Verdict } from './adoption.ts';
import type { Branch, Line, Tools } from './branch.ts';
import { sealDigest } from './entry.ts';
import { Ledger } from './ledger.ts';
import { LIMITS } from './limits.ts';
import type { OwnNotes } from './own-notes.ts';
import { probesOf, type Page, type Probe } from './pages.ts';
import type { Sealed } from './proofs.ts';
import type { Succession } from './review.ts';
import { deviceOf, hostKey, isOver, seatedDevices, type TableState } from './state.ts';
import {
  NO_NOTES,
  StorageError,
  withGaps,
  type Change,
  type Notes,
  type StorageFault,
  type Summary,
  type TableStore,
} from './table-store.ts';
import type { Reason } from './violation.ts';

export interface LogChange {
  lines: Line[];
  /** The state before this change. */
  previous?: TableState;
  /** The lines that it replaced, and the state before them. */
  dropped?: { lines: Line[]; before?: TableState };
}

export interface ReplicaEvents {
  /** This device has sealed and stored entries as host. */
  sealed(batch: Sealed): void;
  /** Without a change of the log, a vote or a doubt is new. */
  changed(change?: LogChange): void;
  storageFailed(fault: StorageFault): void;
}

export interface ReplicaParts {
  table: string;
  tools: Tools;
  store: TableStore;
  keyring: Pick<Keyring, 'open' | 'sign'>;
}

export const loadRest = once(() => import('./later.ts'));
export const loadRecordWriter = once(() => import('./record-writer.ts'));

const summarise = (state: TableState, key: string): Summary => ({
  device: deviceOf(state, key),
  game: state.game.id,
  names: state.seats.map(({ name }) => name),
  phase: !state.play ? 'lobby' : isOver(state) || state.foul ? 'over' : 'playing',
});

export class Replica {
  readonly #parts: ReplicaParts;
  readonly #events: ReplicaEvents;
  readonly #queue = new Queue();
  #ledger: Ledger;
  #key = '';
  #promise = 0;
  /** Whom it has voted for in that term, since this page loaded. */
  #votedFor?: string;
  #closedTerms: number[] = [];
  #sealedTerms: number[] = [];
  #own = NO_NOTES;
  #writes: Promise<unknown> = Promise.resolve();
  /** Writes start in order, none before this. */
  #pause?: Promise<void>;
  /** The last write has failed, so storage holds only the start of the log. */
  #unstored = false;
  #closed = false;
  /** Absent only for a first look at a log without rolls, which no note can contradict. */
  #review?: typeof import('./review.ts').review;

  constructor(parts: ReplicaParts, events: ReplicaEvents) {
    [this.#parts, this.#events] = [parts, events];
    this.#ledger = new Ledger(parts.tools);
  }

  /** This device's public key, once the replica is open. */
  get key(): string {
    return this.#key;
  }

  get state(): TableState | undefined {
    return this.#ledger.state;
  }

  get seal(): string | undefined {
    return this.#ledger.seal;
  }

  /** The highest term that this device has voted for or followed. A vote that no later one could top is void. */
  get votedTerm(): number {
    const term = this.state?.term ?? 0;
    const promise = this.#promise < term + LIMITS.termStep ? this.#promise : term;
    return Math.max(promise, term + Number(this.#closedTerms.includes(term)));
  }

  get closedTerms(): number[] {
    return this.#closedTerms;
  }

  get ownNotes(): OwnNotes {
    return this.#own;
  }

  headAt(length: number): string | undefined {
    return this.#ledger.headAt(length);
  }

  /** Nothing where they belong to an earlier game and are no longer in memory. */
  linesFrom(from: number): Line[] | undefined {
    return from < this.#ledger.offset ? undefined : this.#ledger.lines(from);
  }

  probes(): Probe[] {
    return probesOf(this.#ledger);
  }

  /** `identified` is called once the key is known, which is sooner than a long log is restored. */
  open(identified: (notes: Partial<Notes>) => void): Promise<Partial<Notes>> {
    const { table, tools, store, keyring } = this.#parts;
    return this.#queue.run(async () => {
      const [notes, batches] = await Promise.all([
        store.claim().catch((error): Partial<Notes> => (this.#failed(error), {})),
        store.batches().catch((error) => (this.#failed(error), undefined)),
      ]);
      const { seed, key } = await keyring.open(table, notes.seed);
      this.#key = key;
      void this.note({ seed });
      identified({ ...notes, seed });
      const { ledger, whole } = await Ledger.restore(tools, batches ?? []);
      const isDamaged = !whole || notes.hasGaps || (batches?.length && !notes.seed);
      // Storage that still fails is the cause to name, and the first write shows whether it does.
      if (isDamaged) void this.stored().then(() => this.#unstored || this.#events.storageFailed('corrupt'));
      this.#ledger = ledger;
      this.#promise = notes.promise ?? 0;
      this.#closedTerms = notes.closedTerms ?? [];
      this.#sealedTerms = notes.sealedTerms ?? [];
      this.#own = notes.own ?? NO_NOTES;
      if (notes.seed && (isDamaged || !batches)) this.#allowForGaps();
      return notes;
    });
  }

  /** No later change is made or stored. The log can still be read. */
  close(): void {
    this.#closed = true;
  }

  /**
   * Seals whatever `fill` adds to the end of the log, if this device is then its host. The entries are stored before
   * anyone sees them, so that a reload cannot make a host sign two histories. Fails with `fill`'s `Violation`.
   */
  append(fill: (branch: Branch) => Promise<void>): Promise<void> {
    return this.#queue.run(async () => {
      const branch = await this.#ledger.branch();
      await fill(branch);
      if (this.state) this.#review ??= (await loadRest()).review;
      const { state, from, lines } = branch;
      if (this.#closed || !lines.length || hostKey(state!) !== this.#key || state!.term < this.votedTerm) return;
      if (this.#closedTerms.includes(state!.term)) return;
      const [, seal] = await Promise.all([branch.checkSignatures(), this.#parts.keyring.sign(sealDigest(state!))]);
      const before = this.state;
      this.#sealedTerms = [...new Set([...this.#sealedTerms, state!.term])];
      await this.#storeBranch({ previous: before, before, dropped: [], branch, inTouch: false }, seal);
      if (this.#closed) return;
      this.#events.sealed({ from, entries: lines.map(({ entry }) => entry), seal });
      this.#commit(branch, seal);
    });
  }

  /** Checks another device's entries, and makes them the log at once if they hold. Storage follows. */
  adopt(offer: Offer): Promise<Verdict> {
    return this.#queue.run(async (): Promise<Verdict> => {
      if (!(await this.#recall(offer.from))) return { kind: 'ignored' };
      const { table, tools } = this.#parts;
      const previous = this.state;
      const verdict = await judge(this.#ledger, offer, { table, tools, key: this.#key });
      if (previous || (verdict.kind === 'adopted' && verdict.branch.rolls.length))
        this.#review ??= (await loadRest()).review;
      const { caught } = verdict;
      if (caught) {
        const { withProof } = await loadDisputes();
        void this.amend((own) => withProof(own, previous!, caught));
      }
      if (verdict.kind !== 'adopted' || this.#closed) return verdict;
      const { branch, dropped, before, closes } = verdict;
      const inTouch =
        !!previous &&
        offer.stands.some(({ key, steady }) => steady && seatedDevices(previous).includes(deviceOf(previous, key)));
      if (closes) {
        this.#closedTerms = [...new Set([...this.#closedTerms, ...closes])];
        void this.note({ closedTerms: this.#closedTerms });
      }
      // Waking storage takes a phone a while, so the screen comes first.
      const pause = tools.yieldTask?.();
      void this.#storeBranch({ previous, before, dropped, branch, inTouch }, offer.seal, pause);
      this.#commit(branch, offer.seal, dropped.length ? { lines: dropped, before } : undefined);
      return verdict;
    });
  }

  /** The log from `index` on, which later changes leave as it is. Nothing if those entries are lost. */
  snapshot(index: number, equip: (tools: Tools) => Tools): Promise<Ledger | undefined> {
    return this.#queue.run(async () =>
      (await this.#recall(index)) ? this.#ledger.copy(equip(this.#parts.tools)) : undefined,
    );
  }

  /** Why a host need not log this request now; nothing if it must. */
  objectionTo(request: object): Promise<Reason | undefined> {
    return this.#queue.run(async () => (await examine(this.#ledger, [request])).fault?.reason);
  }

  /** Gives a term to one candidate. False if this device may not. */
  vote(term: number, candidate: string): Promise<boolean> {
    return this.#queue.run(async () => {
      const isRepeated = term === this.#promise && candidate === this.#votedFor;
      const answer = (await loadRest()).mayVote(this, term, candidate, isRepeated);
      if (answer !== 'binding') return answer;
      [this.#promise, this.#votedFor] = [term, candidate];
      await this.note({ promise: term });
      this.#events.changed();
      return true;
    });
  }

  /** Changes this device's own notes at once. Resolves when they are stored, with `more`. */
  amend(change: (own: OwnNotes) => OwnNotes, more?: Partial<Notes>): Promise<unknown> {
    const old = this.#own;
    const own = (this.#own = change(old));
    const stored = own === old && !more ? this.stored() : this.note({ ...more, own });
    if (own.doubts !== old.doubts || own.forgotten !== old.forgotten) this.#events.changed();
    return stored;
  }

  /** Does a task between two changes of the log. */
  between<T>(task: () => T): Promise<Awaited<T>> {
    return this.#queue.run(async () => task()) as Promise<Awaited<T>>;
  }

  /** Brings earlier games back into memory if `index` lies among them. */
  async recall(index: number): Promise<void> {
    if (index < this.#ledger.offset) await this.#queue.run(() => this.#recall(index));
  }

  /** The stored entries after the last of these points that this log shares. */
  page(probes: Probe[]): Promise<Page | undefined> {
    return this.#queue.run(async () => {
      const { lastShared, pageFrom } = await loadRest();
      if (!this.state || !(await this.#recall(lastShared(this.#ledger, probes)))) return undefined;
      await this.stored();
      return pageFrom(this.#ledger, lastShared(this.#ledger, probes));
    });
  }

  /** The saved game, with this device's doubts and proofs. */
  record(): Promise<string> {
    return this.#queue.run(async () => {
      if (!(await this.#recall(0))) throw new Error('The earlier games at this table are no longer stored');
      return (await loadRecordWriter()).writeLedger(this.#ledger, this.#own, this.#key, this.#parts.keyring);
    });
  }

  /** Resolves once these notes and all before them are stored. */
  note(notes: Partial<Notes>): Promise<unknown> {
    return this.#write({ notes });
  }

  /** Resolves once all changes so far are stored. Nothing that depends on them may leave the device sooner. */
  stored(): Promise<unknown> {
    return this.#writes;
  }

  #allowForGaps(): void {
    const { state } = this;
    const me = state ? deviceOf(state, this.#key) : -1;
    const closedTerms = [...this.#closedTerms, ...this.#sealedTerms, ...(state?.host === me ? [state.term] : [])];
    this.#closedTerms = closedTerms;
    void this.amend((own) => withGaps(own, state?.rollCount ?? 0, me), { closedTerms, hasGaps: false });
  }

  #commit(branch: Branch, seal: string, dropped?: LogChange['dropped']): void {
    const previous = this.state;
    const state = branch.state!;
    this.#ledger.commit(branch, seal);
    if (state.lobbyAt === state.length && !this.#unstored) this.#ledger.trim();
    this.#events.changed({ lines: branch.lines, previous, dropped });
  }

  #storeBranch(change: Succession, seal: string, pause?: Promise<void>): Promise<unknown> {
    this.#pause = pause ?? this.#pause;
    const { from, lines, state } = change.branch;
    const own = (this.#own = this.#review?.(this.#own, change, this.#key, this.#parts.tools.games) ?? this.#own);
    return this.#write({
      batch: { from, lines, seal },
      notes: { own, sealedTerms: this.#sealedTerms, summary: summarise(state!, this.#key) },
    });
  }

  #write(change: Change): Promise<unknown> {
    if (this.#closed) return this.#writes;
    const write = (): Promise<void> => this.#parts.store.write(change);
    const written = (this.#pause?.then(write) ?? write()).then(
      () => (this.#unstored = false),
      (error) => this.#failed(error),
    );
    return (this.#writes = Promise.all([this.#writes, written]).then(() => {}));
  }

  /** Play goes on without storage, and says so once. */
  #failed(error: unknown): void {
    if (!(error instanceof StorageError)) throw error;
    if (!this.#unstored || error.fault === 'taken') this.#events.storageFailed(error.fault);
    this.#unstored = true;
  }

  /** Brings earlier games back from storage if `index` lies among them. False if they are lost. */
  async #recall(index: number): Promise<boolean> {
    if (index >= this.#ledger.offset) return true;
    await this.stored();
    const whole = await (await loadRest()).recalled(this.#ledger, this.#parts.tools, this.#parts.store);
    this.#ledger = whole ?? this.#ledger;
    return !!whole;
  }
}
