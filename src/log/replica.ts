// This device's copy of the log. It alone touches the ledger and storage, and it makes one change at a time.
import type { Keyring } from '../fair/keyring.ts';
import { Queue } from '../util/queue.ts';
import { judge, type Evidence, type Offer, type Sealed, type Verdict } from './adoption.ts';
import type { Branch, Line, Tools } from './branch.ts';
import { sealDigest, type Tip } from './entry.ts';
import { Ledger } from './ledger.ts';
import { lastShared, pageFrom, probesOf, type Page, type Probe } from './pages.ts';
import { writeRecord } from './record-writer.ts';
import { hostKey, isOver, type TableState } from './state.ts';
import {
  StorageError,
  type Change,
  type Notes,
  type StorageFault,
  type Summary,
  type TableStore,
} from './table-store.ts';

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
  /** Without a change, only `votedTerm` is new. */
  changed(change?: LogChange): void;
  storageFailed(fault: StorageFault): void;
}

export interface ReplicaParts {
  table: string;
  tools: Tools;
  store: TableStore;
  keyring: Pick<Keyring, 'open' | 'sign'>;
}

const summarise = (state: TableState): Summary => ({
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
  #votedTerm = 0;
  #writes: Promise<unknown> = Promise.resolve();
  /** A write has failed, so storage holds only the start of the log. */
  #unstored = false;
  #closed = false;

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

  /** The highest term that this device has voted for or followed. */
  get votedTerm(): number {
    return this.#votedTerm;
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
        store.batches().catch((error) => (this.#failed(error), [])),
      ]);
      const { seed, key } = await keyring.open(table, notes.seed);
      this.#key = key;
      void this.note({ seed });
      identified(notes);
      const { ledger, whole } = await Ledger.restore(tools, batches);
      if (!whole || (batches.length && !notes.seed)) this.#events.storageFailed('corrupt');
      this.#ledger = ledger;
      this.#votedTerm = Math.max(notes.promise ?? 0, ledger.state?.term ?? 0);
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
      const { state, from, lines } = branch;
      if (this.#closed || !lines.length || hostKey(state!) !== this.#key || state!.term < this.#votedTerm) return;
      const [, seal] = await Promise.all([branch.checkSignatures(), this.#parts.keyring.sign(sealDigest(state!))]);
      await this.#storeBranch(branch, seal);
      if (this.#closed) return;
      this.#events.sealed({ from, entries: lines.map(({ entry }) => entry), seal });
      this.#commit(branch, seal);
    });
  }

  /** Checks another device's entries, and makes them the log at once if they hold. Storage follows. */
  adopt(offer: Offer): Promise<Verdict> {
    return this.#queue.run(async (): Promise<Verdict> => {
      if (!(await this.#recall(offer.from))) return { kind: 'ignored' };
      const me = { table: this.#parts.table, key: this.#key, votedTerm: this.#votedTerm };
      const verdict = await judge(this.#ledger, offer, me);
      if (verdict.kind !== 'adopted' || this.#closed) return verdict;
      const { branch, dropped, before } = verdict;
      void this.#storeBranch(branch, offer.seal);
      this.#commit(branch, offer.seal, dropped.length ? { lines: dropped, before } : undefined);
      return verdict;
    });
  }

  /** Binds this device to a term, once, and only for a log that is no shorter than its own. False if it may not. */
  vote(term: number, tip: Tip): Promise<boolean> {
    return this.#queue.run(async () => {
      const { state } = this;
      if (!state || term <= this.#votedTerm || (tip.term - state.term || tip.length - state.length) < 0) return false;
      this.#votedTerm = term;
      await this.note({ promise: term });
      this.#events.changed();
      return true;
    });
  }

  /** Brings earlier games back into memory if `index` lies among them. */
  async recall(index: number): Promise<void> {
    if (index < this.#ledger.offset) await this.#queue.run(() => this.#recall(index));
  }

  /** The stored entries after the last of these points that this log shares. */
  page(probes: Probe[]): Promise<Page | undefined> {
    return this.#queue.run(async () => {
      if (!this.state || !(await this.#recall(lastShared(this.#ledger, probes)))) return undefined;
      await this.stored();
      return pageFrom(this.#ledger, lastShared(this.#ledger, probes));
    });
  }

  /** The saved game, with the evidence if this device caught a foul. */
  record({ refused, rival }: Evidence = {}): Promise<string> {
    return this.#queue.run(async () => {
      if (!(await this.#recall(0))) throw new Error('The earlier games at this table are no longer stored');
      const entries = this.#ledger.lines(0, refused?.from).map(({ entry }) => entry);
      return writeRecord([...entries, ...(refused?.entries ?? [])], refused?.seal ?? this.seal!, rival);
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

  #commit(branch: Branch, seal: string, dropped?: LogChange['dropped']): void {
    const previous = this.state;
    const state = branch.state!;
    this.#ledger.commit(branch, seal);
    this.#votedTerm = Math.max(this.#votedTerm, state.term);
    if (state.lobbyAt === state.length && !this.#unstored) this.#ledger.trim();
    this.#events.changed({ lines: branch.lines, previous, dropped });
  }

  #storeBranch({ from, lines, state }: Branch, seal: string): Promise<unknown> {
    return this.#write({ batch: { from, lines, seal }, notes: { summary: summarise(state!) } });
  }

  #write(change: Change): Promise<unknown> {
    if (this.#closed) return this.#writes;
    const written = this.#parts.store
      .write(this.#unstored ? { notes: change.notes } : change)
      .catch((error) => this.#failed(error));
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
    const ledger = this.#ledger;
    if (index >= ledger.offset) return true;
    await this.stored();
    const { ledger: whole } = await Ledger.restore(
      this.#parts.tools,
      await this.#parts.store.batches().catch(() => []),
    );
    if (whole.headAt(ledger.offset) !== ledger.headAt(ledger.offset)) return false;
    const rest = await whole.branch(ledger.offset);
    for (const line of ledger.lines(ledger.offset)) await rest.add(line.entry, line);
    whole.commit(rest, ledger.seal!);
    this.#ledger = whole;
    return true;
  }
}
