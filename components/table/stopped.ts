import type { TableView } from '../../machines/table/view.ts';
import { isPlaying } from '../../src/log/rulings.ts';

/** Any device can say that the table has gone on to a game which this page lacks, so that stops no game under way. */
export const isStopped = ({ state, ending, lacks }: TableView): boolean =>
  !!(ending || state?.foul || (lacks && !(state && isPlaying(state))));
