// What the parts of a session share: its tools, its log, and the one queue on which the log changes.
import type { Vault } from '../../src/fair/vault.ts';
import type { Draft, Tools } from '../../src/log/branch.ts';
import { requestDigest, type Request, type Unsigned } from '../../src/log/entry.ts';
import type { Games, Move } from '../../src/game/game.ts';
import { Ledger } from '../../src/log/ledger.ts';
import { deviceOf, hasLinks, isOver, seatOf, type Chain, type TableState } from '../../src/log/state.ts';
import type { Mesh } from '../../src/net/mesh.ts';
import type { Clock, Network } from '../../src/net/network.ts';
import { StorageError, type Change, type Shelf, type Summary } from '../../src/log/table-store.ts';
import type { Ending, Notice } from './view.ts';

/** All that a bot is told: the open table and its own cards. */
export interface BotView {
  game: string;
  context: unknown;
  seat: number;
  cards?: number[];
  level: number;
}

export interface Services {
  games: Games;
  vault: Vault;
  network: Network;
  shelf: Shelf;
  clock: Clock;
  think(view: BotView): Promise<Move>;
  /** Milliseconds before a bot moves. */
  pace(state: TableState): number;
  breathe?: Tools['breathe'];
  /** Hears of each move as it enters this device's log, but not of those from before it came. */
  onMove?(seat: number, move: Move): void;
}

const NOTICES_KEPT = 20;

const summarise = (state: TableState): Summary => ({
  game: state.game.id,
  names: state.seats.map(({ name }) => name),
  phase: !state.play ? 'lobby' : isOver(state) || state.foul ? 'over' : 'playing',
});

export class Core {
  readonly services: Services;
  readonly tools: Tools;
  ledger: Ledger;
  mesh!: Mesh;
  key = '';
  promise = 0;
  notices: Notice[] = [];
  ending?: Ending;
  /** When the page last started or woke. */
  awakeSince: number;
  /** A write has failed, so storage holds only the start of the log. */
  #unstored = false;
  #queue: Promise<unknown> = Promise.resolve();
  #writes: Promise<unknown> = Promise.resolve();
  #settleQueued = false;
  #nextLink?: { tip: string; link: Promise<string> };
  readonly #hooks: { settle(): Promise<void>; stop(ending: Ending): void };

  constructor(services: Services, hooks: { settle(): Promise<void>; stop(ending: Ending): void }) {
    this.services = services;
    this.#hooks = hooks;
    this.tools = { games: services.games, checker: services.vault, breathe: services.breathe };
    this.ledger = new Ledger(this.tools);
    this.awakeSince = this.now;
  }

  get now(): number {
    return this.services.clock.now();
  }

  get state(): TableState | undefined {
    return this.ledger.state;
  }

  get me(): number {
    return this.state ? deviceOf(this.state, this.key) : -1;
  }

  seatOfKey(key: string): number {
    return this.state ? seatOf(this.state, deviceOf(this.state, key)) : -1;
  }

  /** Runs tasks one after another, and lets the session settle after them. */
  run(task: () => unknown): void {
    this.#enqueue(async () => {
      await task();
      this.poke();
    });
  }

  /** Has the session look again at what it should do. */
  poke(): void {
    if (this.#settleQueued) return;
    this.#settleQueued = true;
    this.#enqueue(() => {
      this.#settleQueued = false;
      return this.#hooks.settle();
    });
  }

  #enqueue(task: () => unknown): void {
    this.#queue = this.#queue.then(async () => {
      try {
        if (!this.ending) await task();
      } catch (error) {
        this.stop({ kind: 'crashed', message: String(error) });
      }
    });
  }

  stop(ending: Ending): void {
    this.#hooks.stop(ending);
  }

  notify(notice: Notice): void {
    this.notices = [...this.notices.slice(1 - NOTICES_KEPT), notice];
  }

  async sign(entry: Unsigned, seen: string): Promise<Request> {
    return { ...entry, sig: await this.services.vault.sign(requestDigest(seen, entry)) } as Request;
  }

  linkAfter({ salt, tip, used }: Chain): Promise<string> {
    if (this.#nextLink?.tip !== tip) this.#nextLink = { tip, link: this.services.vault.link(salt, used) };
    return this.#nextLink.link;
  }

  /** Has this device's next link at hand, so that a roll does not wait for the worker. */
  prepareLink(): void {
    const device = this.state?.devices[this.me];
    if (device && hasLinks(device)) this.linkAfter(device.chain!).catch(() => {});
  }

  /** Play goes on without storage, and says so once. */
  storageFailed(error: unknown): void {
    if (!(error instanceof StorageError)) throw error;
    if (error.fault === 'taken' || error.fault === 'newer') return this.stop({ kind: error.fault });
    if (!this.#unstored) this.notify({ kind: 'storage', fault: error.fault });
    this.#unstored = true;
  }

  /** Resolves once this change and all before it are stored. Nothing that depends on it may leave the device sooner. */
  store(change?: Change): Promise<unknown> {
    if (!change) return this.#writes;
    const written = this.services.shelf
      .write(this.#unstored ? { notes: change.notes } : change)
      .catch((error) => this.storageFailed(error));
    return (this.#writes = Promise.all([this.#writes, written]).then(() => {}));
  }

  /** Makes a draft the log at once. The promise is that of storing it. */
  commit(draft: Draft, seal: string): Promise<unknown> {
    const state = draft.state!;
    const oldHost = this.state?.host;
    this.ledger.commit(draft, seal);
    this.promise = Math.max(this.promise, state.term);
    if (oldHost !== undefined && oldHost !== state.host)
      this.notify({ kind: 'new-host', seat: seatOf(state, state.host) });
    if (oldHost !== undefined)
      for (const { entry } of draft.lines) if (entry.type === 'move') this.services.onMove?.(entry.seat, entry.move);
    if (state.lobbyAt === state.length && !this.#unstored) this.ledger.trim();
    return this.store({
      batch: { from: draft.from, lines: draft.lines, seal },
      notes: { summary: summarise(state) },
    });
  }

  /** Brings earlier games back from storage if `index` lies among them. False if they are lost. */
  async recall(index: number): Promise<boolean> {
    const { ledger } = this;
    if (index >= ledger.offset) return true;
    await this.store();
    const { ledger: whole } = await Ledger.restore(this.tools, await this.services.shelf.batches().catch(() => []));
    if (whole.headAt(ledger.offset) !== ledger.headAt(ledger.offset)) return false;
    const rest = await whole.draft(ledger.offset);
    for (const line of ledger.lines(ledger.offset)) await rest.add(line.entry, line);
    whole.commit(rest, ledger.seal!);
    this.ledger = whole;
    return true;
  }
}
