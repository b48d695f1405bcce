// The attributes of `<dicelink-table>`, read.
import { GAMES } from '../../machines/games/registry.ts';
import { readBrokers, readIceServers, type Routes } from '../../src/net/route.ts';
import { preferences } from '../../src/store/preferences.ts';
import { isBlank, letters, readCount, readWord, unquoted } from '../embeds/attributes.ts';

export type Attributes = Partial<Record<'game' | 'rules' | 'bots' | 'broker' | 'iceServers', string | null>>;

export interface Options {
  game?: string;
  variant?: string;
  bots?: number;
  route: Routes;
}

/** The reader's own settings come before the page's, except in a post, where the writer's do. */
export function readOptions(
  given: Attributes,
  page: boolean,
): Options | { wrong: [attribute: string, example: string] } {
  const ids = Object.keys(GAMES);
  const game = ids.find((id) => [id, GAMES[id].title].map(letters).includes(letters(given.game ?? '')));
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
        : (readCount(given.bots, Math.max(...games.map(({ seats }) => seats[1])) - 1) ?? null);
  if (bots === null) return { wrong: ['bots', '2'] };
  const brokers = isBlank(given.broker) ? {} : readBrokers(unquoted(given.broker));
  if (!brokers) return { wrong: ['broker', 'https://peer.example.org/'] };
  const iceServers = isBlank(given.iceServers) ? undefined : (readIceServers(unquoted(given.iceServers)) ?? null);
  if (iceServers === null) return { wrong: ['ice-servers', '[{"urls":"stun:stun.example.org"}]'] };

  const own = preferences();
  const settings: Routes = {
    ...readBrokers(own.broker),
    iceServers: own.iceServers ? readIceServers(own.iceServers) : undefined,
  };
  const [first, second] = page ? [settings, { ...brokers, iceServers }] : [{ ...brokers, iceServers }, settings];
  const { broker, spares } = first.broker ? first : second;
  return { game, variant, bots, route: { broker, spares, iceServers: first.iceServers ?? second.iceServers } };
}
