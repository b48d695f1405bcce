import { msg } from '@lit/localize';
import type { GameInfo } from '../../kit/board.ts';

export const info: GameInfo = {
  blurb: () => msg('Five dice, three rolls, thirteen boxes. For 1 to 8 players.'),
  variant: (id) =>
    ({ consulto: msg('Classic'), 'forced-joker': msg('Forced joker'), 'free-joker': msg('Free joker') })[id] ?? id,
  hasHints: true,
  hasPad: true,
};
