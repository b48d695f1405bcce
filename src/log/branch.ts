// Checking entries. Hosting, following, resuming, replaying and verifying all come through here.
import * as v from 'valibot';
import type { Checker } from '../fair/checker.ts';
import type { Claim } from '../fair/signature.ts';
import type { Audit } from '../fair/v1/deck.ts';
import type { Games } from '../game/game.ts';
import { once } from '../util/once.ts';
import { apply, finish } from './apply.ts';
import type { CardFindings } from './cards/rules.ts';
import {
  EMPTY_HEAD,
  EntrySchema,
  FORMAT_VERSION,
  nextHead,
  requestDigest,
  sealDigest,
  voteDigest,
  witnessDigest,
  type Entry,
  type Logged,
} from './entry.ts';
import { hostKey, isShared, othersOf, type Roll, type TableState } from './state.ts';
import type { OldEntry } from './v1/entry.ts';
import { Violation, demand, type Reason } from './violation.ts';

export interface Tools {
  games: Games;
  checker: Checker;
  /** Called between entries; may return a promise to let the page paint. */
  breathe?(): Promise<void> | undefined;
  /** Hears how many of the proofs in hand have been checked. */
  progress?(done: number, all: number): void;
  /** Resolves in a later task than this one, and than any earlier call's. */
  yieldTask?(): Promise<void>;
}

/** A checked entry. */
export interface Line {
  entry: Logged;
  head: string;
  /** Kept so that a device need not audit a deal of format 1 twice. */
  audit?: Audit;
  /** What it lets devices give away of a deck. */
  exposures?: string[];
}

/** One host's time in office. Its seals cover the entries from index `from` on. */
export interface Office {
  term: number;
  device: number;
  key: string;
  from: number;
}

export const loadOldFormat = once(() => import('./v1/format.ts'));

export const loadMoveRules = once(() => import('./move-rules.ts'));
export const loadCardRules = once(() => import('./cards/rules.ts'));

/** Loads what the table needs from here on. In a lobby, the rules for cards are needed once a deck can be shuffled. */
async function withRules(applied: TableState, { type }: Logged): Promise<TableState> {
  const state = type === 'start' ? { ...applied, moveRules: await loadMoveRules() } : applied;
  const { game, seats, cardRules } = state;
  const wantsCards = game.deck && (type === 'start' || (isShared(state) && seats.length >= game.seats[0]));
  return wantsCards && !cardRules ? { ...state, cardRules: await loadCardRules() } : state;
}

/** A table of format 1 moves on with the first entry that names a later version. */
function isOld(state: TableState | undefined, entry: object): boolean {
  const { version } = entry as { version?: unknown };
  return state ? state.format < FORMAT_VERSION && version === undefined : version === 1;
}

const officeOf = (state: TableState, from: number): Office => ({
  term: state.term,
  device: state.host,
  key: hostKey(state),
  from,
});

/** Entries on top of a log, which count only once the branch is sealed and committed. */
export class Branch {
  state: TableState | undefined;
  readonly from: number;
  readonly lines: Line[] = [];
  /** Who hosted at its start, and who took over in it. */
  readonly offices: Office[] = [];
  /** The rolls that it finishes, each with its game. */
  readonly rolls: [Roll, game: number][] = [];
  readonly #tools: Tools;
  readonly #earlierHead: (length: number) => string | undefined;
  readonly #claims: { claim: Claim; reason: Reason; entry: number }[] = [];
  readonly #proofs: { claim: NonNullable<CardFindings['claim']>; entry: number }[] = [];

  constructor(
    tools: Tools,
    state?: TableState,
    earlierHead: (length: number) => string | undefined = () => EMPTY_HEAD,
  ) {
    this.#tools = tools;
    this.state = state;
    this.from = state?.length ?? 0;
    this.#earlierHead = earlierHead;
    if (state) this.offices.push(officeOf(state, this.from));
  }

  headAt(length: number): string | undefined {
    return length > this.from ? this.lines[length - this.from - 1]?.head : this.#earlierHead(length);
  }

