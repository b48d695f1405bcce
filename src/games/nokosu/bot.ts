import type { Bot, BotTools } from '../../game/bot.ts';
import { seeded, type Random } from '../../util/random.ts';
import { advise, type Advice } from './advice.ts';
import type { NokosuContext } from './context.ts';
import { toDecision, toMove, type Decision } from './decision.ts';
import { search, type Limits } from './expert/search.ts';
import { seen } from './guess.ts';
import { review, type Review } from './review.ts';
import { cardsInHand, type Round } from './round.ts';
import { decidePlainly } from './strategies.ts';

const clock = (): number => performance.now();

/** `dealt` is the acting seat's dealt hand. */
export const hasChoice = (round: Round, dealt: readonly number[]): boolean =>
  new Set(seen(round, cardsInHand(round, round.turn, dealt)).moves()).size > 1;

export function decide(round: Round, dealt: readonly number[], level: number, random: Random, now = clock): Decision {
  if (level < 3 || !hasChoice(round, dealt)) return decidePlainly(round, dealt, level, random);
  const cards = cardsInHand(round, round.turn, dealt);
  return toDecision(search(round, cards, { random, now })[0].move, round, cards);
}

/** The coach guesses the same deals each time, so that a reload gets the same answer. */
const steady = ({ now = clock }: BotTools, patience = 1): Limits => ({
  random: seeded(1),
  now: () => now() / patience,
});

/** A slow phone may take so many times longer over a hint than over a bot's move, rather than give another answer. */
const HINT_PATIENCE = 8;

export const bot: Bot<NokosuContext, Advice, Review> = {
  move: async ({ context, cards, level }, { random, now }) => toMove(decide(context.round, cards!, level, random, now)),
  hint: async ({ context, cards }, tools) => advise(context.round, cards!, steady(tools, HINT_PATIENCE)),
  review: async ({ context, seat, round }, tools) =>
    review(context.played[round!], seat, steady(tools), tools.progress),
};
