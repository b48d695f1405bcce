// The attributes of `<dicelink-table>`, read.
import { GAMES } from '../../machines/games/registry.ts';
import { readBroker, readIceServers, type Route } from '../../src/net/route.ts';
import { preferences } from '../../src/store/preferences.ts';
import { isBlank, letters, readCount, readWord, unquoted } from '../embeds/attributes.ts';
import { gameTitle } from '../games/screens.ts';

export type Attributes = Partial<Record<'game' | 'rules' | 'bots' | 'broker' | 'iceServers', string | null>>;

export interface Options {
  game?: string;
  variant?: string;
  bots?: number;
  route: Route;
}

/** The reader's own settings come before the page's, except in a post, where the writer's do. */
export function readOptions(
  given: Attributes,
  page: boolean,
): Options | { wrong: [attribute: string, example: string] } {
  const ids = Object.keys(GAMES);
  const game = ids.find((id) => [id, letters(gameTitle(id))].includes(letters(given.game ?? '')));
  if (!isBlank(given.game) && !game) return { wrong: ['game', ids[0]] };
  const games = (game ? [game] : ids).map((id) => GAMES[id]);
  const variant = readWord(
    given.rules ?? '',
    games.flatMap(({ variants }) => variants),
  );
  if (!isBlank(given.rules) && !variant) return { wrong: ['rules', games[0].variants.at(-1)!] };
  const bots =
    typeof given.bots !== 'string'
      ? undefined
      : isBlank(given.bots)
        ? 1
        : (readCount(given.bots, Math.max(...games.map(({ maxSeats }) => maxSeats)) - 1) ?? null);
  if (bots === null) return { wrong: ['bots', '2'] };
  const broker = isBlank(given.broker) ? undefined : (readBroker(unquoted(given.broker)) ?? null);
  if (broker === null) return { wrong: ['broker', 'https://peer.example.org/'] };
  const iceServers = isBlank(given.iceServers) ? undefined : (readIceServers(unquoted(given.iceServers)) ?? null);
  if (iceServers === null) return { wrong: ['ice-servers', '[{"urls":"stun:stun.example.org"}]'] };

  const own = preferences();
  const settings: Route = {
    broker: own.broker ? readBroker(own.broker) : undefined,
    iceServers: own.iceServers ? readIceServers(own.iceServers) : undefined,
  };
  const [first, second] = page ? [settings, { broker, iceServers }] : [{ broker, iceServers }, settings];
  return {
    game,
    variant,
    bots,
    route: { broker: first.broker ?? second.broker, iceServers: first.iceServers ?? second.iceServers },
  };
}
