// Entries in which a device speaks for itself: what it doubts, and the results that it has seen.
import type { EntryOf } from './entry.ts';
import { LIMITS } from './limits.ts';
import { markOf, type Mark } from './marks.ts';
import { seatOf, type TableState } from './state.ts';
import { countSignature, hasPlayed, unsignedGames } from './tally.ts';
import { demand } from './violation.ts';

export type Doubt = Omit<EntryOf<'note'>, 'at' | 'sig' | 'by'>;

export const isLogged = (state: TableState, by: number, { id, kind, game }: Doubt): boolean =>
  state.marks.some((mark) => mark.device === by && mark.id === id && mark.kind === kind && mark.game === game);

export const doubtAsMark = (state: TableState, by: number, { kind, game, against, id, reason }: Doubt): Mark =>
  markOf(state, { kind, game, against, id, reason, device: by });

const unseatedNotes = ({ marks, lobbyAt }: TableState): number =>
  marks.filter(({ id, seat, entry }) => id !== undefined && seat < 0 && entry >= lobbyAt).length;

export function note(state: TableState, entry: EntryOf<'note'>): TableState {
  const { by, at, game, against } = entry;
  demand(seatOf(state, by) >= 0 || hasPlayed(state, by), 'forbidden');
  demand(game <= state.games.length && against.every((device) => state.devices[device]?.since < at), 'forbidden');
  demand(!isLogged(state, by, entry), 'repeated');
  demand(seatOf(state, by) >= 0 || unseatedNotes(state) < LIMITS.unseatedNotes, 'chatter');
  return { ...state, marks: [...state.marks, doubtAsMark(state, by, entry)] };
}

/** Like any request it is signed over the whole log, and so over that game's scores and marks. */
export function result(state: TableState, { by, game, at }: EntryOf<'result'>): TableState {
  demand(unsignedGames(state, by).includes(game), 'forbidden');
  demand(game < state.games.length - 1 || !state.play || at > state.playedAt, 'stale');
  return countSignature(state, game, by);
}
