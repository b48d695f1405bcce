// An altered device. It runs the real table machines, and beside them signs, seals, withholds, delays and replays
// whatever its keys allow.
import { Branch } from '../src/log/branch.ts';
import { due } from '../src/log/due.ts';
import { EMPTY_HEAD, nextHead, sealDigest, signRequest } from '../src/log/entry.ts';
import { isStandIn, leadsToRoll, rosterAt } from '../src/log/rolls.ts';
import { botView, deviceOf } from '../src/log/state.ts';
import { Violation } from '../src/log/violation.ts';
import { linesOf } from './memory-store.js';

export class Cheater {
  /** Each returns the message to pass on in its place, or nothing. They get it and the other device. */
  outgoing = new Set();
  incoming = new Set();
  /** The latest that it has received. */
  received = [];

  constructor(table, device) {
    Object.assign(this, { table, device, random: table.random });
    const through = (filters) => (message, other) =>
      [...filters].reduce((passed, filter) => passed && filter(passed, other), message);
    device.cheater = this;
    device.rewrite = through(this.outgoing);
    device.overhear = (message, other) => {
      if (message.t !== 'status' && this.received.push(message) > 200) this.received.shift();
      return through(this.incoming)(message, other);
    };
  }

  get view() {
    return this.device.session.view;
  }

  get lines() {
    return linesOf(this.device.store);
  }

  get vault() {
    return this.device.services.vault;
  }

  get others() {
    return this.table.devices.filter((other) => other !== this.device);
  }

  /** Past its own filters. */
  send(message, to = this.others) {
    for (const other of to) this.device.wires.get(other)?.(message);
  }

  /** Keeps a filter on for a while. */
  filter(filters, filter, lasting) {
    filters.add(filter);
    this.after(lasting, () => filters.delete(filter));
  }

  after(delay, task) {
    const { world, errors } = this.table;
    const run = async () => !this.hasRelented && !this.device.node.dead && (await task());
    world.at(world.now + delay, () => run().catch((error) => errors.push(error)));
  }

  relent() {
    this.hasRelented = true;
    this.outgoing.clear();
    this.incoming.clear();
    this.device.idle = false;
  }

  /** Its own log up to `length`, to be continued in any way. */
  async fork(length = this.lines.length) {
    const lines = this.lines.slice(0, length);
    const branch = new Branch(this.table.tools);
    for (const line of lines) await branch.add(line.entry, line);
    return new Forgery(this, branch, this.table.sealOn(branch.state.head));
  }
}

export class Forgery {
  entries = [];

  constructor(cheater, branch, seal) {
    Object.assign(this, { cheater, branch, from: branch.state.length, oldSeal: seal });
    this.me = deviceOf(branch.state, cheater.device.key);
    this.heads = [EMPTY_HEAD, ...branch.lines.map(({ head }) => head)];
  }

  get state() {
    return this.branch.state;
  }

  /** No entry so far breaks a rule. */
  get isSound() {
    return this.state.length === this.heads.length - 1;
  }

  sign(body) {
    const entry = { by: this.me, at: this.heads.length - 1, ...body };
    return signRequest(this.cheater.vault, entry, this.heads[entry.at]);
  }

  /** Adds an entry whether or not the rules allow it, unless `ifSound`. Says whether they do. */
  async push(entry, ifSound) {
    try {
      if (this.isSound) await this.branch.add(entry, {});
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      if (ifSound) return false;
    }
    this.entries.push(entry);
    this.heads.push(nextHead(this.heads.at(-1), entry));
    return this.isSound;
  }

  async add(body, ifSound) {
    return this.push(await this.sign(body), ifSound);
  }

  async commit() {
    return this.add({ type: 'commit', ...(await this.cheater.vault.commitChain()) }, true);
  }

  elect({ votes = [], without = [], term = this.state.term + 1 }, ifSound) {
    return this.add({ type: 'host', version: 2, term, votes, without, seal: this.oldSeal }, ifSound);
  }

  /** A move of its choice, if it is this device's turn. */
  async move(choose = (move) => move) {
    const { state, me, cheater } = this;
    const wanted = due(state);
    if (wanted?.kind !== 'move' || wanted.devices[0] !== me || (state.dealt && !wanted.automatic)) return undefined;
    const { seat } = wanted;
    const thought = wanted.automatic ?? (await cheater.table.think(botView(state, seat)));
    const body = { type: 'move', seat, move: choose(thought), ...(isStandIn(state, seat) && { bot: true }) };
    if (!leadsToRoll(state, seat, body.move)) return body;
    const own = rosterAt(state, state.length).witnesses?.find(({ device }) => device === me);
    return own && { ...body, link: await cheater.vault.link(own.salt, own.used) };
  }

  /** Finishes the open roll with every link that the cheaters hold or have overheard. */
  async links({ sig = null, ifSound } = {}) {
    const { roll } = this.state;
    if (!roll) return false;
    const others = roll.witnesses.filter(({ device }) => device !== roll.device);
    const links = await Promise.all(others.map((witness) => this.cheater.table.knownLink(this.state, witness)));
    return this.push({ type: 'links', links, sigs: links.map((link) => link && sig) }, ifSound);
  }

  /** Plays on for as long as it needs nobody else. */
  async play(moves) {
    for (let body; moves-- && this.isSound && (body = await this.move());) {
      if (!(await this.add(body, true))) return;
      if (this.state.roll && !(await this.links({ ifSound: true }))) return;
    }
  }

  get term() {
    return this.entries.findLast(({ type }) => type === 'host')?.term ?? this.state.term;
  }

  async sealed() {
    const tip = { term: this.term, length: this.heads.length - 1, head: this.heads.at(-1) };
    return { tip, from: this.from, entries: this.entries, seal: await this.cheater.vault.sign(sealDigest(tip)) };
  }

  /** Shows it to these devices, as a batch and as its log, and keeps its real log for the rest. */
  async publish(to = this.cheater.others, lasting = 6000) {
    if (!this.entries.length) return;
    const { cheater } = this;
    const { tip, ...batch } = await this.sealed();
    const claim = (message, other) =>
      !to.includes(other) || !['status', 'page', 'entries'].includes(message.t)
        ? message
        : message.t === 'status'
          ? { ...message, ...tip, host: cheater.device.key, choice: cheater.device.key, duty: 'hosts' }
          : message.t === 'page' && { t: 'page', ...batch, base: this.heads[this.from] };
    cheater.filter(cheater.outgoing, claim, lasting);
    cheater.send({ t: 'entries', ...batch }, to);
  }

  /** Makes it its own log, and starts again from there with no scruples. */
  async adopt() {
    if (!this.isSound || !this.entries.length) return this.publish();
    const { cheater, from, branch } = this;
    const { table, device } = cheater;
    const { seal } = await this.sealed();
    cheater.send({ t: 'entries', from, entries: this.entries, seal });
    table.kill(device, true);
    device.store.rows = [{ from: 0, lines: branch.lines, seal }];
    Object.assign(device.store.notes, { promise: 0, closedTerms: [], pending: undefined, own: undefined });
    table.noteSeal(branch.state.head, seal);
    table.boot(device);
  }
}
