import type { NokosuSnapshot } from '../../../machines/games/nokosu.ts';
import type { PlayerView } from '../../../src/game/view.ts';
import type { NokosuMove } from '../../../src/games/nokosu/context.ts';

export interface NokosuView extends PlayerView<NokosuSnapshot> {
  sent?: NokosuMove;
}

/** The game rests in `place` until the first lead. The screen stays there for a moment, and a replay for its step. */
export const showsPlacing = ({ snapshot, showing, open }: NokosuView): boolean =>
  snapshot.matches('place') && (showing === 'interlude' || !!open);

/** Whether seats take turns: in the draft, and from then until the last trick. */
export const isPlaying = ({ snapshot }: NokosuView): boolean =>
  snapshot.matches('draft') || snapshot.matches('place') || snapshot.matches('trick');