  /**
   * Adds an entry of any shape, or throws a `Violation` that says where. Signatures and proofs wait for
   * `checkSignatures`. Pass `known` for an entry that this device made or has checked before.
   */
  async add(given: object, known?: { audit?: Audit }): Promise<void> {
    const { games } = this.#tools;
    const before = this.state;
    const old = isOld(before, given) ? await loadOldFormat() : undefined;
    try {
      demand(v.is(old?.schema ?? EntrySchema, given), 'malformed');
      const entry = given as Logged;
      const request = !known || 'link' in entry ? this.#requestOf(entry) : undefined;
      if (!known) this.#claim(before, entry, request);
      const applied = await withRules(
        old ? old.apply(before, entry as OldEntry, games) : apply(before, entry as Entry, games),
        entry,
      );
      const { audit, turned } = applied.cardRules
        ? await this.#examineCards(applied, entry, known)
        : ({} as CardFindings);
      const rules = entry.type === 'start' ? await applied.game.loadRules() : undefined;
      const head = nextHead(before?.head ?? EMPTY_HEAD, entry);
      const findings = { head, audit, turned, rules, witnesses: old?.witnesses };
      const state = finish(applied, entry, entry.type === 'move' ? { ...findings, request } : findings);
      this.state = state;
      const exposures = state.cardRules?.newExposures(before!, state);
      this.lines.push({ entry, head, ...(audit && { audit }), ...(exposures?.length && { exposures }) });
      if (entry.type === 'host' || entry.type === 'open') this.offices.push(officeOf(state, state.length - 1));
      if (entry.type === 'links') this.rolls.push([state.rolls.at(-1)!, state.games.length - 1]);
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      // A forged entry says nothing about the seat that it names, so forgery is reported first.
      await this.checkSignatures();
      throw new Violation(error.reason, error.entry < 0 ? (before?.length ?? 0) : error.entry, error.lacks);
    }
    await this.#tools.breathe?.();
  }

  /** Checks all signatures added so far in one call, with the host's seal on the last entry, and then the proofs. */
  async checkSignatures(seal?: string): Promise<void> {
    const { state } = this;
    const [claims, proofs] = [this.#claims.splice(0), this.#proofs.splice(0)];
    if (seal && state)
      claims.push({ claim: [hostKey(state), sealDigest(state), seal], reason: 'seal', entry: state.length - 1 });
    const { checker, progress } = this.#tools;
    // One card's proof is quick, and another worker checks it, so it need not wait for the signatures.
    const card = proofs[0]?.claim[1].type === 'show' ? checker.checkStep(...proofs[0].claim) : undefined;
    card?.catch(() => {});
    const forged = claims.length ? await checker.firstForged(claims.map(({ claim }) => claim)) : -1;
    if (forged >= 0) throw new Violation(claims[forged].reason, claims[forged].entry);
    for (const [index, { claim, entry }] of proofs.entries()) {
      const fault = await ((!index && card) || checker.checkStep(...claim));
      if (fault) throw new Violation(fault, entry);
      progress?.(index + 1, proofs.length);
    }
  }

  async #examineCards(applied: TableState, entry: Logged, known?: CardFindings): Promise<CardFindings> {
    const { checker } = this.#tools;
    const { claim, audit, toTurn } = await applied.cardRules!.examine([this.state!, applied], entry, checker, known);
    if (claim && !known) this.#proofs.push({ claim, entry: applied.length });
    if (!toTurn?.length) return { audit };
    await this.checkSignatures();
    return { turned: await checker.turnUp(applied.deck!, toTurn) };
  }

  #requestOf(entry: Logged): string | undefined {
    const seen = entry.type === 'links' ? undefined : this.headAt(entry.at);
    return seen && requestDigest(seen, entry);
  }

  /** Where a key or head is unknown, `apply` refuses the entry. */
  #claim(state: TableState | undefined, entry: Logged, request: string | undefined): void {
    const push = (reason: Reason, key: string | undefined, message: string, signature: string): void => {
      if (key) this.#claims.push({ claim: [key, message, signature], reason, entry: state?.length ?? 0 });
    };
    if (entry.type === 'links') {
      const others = state?.roll ? othersOf(state.roll) : [];
      for (const [index, { device }] of others.entries()) {
        const [link, sig] = [entry.links[index], 'sigs' in entry && entry.sigs[index]];
        if (link && sig) push('signature', state!.devices[device].key, witnessDigest(state!.roll!.request, link), sig);
      }
      return;
    }
    const key = 'key' in entry ? entry.key : state?.devices[entry.by]?.key;
    if (request) push('signature', key, request, entry.sig);
    if (entry.type !== 'host' || !state || !key) return;
    push('seal', hostKey(state), sealDigest(state), entry.seal);
    for (const vote of entry.votes)
      push('votes', state.devices[vote.by]?.key, voteDigest(entry.term, key, state), vote.sig);
  }
}
