// What is wanted only once a game has ended or is saved. It loads after the lobby.
import type { TableState } from '../../src/log/state.ts';
import { countResult } from '../../src/store/results.ts';
import './ending.ts';
import './saved-copy.ts';

/** Also a game whose end this page has slept through. */
export function countResults({ games, table }: TableState, me: number): void {
  for (const { game, lobbyAt, finished, seats, scores, places } of games) {
    if (!finished) continue;
    countResult({
      ...{ id: `${table.slice(0, 12)} ${lobbyAt}`, game, time: Date.now() },
      seats: seats.map(({ name, device }, seat) => ({
        name,
        score: scores[seat],
        place: places[seat],
        here: device === me,
      })),
    });
  }
}
