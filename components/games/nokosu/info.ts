import { msg } from '@lit/localize';
import type { GameInfo } from '../../kit/board.ts';

export const info: GameInfo = {
  blurb: () => msg('Draft dice, take tricks. Your last die is your bid. For 3 to 5 players.'),
  hasRounds: true,
  hasHints: true,
  hasPad: true,
  hasGuide: true,
};
