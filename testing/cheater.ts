// An altered device. It runs the real table machines, and beside them signs, seals, withholds, delays and replays
// whatever its keys allow.
import type { TableView } from '../machines/table/view.ts';
import type { Vault } from '../src/fair/vault.ts';
import type { Move } from '../src/game/game.ts';
import { Branch, type Line } from '../src/log/branch.ts';
import { due } from '../src/log/due.ts';
import {
  EMPTY_HEAD,
  nextHead,
  sealDigest,
  signRequest,
  type Body,
  type EntryOf,
  type Logged,
  type Request,
  type Tip,
  type Unsigned,
} from '../src/log/entry.ts';
import { isStandIn, leadsToRoll, rosterAt } from '../src/log/rolls.ts';
import { botView, deviceOf, type TableState } from '../src/log/state.ts';
import { Violation } from '../src/log/violation.ts';
import type { Message } from '../src/net/messages.ts';
import type { Random } from '../src/util/random.ts';
import type { Filter, SimDevice } from './device.ts';
import { linesOf } from './memory-store.ts';
import type { Simulation } from './table.ts';

export type Trick = (cheater: Cheater) => void | Promise<void>;
export type Vote = EntryOf<'host'>['votes'][number];
type MoveBody = Extract<Body, { type: 'move' }>;

/** What a cheater will sign: an entry that may lack any field, be of no known type, or be nothing at all. */
export type Forged = Partial<Logged> | { type: 'nothing'; at?: number; by?: number } | undefined;
/** A request with any entry in it, whether or not that fits. */
type ForgedMessage = { t: 'request' | 'plea' | 'roll'; entry: Logged };

export class Cheater {
  readonly table: Simulation;
  readonly device: SimDevice;
  readonly random: Random;
  declare hasRelented?: boolean;
  /** Each returns the message to pass on in its place, or nothing. They get it and the other device. */
  outgoing = new Set<Filter>();
  incoming = new Set<Filter>();
  /** The latest that it has received. */
  received: Message[] = [];

  constructor(table: Simulation, device: SimDevice) {
    [this.table, this.device, this.random] = [table, device, table.random];
    const through =
      (filters: Set<Filter>): Filter =>
      (message, other) =>
        [...filters].reduce<ReturnType<Filter>>((passed, filter) => passed && filter(passed, other), message);
    device.cheater = this;
    device.rewrite = through(this.outgoing);
    device.overhear = (message, other) => {
      if (message.t !== 'status' && this.received.push(message) > 200) this.received.shift();
      return through(this.incoming)(message, other);
    };
  }

  get view(): TableView {
    return this.device.session.view;
  }

  get lines(): Line[] {
    return linesOf(this.device.store);
  }

  get vault(): Vault {
    return this.device.services.vault;
  }

  get others(): SimDevice[] {
    return this.table.devices.filter((other) => other !== this.device);
  }

  /** Past its own filters. */
  send(message: Message | ForgedMessage, to = this.others): void {
    for (const other of to) this.device.wires.get(other)?.(message as Message);
  }

  /** Keeps a filter on for a while. */
  filter(filters: Set<Filter>, filter: Filter, lasting: number): void {
    filters.add(filter);
    this.after(lasting, () => filters.delete(filter));
  }

  after(delay: number, task: () => unknown): void {
    const { world, errors } = this.table;
    const run = async (): Promise<unknown> => !this.hasRelented && !this.device.node.dead && (await task());
    world.at(world.now + delay, () => run().catch((error) => errors.push(error)));
  }

  relent(): void {
    this.hasRelented = true;
    this.outgoing.clear();
    this.incoming.clear();
    this.device.idle = false;
  }

  /** Its own log up to `length`, to be continued in any way. */
  async fork(length = this.lines.length): Promise<Forgery> {
    const lines = this.lines.slice(0, length);
    const branch = new Branch(this.table.tools);
    for (const line of lines) await branch.add(line.entry, line);
    return new Forgery(this, branch, this.table.sealOn(branch.state!.head));
  }
}

export class Forgery {
  readonly cheater: Cheater;
  readonly branch: Branch;
  /** The length of the log that it continues, and the seal on that, if a host has made one. */
  readonly from: number;
  readonly oldSeal: string | undefined;
  readonly me: number;
  readonly heads: string[];
  entries: Logged[] = [];

  constructor(cheater: Cheater, branch: Branch, seal: string | undefined) {
    [this.cheater, this.branch, this.from, this.oldSeal] = [cheater, branch, branch.state!.length, seal];
    this.me = deviceOf(branch.state!, cheater.device.key);
    this.heads = [EMPTY_HEAD, ...branch.lines.map(({ head }) => head)];
  }

  get state(): TableState {
    return this.branch.state!;
  }

  /** No entry so far breaks a rule. */
  get isSound(): boolean {
    return this.state.length === this.heads.length - 1;
  }

