// The series at a table.
import { seriesOf, type Entrant, type Series } from '../game/series.ts';
import type { TableState } from './state.ts';

const entrants = (seats: { name: string; device: number | null }[]): Entrant[] =>
  seats.map(({ name, device }) => ({ name, id: device }));

/** In a lobby it lists those who sit there, unless the last game has decided it. */
export function seriesAt({ games, seats, play, settings }: TableState): Series {
  const played = games.map(({ seats, finished, scores, places, target }) => ({
    players: entrants(seats),
    target,
    ...(finished && { scores, places }),
  }));
  const series = seriesOf(played);
  return play || series.winner !== undefined
    ? series
    : seriesOf([...played, { players: entrants(seats), target: settings.target }]);
}
