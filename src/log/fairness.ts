// How far one device can trust a game, from its log and its own notes.
import { FORMAT_VERSION } from './entry.ts';
import { presentGame, type Mark } from './marks.ts';
import type { OwnNotes } from './own-notes.ts';
import { isShared, type Roll, type TableState } from './state.ts';
import { doubtAsMark, isLogged } from './statements.ts';

export interface Fairness {
  level: 'fair' | 'partial' | 'marked' | 'local';
  /** Hints included. */
  marks: Mark[];
  /** The rolls that this device cannot vouch for. */
  unseen: Roll[];
  /** How many deals it cannot vouch for. */
  unshuffled: number;
  /** The game began in format 1, whose host was believed. */
  older: boolean;
}

export const isSerious = ({ kind }: Mark): boolean => kind !== 'hint';

export const marksOf = (state: TableState, game: number): Mark[] => state.marks.filter((mark) => mark.game === game);

/** Of the game on the table. `me` is -1 for a device that has never sat down. */
export function fairnessOf(
  state: TableState,
  me: number,
  { doubts, forgotten }: Pick<OwnNotes, 'doubts' | 'forgotten'>,
): Fairness {
  const game = presentGame(state);
  const tally = state.games[game];
  const unlogged = doubts.filter((doubt) => doubt.game === game && !isLogged(state, me, doubt));
  const marks = [...marksOf(state, game), ...unlogged.map((doubt) => doubtAsMark(state, me, doubt))];
  const unseen = state.rolls.filter(
    ({ number, witnesses }) => number < forgotten || !witnesses.some(({ device, link }) => device === me && link),
  );
  const unshuffled =
    tally?.seats.find(({ device }) => device === me)?.unshuffled ?? Number(!!tally && !!state.game.deck);
  const older = (tally ?? state).format < FORMAT_VERSION;
  let level: Fairness['level'] = 'fair';
  if (state.foul || marks.some(isSerious)) level = 'marked';
  else if (tally?.local ?? !isShared(state)) level = 'local';
  else if (older || unseen.length || unshuffled) level = 'partial';
  return { level, marks, unseen, unshuffled, older };
}