  sign(body: Forged): Promise<Request> {
    const entry = { by: this.me, at: this.heads.length - 1, ...body } as Unsigned;
    return signRequest(this.cheater.vault, entry, this.heads[entry.at]);
  }

  /** Adds an entry whether or not the rules allow it, unless `ifSound`. Says whether they do. */
  async push(entry: Logged, ifSound?: boolean): Promise<boolean> {
    try {
      if (this.isSound) await this.branch.add(entry, {});
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      if (ifSound) return false;
    }
    this.entries.push(entry);
    this.heads.push(nextHead(this.heads.at(-1)!, entry));
    return this.isSound;
  }

  async add(body: Forged, ifSound?: boolean): Promise<boolean> {
    return this.push(await this.sign(body), ifSound);
  }

  async commit(): Promise<boolean> {
    return this.add({ type: 'commit', ...(await this.cheater.vault.commitChain()) }, true);
  }

  elect(
    { votes = [], without = [], term = this.state.term + 1 }: Partial<EntryOf<'host'>>,
    ifSound?: boolean,
  ): Promise<boolean> {
    return this.add({ type: 'host', version: 2, term, votes, without, seal: this.oldSeal }, ifSound);
  }

  /** A move of its choice, if it is this device's turn. */
  async move(choose = (move: Move): Move => move): Promise<MoveBody | undefined> {
    const { state, me, cheater } = this;
    const wanted = due(state);
    if (wanted?.kind !== 'move' || wanted.devices[0] !== me || (state.dealt && !wanted.automatic)) return undefined;
    const { seat } = wanted;
    const thought = wanted.automatic ?? (await cheater.table.think(botView(state, seat)));
    const body: MoveBody = { type: 'move', seat, move: choose(thought), ...(isStandIn(state, seat) && { bot: true }) };
    if (!leadsToRoll(state, seat, body.move)) return body;
    const own = rosterAt(state, state.length)!.witnesses?.find(({ device }) => device === me);
    return own && { ...body, link: await cheater.vault.link(own.salt, own.used) };
  }

  /** Finishes the open roll with every link that the cheaters hold or have overheard. */
  async links({ sig = null, ifSound }: { sig?: string | null; ifSound?: boolean } = {}): Promise<boolean> {
    const { roll } = this.state;
    if (!roll) return false;
    const others = roll.witnesses.filter(({ device }) => device !== roll.device);
    const links = await Promise.all(others.map((witness) => this.cheater.table.knownLink(this.state, witness)));
    return this.push({ type: 'links', links, sigs: links.map((link) => link && sig) }, ifSound);
  }

  /** Plays on for as long as it needs nobody else. */
  async play(moves: number): Promise<void> {
    for (let body: MoveBody | undefined; moves-- && this.isSound && (body = await this.move());) {
      if (!(await this.add(body, true))) return;
      if (this.state.roll && !(await this.links({ ifSound: true }))) return;
    }
  }

  get term(): number {
    return this.entries.findLast((entry) => entry.type === 'host')?.term ?? this.state.term;
  }

  async sealed(): Promise<{ tip: Tip; from: number; entries: Logged[]; seal: string }> {
    const tip = { term: this.term, length: this.heads.length - 1, head: this.heads.at(-1)! };
    return { tip, from: this.from, entries: this.entries, seal: await this.cheater.vault.sign(sealDigest(tip)) };
  }

  /** Shows it to these devices, as a batch and as its log, and keeps its real log for the rest. */
  async publish(to = this.cheater.others, lasting = 6000): Promise<void> {
    if (!this.entries.length) return;
    const { cheater } = this;
    const { tip, ...batch } = await this.sealed();
    const claim: Filter = (message, other) =>
      !to.includes(other) || !['status', 'page', 'entries'].includes(message.t)
        ? message
        : message.t === 'status'
          ? { ...message, ...tip, host: cheater.device.key, choice: cheater.device.key, duty: 'hosts' }
          : message.t === 'page' && { t: 'page', ...batch, base: this.heads[this.from] };
    cheater.filter(cheater.outgoing, claim, lasting);
    cheater.send({ t: 'entries', ...batch }, to);
  }

  /** Makes it its own log, and starts again from there with no scruples. */
  async adopt(): Promise<void> {
    if (!this.isSound || !this.entries.length) return this.publish();
    const { cheater, from, branch } = this;
    const { table, device } = cheater;
    const { seal } = await this.sealed();
    cheater.send({ t: 'entries', from, entries: this.entries, seal });
    table.kill(device, true);
    device.store.rows = [{ from: 0, lines: branch.lines, seal }];
    Object.assign(device.store.notes, { promise: 0, closedTerms: [], pending: undefined, own: undefined });
    table.noteSeal(branch.state!.head, seal);
    table.boot(device);
  }
}
