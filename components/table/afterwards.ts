// What is wanted only once a game has ended or is saved. It loads after the lobby.
import type { TableState } from '../../src/log/state.ts';
import { keepGame } from '../../src/store/practice.ts';
import { countResult } from '../../src/store/results.ts';
import { gameInfo } from '../games/screens.ts';
import './ending.ts';
import './saved-copy.ts';

/** Also a game whose end this page has slept through. */
export function countResults({ games, table, play, rules }: TableState, me: number): void {
  for (const { game, lobbyAt, finished, seats, scores, places } of games) {
    if (!finished) continue;
    const time = Date.now();
    const seat = countResult({
      ...{ id: `${table.slice(0, 12)} ${lobbyAt}`, game, time },
      seats: seats.map(({ name, device }, seat) => ({
        name,
        score: scores[seat],
        place: places[seat],
        here: device === me,
      })),
    });
    if (seat !== undefined && play && lobbyAt === games.at(-1)!.lobbyAt && gameInfo(game)?.hasHints)
      keepGame(game, { time, seat, context: play.context, rounds: rules!.roundsScored?.(play) ?? 0 });
  }
}
