// Wins and points over a run of games. Pure.

/** A player is known by name. `id` tells two of one name apart. */
export interface Entrant {
  name: string;
  id?: number | null;
}

export interface SeriesGame {
  players: Entrant[];
  /** Both are absent until the game is finished. */
  scores?: number[];
  places?: number[];
  /** The wins that take the series, if it has an end. */
  target?: number;
}

export interface Standing extends Entrant {
  wins: number;
  points: number;
  games: number;
}

export interface Series {
  /** The players of the last game given, in seat order, and then those who have left. */
  standings: Standing[];
  /** How many games are finished. */
  games: number;
  target?: number;
  /** An index into `standings`. A tie at the target is played on. */
  winner?: number;
}

function seat(standings: Standing[], players: Entrant[]): Standing[] {
  const rest = [...standings];
  const take = (matches: (standing: Standing) => boolean): Standing | undefined => {
    const index = rest.findIndex(matches);
    return index < 0 ? undefined : rest.splice(index, 1)[0];
  };
  const isBot = ({ id }: Entrant): boolean => id === null;
  const exact = players.map(({ name, id }) => take((known) => known.name === name && known.id === id));
  const seated = players.map((player, index) => ({
    ...{ wins: 0, points: 0, games: 0 },
    ...(exact[index] ?? take((known) => known.name === player.name && isBot(known) === isBot(player))),
    ...player,
  }));
  return [...seated, ...rest.filter(({ games }) => games)];
}

function withGame(series: Series, { players, scores, places, target }: SeriesGame): Series {
  const isFinished = !!scores && !!places;
  const standings = seat(series.standings, players).map((standing, index) =>
    isFinished && index < players.length
      ? {
          ...standing,
          wins: standing.wins + Number(players.length > 1 && places[index] === 1),
          points: standing.points + scores[index],
          games: standing.games + 1,
        }
      : standing,
  );
  const most = Math.max(...standings.map(({ wins }) => wins));
  const leaders = standings.flatMap(({ wins }, index) => (wins === most ? index : []));
  const winner = isFinished && target && most >= target && leaders.length === 1 ? leaders[0] : undefined;
  return { standings, games: series.games + Number(isFinished), target: target || undefined, winner };
}

const NO_GAMES: Series = { standings: [], games: 0 };

/** The latest series among these games, oldest first. The game after a series is won begins another. */
export const seriesOf = (games: SeriesGame[]): Series =>
  games.reduce((series, game) => withGame(series.winner === undefined ? series : NO_GAMES, game), NO_GAMES);
