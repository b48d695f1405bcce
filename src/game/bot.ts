// A game's bot and coach. Each game keeps one in `src/games/ID/bot.ts`, which only the bots' worker loads.
import type { Random } from '../util/random.ts';
import type { Move } from './game.ts';
import type { Findings } from './puzzle.ts';

/** All that a bot is told: the open table and its own cards. */
export interface BotView<Context extends object = object> {
  game: string;
  context: Context;
  seat: number;
  cards?: number[];
  level: number;
  /** For the review of a game with rounds: which one, from 0. */
  round?: number;
}

export interface BotTools {
  random: Random;
  /** The clock for a search's deadline. */
  now?(): number;
  /** Told of a review's progress, from 0 to 1. */
  progress?(share: number): void;
  /** A file that the build has worked out ahead, if it can be fetched. */
  loadTable?(name: string): Promise<ArrayBuffer | undefined>;
}

export interface Bot<
  Context extends object = object,
  Hint extends object = object,
  Review extends Findings = Findings,
> {
  move(view: BotView<Context>, tools: BotTools): Promise<Move>;
  hint?(view: BotView<Context>, tools: BotTools): Promise<Hint>;
  /** Judges the seat's decisions in a finished game or round. */
  review?(view: BotView<Context>, tools: BotTools): Promise<Review>;
}

/** By a hint. */
export const CHOICES_SHOWN = 3;
