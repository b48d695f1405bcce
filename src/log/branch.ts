// Checking entries. Hosting, following, resuming, replaying and verifying all come through here.
import type { Checker } from '../fair/checker.ts';
import type { Audit } from '../fair/deck.ts';
import type { Claim } from '../fair/signature.ts';
import { apply, finish } from './apply.ts';
import { transcript } from './deals.ts';
import { EMPTY_HEAD, nextHead, requestDigest, sealDigest, voteDigest, type Entry } from './entry.ts';
import type { Games } from '../game/game.ts';
import { controller, hostKey, seatOf, type TableState } from './state.ts';
import { Violation, demand, type Foul, type Reason } from './violation.ts';

export interface Tools {
  games: Games;
  checker: Checker;
  /** Called between entries; may return a promise to let the page paint. */
  breathe?(): Promise<void> | undefined;
}

/** A checked entry. */
export interface Line {
  entry: Entry;
  head: string;
  /** Kept so that a device need not audit a deal twice. */
  audit?: Audit;
}

export function blame(
  state: TableState | undefined,
  reason: Reason,
  device: number | null,
  entry = state?.length ?? 0,
): Foul {
  const seat = state && device !== null ? seatOf(state, device) : -1;
  return { reason, entry, device, seat: seat < 0 ? null : seat };
}

/** Names the entry's author, and for a move of its own the very seat. */
export function blameAuthor(state: TableState | undefined, reason: Reason, entry: Entry): Foul {
  const foul = blame(state, reason, 'by' in entry ? entry.by : entry.type === 'links' && state ? state.host : null);
  const ownMove = entry.type === 'move' && state?.seats[entry.seat] && controller(state, entry.seat) === entry.by;
  return ownMove ? { ...foul, seat: entry.seat } : foul;
}

const violation = (foul: Foul): Violation => Object.assign(new Violation(foul.reason), { foul });

/** Entries on top of a log, which count only once the branch is sealed and committed. */
export class Branch {
  state: TableState | undefined;
  readonly from: number;
  readonly lines: Line[] = [];
  readonly #tools: Tools;
  readonly #earlierHead: (length: number) => string | undefined;
  #claims: { claim: Claim; foul: Foul }[] = [];

  constructor(
    tools: Tools,
    state?: TableState,
    earlierHead: (length: number) => string | undefined = () => EMPTY_HEAD,
  ) {
    this.#tools = tools;
    this.state = state;
    this.from = state?.length ?? 0;
    this.#earlierHead = earlierHead;
  }

  headAt(length: number): string | undefined {
    return length > this.from ? this.lines[length - this.from - 1]?.head : this.#earlierHead(length);
  }

  /**
   * Adds an entry, or throws a `Violation`. Signatures wait for `checkSignatures`. Pass `known` for an entry that
   * this device made or has checked before.
   */
  async add(entry: Entry, known?: { audit?: Audit }): Promise<void> {
    const { checker, games } = this.#tools;
    const before = this.state;
    try {
      if (!known) this.#claim(before, entry);
      const applied = apply(before, entry, games);
      if (!known && 'points' in entry) demand(await checker.arePoints(entry.points), 'point');
      const opened = entry.type === 'key' ? transcript(applied) : undefined;
      const audit = opened && (known?.audit ?? (await checker.audit(opened)));
      const head = nextHead(before?.head ?? EMPTY_HEAD, entry);
      const rules = entry.type === 'start' ? await applied.game.loadRules() : undefined;
      this.state = finish(applied, head, { audit, rules });
      this.lines.push(audit ? { entry, head, audit } : { entry, head });
    } catch (error) {
      if (!(error instanceof Violation)) throw error;
      // A forged entry says nothing about the seat that it names, so forgery is reported first.
      await this.checkSignatures();
      throw violation(blameAuthor(before, error.reason, entry));
    }
    await this.#tools.breathe?.();
  }

  /** Checks all signatures added so far in one call, and with them the host's seal on the last entry. */
  async checkSignatures(seal?: string): Promise<void> {
    const { state } = this;
    const claims = this.#claims;
    this.#claims = [];
    if (seal && state)
      claims.push({
        claim: [hostKey(state), sealDigest(state), seal],
        foul: blame(state, 'seal', state.host, state.length - 1),
      });
    const forged = claims.length ? await this.#tools.checker.firstForged(claims.map(({ claim }) => claim)) : -1;
    if (forged >= 0) throw violation(claims[forged].foul);
  }

  #claim(state: TableState | undefined, entry: Entry): void {
    if (entry.type === 'links') return;
    const push = (reason: Reason, key: string | undefined, message: string, signature: string): void => {
      if (key) this.#claims.push({ claim: [key, message, signature], foul: blameAuthor(state, reason, entry) });
    };
    const key = 'key' in entry ? entry.key : state?.devices[entry.by]?.key;
    const seen = this.headAt(entry.at);
    // Where a key or head is unknown, `apply` refuses the entry.
    if (seen) push('signature', key, requestDigest(seen, entry), entry.sig);
    if (entry.type !== 'host' || !state || !key) return;
    push('seal', hostKey(state), sealDigest(state), entry.seal);
    for (const vote of entry.votes)
      push('votes', state.devices[vote.by]?.key, voteDigest(entry.term, key, state), vote.sig);
  }
}
