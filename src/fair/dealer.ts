// What a device does with its secrets to a deck. They derive from its seed, so a restart needs only that and the log.
import {
  cardPoints,
  contextOf,
  disputePairs,
  remainder,
  sharePairs,
  showPairs,
  shuffleStatement,
} from './deck-statements.ts';
import {
  knowsSecret,
  otherDealers,
  owedShares,
  type Deck,
  type Showing,
  type Step,
  type StepOf,
  type Task,
} from './deck.ts';
import { scalarOf, scalarText, times, type Prover } from './group.ts';
import { mac } from './keyring.ts';
import { proveLog, type LogProof } from './log-proof.ts';
import { genShuffle, genShuffleProof } from './shuffle.ts';
import { openPart, sharedPoint, splitSecret } from './split.ts';

export type Made = Exclude<Step, { type: 'show' }>;

/** `me` is this device. Each gives nothing where it takes a secret that a false part has kept from this device. */
export interface Dealer {
  makeStep(deck: Deck, me: number, task: Task): Promise<Made | undefined>;
  proveCards(deck: Deck, me: number, dealer: number, cards: Showing[]): Promise<LogProof | undefined>;
  /** The cards at these positions of one dealer's hands. */
  peek(deck: Deck, me: number, dealer: number, positions: number[]): Promise<number[] | undefined>;
  /** A dispute of the first false part among those that this device can open. */
  checkParts(deck: Deck, me: number): Promise<StepOf<'dispute'> | undefined>;
}

const PARTS_KEPT = 256;

export function createDealer(prover: Prover, seed: () => string): Dealer {
  const { group } = prover;
  const sound = new Set<string>();
  const derive = (salt: string): bigint => group.hashToScalars('deck_secret', mac(seed(), `deck secret ${salt}`), 1)[0];

  function partOf(deck: Deck, me: number, from: number, to: number): bigint | undefined {
    const secret = secretOf(deck, me, to);
    return secret === undefined ? undefined : openPart(group, deck, from, to, sharedPoint(group, deck, secret, from));
  }

  function secretOf(deck: Deck, me: number, dealer: number): bigint | undefined {
    if (dealer === me) return derive(deck.keys[me].salt);
    if (!knowsSecret(deck, me, dealer)) return undefined;
    const { parts } = deck.handovers[dealer];
    const all = otherDealers(deck, dealer).map((to) =>
      parts[to] ? scalarOf(parts[to]) : partOf(deck, me, dealer, to),
    );
    return all.every((part) => part !== undefined) ? all.reduce((total, part) => total + part) : undefined;
  }

  /** The parts are looked at again with each split that comes, so the sound ones are remembered. */
  function isSound(deck: Deck, me: number, from: number, to: number): boolean {
    const { keys, names, splits } = deck;
    const part = JSON.stringify([
      deck.number,
      deck.dealers,
      names[from],
      names[to],
      keys[from],
      keys[to],
      splits[from],
    ]);
    if (sound.size > PARTS_KEPT) sound.clear();
    if (!sound.has(part) && partOf(deck, me, from, to) !== undefined) sound.add(part);
    return sound.has(part);
  }

  function makeKey(deck: Deck, dealer: number): Made {
    const salt = prover.random(32);
    const secret = derive(salt);
    const step = { type: 'deck-key', dealer, salt, point: times(group, secret) } as const;
    return { ...step, proof: proveLog(prover, contextOf(deck, step), [[group.generator, step.point]], secret) };
  }

  function makeShuffle(deck: Deck, dealer: number): Made {
    const statement = shuffleStatement(group, deck, dealer);
    const { after, ...secrets } = genShuffle(prover, statement.before, statement.key);
    return { type: 'shuffle', dealer, ...after, proof: genShuffleProof(prover, { ...statement, after }, secrets) };
  }

  function makeShares(deck: Deck, dealer: number, secret: bigint): Made {
    const shares = owedShares(deck, dealer).map((position) => times(group, secret, deck.cipher!.alpha[position]));
    const step = { type: 'share', dealer, shares } as const;
    return { ...step, proof: proveLog(prover, contextOf(deck, step), sharePairs(group, deck, dealer, shares), secret) };
  }

  function makeDispute(deck: Deck, dealer: number, of: number, secret: bigint): StepOf<'dispute'> {
    const step = { type: 'dispute', dealer, of, shared: sharedPoint(group, deck, secret, of) } as const;
    const pairs = disputePairs(group, deck, dealer, of, step.shared);
    return { ...step, proof: proveLog(prover, contextOf(deck, step), pairs, secret) };
  }

  return {
    async makeStep(deck, me, task) {
      const { dealer } = task;
      if (task.type === 'deck-key') return makeKey(deck, dealer);
      if (task.type === 'shuffle') return makeShuffle(deck, dealer);
      const secret = secretOf(deck, me, dealer);
      if (secret === undefined) return undefined;
      if (task.type === 'split') return { type: 'split', dealer, ...splitSecret(prover, deck, dealer, secret) };
      if (!('of' in task)) return makeShares(deck, dealer, secret);
      const part = task.type === 'part' ? partOf(deck, me, task.of, dealer) : undefined;
      return part === undefined
        ? makeDispute(deck, dealer, task.of, secret)
        : { type: 'part', dealer, of: task.of, part: scalarText(group, part) };
    },

    async proveCards(deck, me, dealer, cards) {
      const secret = secretOf(deck, me, dealer);
      const context = contextOf(deck, { type: 'show', dealer });
      return secret === undefined
        ? undefined
        : proveLog(prover, context, showPairs(group, deck, dealer, cards), secret);
    },

    async peek(deck, me, dealer, positions) {
      const secret = secretOf(deck, me, dealer);
      if (secret === undefined) return undefined;
      const cards = cardPoints(group, deck.cards);
      return positions.map((position) => {
        const own = times(group, secret, deck.cipher!.alpha[position]);
        return cards.indexOf(remainder(group, deck, position, otherDealers(deck, dealer), own));
      });
    },

    async checkParts(deck, me) {
      for (const dealer of deck.dealers) {
        const secret = deck.keys[dealer] ? secretOf(deck, me, dealer) : undefined;
        if (secret === undefined) continue;
        const isFalse = (from: number): boolean => !!deck.splits[from] && !isSound(deck, me, from, dealer);
        const of = otherDealers(deck, dealer).find(isFalse);
        if (of !== undefined) return makeDispute(deck, dealer, of, secret);
      }
      return undefined;
    },
  };
}
