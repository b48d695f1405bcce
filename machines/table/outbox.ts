// This device's requests. One is under way at a time, and is repeated until the log holds it or rules it out.
import { apply } from '../../src/log/apply.ts';
import type { Line } from '../../src/log/branch.ts';
import type { Body, Request, Unsigned } from '../../src/log/entry.ts';
import { panelAt, tryMove } from '../../src/log/rolls.ts';
import { hostKey, need, type TableState } from '../../src/log/state.ts';
import { Violation, type Reason } from '../../src/log/violation.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import type { Pending } from '../../src/log/table-store.ts';
import type { Core } from './core.ts';
import type { Duties } from './duties.ts';
import type { Host } from './host.ts';

/** Something that the player or a bot asked for. A move holds only for the point in the game that it answers. */
interface Wish {
  body: Body;
  game: string;
}

type UnderWay = Pending & { signed?: Request; sent?: number };

const MAX_WISHES = 16;
const WISHED = new Set<Body['type']>(['move', 'join', 'sit', 'remove', 'hint']);
const answersTurn = ({ type }: Body): boolean => type === 'move' || type === 'hint';

function bodyOf(entry: Unsigned): Body {
  const body: Record<string, unknown> = { ...entry };
  for (const field of ['at', 'by', 'sig', 'link']) delete body[field];
  // The first request's link is out, so a second one for the same roll is marked.
  return ('link' in entry && entry.link ? { ...body, again: true } : body) as Body;
}

export class Outbox {
  readonly #core: Core;
  readonly #duties: Duties;
  readonly #host: Host;
  #wishes: Wish[] = [];
  #pending?: UnderWay;

