import type { NokosuSnapshot } from '../../../machines/games/nokosu.ts';
import type { PlayerView } from '../../../src/game/view.ts';
import type { Advice } from '../../../src/games/nokosu/advice.ts';
import type { NokosuMove } from '../../../src/games/nokosu/context.ts';
import type { Piece } from '../../../src/games/nokosu/piece.ts';

export interface NokosuView extends PlayerView<NokosuSnapshot, Advice> {
  sent?: NokosuMove;
  /** A finished trick stays on the table. */
  dwelling?: boolean;
  suggested?: Piece;
  /** The guide has yet to explain the black dice. */
  withoutBlack?: boolean;
  /** The guide says what is going on, so the board need not. */
  isExplained?: boolean;
}

/** The game rests in `place` until the first lead. The screen stays there for a moment, and a replay for its step. */
export const showsPlacing = ({ snapshot, showing, open }: NokosuView): boolean =>
  snapshot.matches('place') && (showing === 'interlude' || !!open);

/** Whether seats take turns: in the draft, and from then until the last trick. */
export const isPlaying = ({ snapshot }: NokosuView): boolean =>
  snapshot.matches('draft') || snapshot.matches('place') || snapshot.matches('trick');
