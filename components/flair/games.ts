// Each game's `flair.ts`.
import type { CSSResultGroup, TemplateResult } from 'lit';
import type { Snapshot } from '../../src/game/game.ts';
import { gameInfo } from '../games/screens.ts';

export type Cue = 'dice' | 'die' | 'card' | 'shuffle' | 'sweep' | 'score' | 'zero' | 'luck' | 'win' | 'turn';

export interface GameFlair<S extends Snapshot = Snapshot> {
  /** The sounds for all that lies between two positions of one game. */
  cues(before: S, after: S): Cue[];
  /** Every seat's total, step by step. */
  course(snapshot: S): number[][] | undefined;
  /** The game's picture on the home page: a row of its pieces. */
  poster(): TemplateResult[];
  posterStyles?: CSSResultGroup;
}

export const GAME_FLAIR = Object.fromEntries(
  Object.entries(import.meta.glob<GameFlair>('../games/*/flair.ts', { eager: true, import: 'flair' })).map(
    ([path, flair]) => [path.split('/')[2], flair],
  ),
);

export const flairOf = (game: string): GameFlair | undefined => gameInfo(game)?.flair ?? GAME_FLAIR[game];