  constructor(core: Core, duties: Duties, host: Host) {
    [this.#core, this.#duties, this.#host] = [core, duties, host];
  }

  get asked(): Body[] {
    const entry = this.#pending?.entry;
    const open = entry && WISHED.has(entry.type) && !this.#hasLanded(this.#pending!);
    const wishes = this.#wishes.filter(({ body, game }) => !answersTurn(body) || game === this.#gameHead());
    return [...(open ? [entry] : []), ...wishes.map(({ body }) => body)];
  }

  resume(pending: Pending | undefined): void {
    this.#pending = pending;
  }

  wish(body: Body): void {
    const isRepeat = ['move', 'join', 'start'].includes(body.type) && this.asked.some(({ type }) => type === body.type);
    if (!isRepeat && this.#wishes.length < MAX_WISHES) this.#wishes.push({ body, game: this.#gameHead() });
  }

  /** After a change of host dropped these lines: this device's first move among them is made again. */
  lost(lines: Line[], before: TableState | undefined): void {
    const core = this.#core;
    const moves = lines.map(({ entry }) => entry).filter((entry) => entry.type === 'move');
    if (moves.length) core.notify({ kind: 'dropped-entries', count: moves.length });
    const join = lines.find(({ entry }) => entry.type === 'join' && entry.key === core.key)?.entry as
      Request | undefined;
    const own = join ?? (moves[0]?.by === core.me ? moves[0] : undefined);
    if (own && before) this.#wishes.unshift({ body: bodyOf(own), game: core.ledger.headAt(before.playedAt + 1) ?? '' });
  }

  /** For when the way to the host is new. */
  hurry(): void {
    if (this.#pending) this.#pending.sent = undefined;
  }

  async work(hosting: boolean): Promise<void> {
    const core = this.#core;
    const state = core.state!;
    this.#review(state);
    const pending = (this.#pending ??= await this.#prepare(state));
    if (!pending || (!hosting && pending.sent !== undefined && core.now - pending.sent < HEARTBEAT)) return;

    // A host's move is stored as part of the log, before anyone sees it.
    const toStore = !hosting && !pending.signed && pending.entry.type === 'move';
    const { entry, seen, game } = pending;
    const signing = pending.signed ?? core.sign(entry, seen);
    const earlier = core.store();
    const stored = toStore ? core.store({ notes: { pending: { entry, seen, game } } }) : earlier;
    // Only a roll gives something away by leaving, so only a roll waits for its own note.
    const [signed] = await Promise.all([signing, 'link' in entry ? stored : earlier]);
    Object.assign(pending, { signed, sent: core.now });
    if (hosting) await this.#host.append(signed);
    else core.mesh.send(hostKey(state), { t: 'request', entry: signed });
  }

  #gameHead(): string {
    const { state, ledger } = this.#core;
    return (state && ledger.headAt(state.playedAt + 1)) ?? '';
  }

  #objection(state: TableState, entry: Unsigned): Reason | undefined {
    try {
      apply(state, { ...entry, sig: '' } as Request, this.#core.services.games);
      return undefined;
    } catch (error) {
      if (error instanceof Violation) return error.reason;
      throw error;
    }
  }

  #hasLanded({ entry, seen }: Pending): boolean {
    const { ledger, state, me } = this.#core;
    if (me < 0 || state!.devices[me].last < entry.at) return false;
    if (entry.type === 'join' || entry.at < ledger.offset) return true;
    // This device's next entry need not be the request: it may have become host instead.
    const next = ledger.lines(entry.at).find((line) => 'by' in line.entry && line.entry.by === me);
    return ledger.headAt(entry.at) === seen && next?.entry.type === entry.type;
  }

  /** Only this device's own log ends a request. A host that says nothing, or says no, gets the same one again. */
  #review(state: TableState): void {
    const core = this.#core;
    if (!this.#pending) return;
    const { entry, seen, game } = this.#pending;
    const landed = this.#hasLanded(this.#pending);
    if (!landed && core.ledger.headAt(entry.at) === seen && !this.#objection(state, entry)) return;
    this.#pending = undefined;
    // Storage keeps the old request until a new one replaces it, so that a reload cannot shed the mark.
    if (!landed && WISHED.has(entry.type) && entry.type !== 'remove')
      this.#wishes.unshift({ body: bodyOf(entry), game });
  }

  async #prepare(state: TableState): Promise<UnderWay | undefined> {
    const core = this.#core;
    const place = (entry: Unsigned): Pending => ({ entry, seen: state.head, game: this.#gameHead() });
    const duty = await this.#duties.next(state, core.me);
    // A wish for the same automatic move comes first, because it carries the mark.
    if (duty && !(duty.type === 'move' && this.asked.some(({ type }) => type === 'move'))) {
      const entry = await this.#complete(state, duty);
      if (typeof entry !== 'string') return place(entry);
    }
    for (const wish of [...this.#wishes]) {
      const entry =
        answersTurn(wish.body) && wish.game !== this.#gameHead() ? 'stale' : await this.#complete(state, wish.body);
      if (entry === 'witness') continue;
      this.#wishes = this.#wishes.filter((other) => other !== wish);
      if (typeof entry !== 'string') return place(entry);
      if (entry !== 'repeated') core.notify({ kind: 'not-done', reason: entry });
    }
    return undefined;
  }

  /** Places a body at the end of the log, with this device's link if it rolls; or says why it cannot stand there. */
  async #complete(state: TableState, body: Body): Promise<Unsigned | Reason> {
    const { me } = this.#core;
    const entry = (
      body.type === 'join' ? { ...body, at: state.length } : { ...body, by: me, at: state.length }
    ) as Unsigned;
    if (entry.type === 'move' && this.#rolls(state, entry)) {
      const own = panelAt(state, entry.at)?.find(({ device }) => device === me);
      if (own) entry.link = await this.#core.linkAfter(own);
    }
    return this.#objection(state, entry) ?? entry;
  }

  #rolls(state: TableState, { seat, move }: Extract<Unsigned, { type: 'move' }>): boolean {
    try {
      return !!state.play && need(tryMove(state, seat, move))?.kind === 'dice';
    } catch (error) {
      if (error instanceof Violation) return false;
      throw error;
    }
  }
}
