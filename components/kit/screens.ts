// The screens of the registry's games. Each loads when its game is chosen.
import { msg } from '@lit/localize';
import type { GameId } from '../../machines/games/registry.ts';
import type { GameScreen } from './board.ts';

interface Poster {
  title: string;
  blurb(): string;
  variant?(id: string): string;
  /** The lobby may shorten the game. */
  hasRounds?: boolean;
  hasHints?: boolean;
  hasGuide?: boolean;
  dice: [value: number, colour: string][];
  load(): Promise<{ screen: GameScreen }>;
}

export const POSTERS: Record<GameId, Poster> = {
  consulto: {
    title: 'Consulto',
    blurb: () => msg('Five dice, three rolls, thirteen boxes. For 1 to 8 players.'),
    variant: (id) =>
      ({ consulto: msg('Classic'), 'forced-joker': msg('Forced joker'), 'free-joker': msg('Free joker') })[id] ?? id,
    hasHints: true,
    dice: [
      [5, 'plain'],
      [3, 'plain'],
      [6, 'plain'],
    ],
    load: () => import('../games/consulto/screen.ts'),
  },
  nokosu: {
    title: 'Nokosu Dice',
    blurb: () => msg('Draft dice, take tricks. Your last die is your bid. For 3 to 5 players.'),
    hasRounds: true,
    hasGuide: true,
    dice: [
      [3, 'red'],
      [5, 'yellow'],
      [2, 'blue'],
    ],
    load: () => import('../games/nokosu/screen.ts'),
  },
};

export const poster = (game: string): Poster => POSTERS[game as GameId];

export const gameTitle = (game: string): string => (Object.hasOwn(POSTERS, game) ? poster(game).title : game);
