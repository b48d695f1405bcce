// A new table, from the player's choice on the home page and the element's attributes.
import { GAMES } from '../../machines/games/registry.ts';
import type { Visit } from '../../machines/platform.ts';
import { choiceOf } from '../../src/game/game.ts';
import type { Body } from '../../src/log/entry.ts';
import { newSecret } from '../../src/net/invite.ts';
import { isServed } from '../../src/net/lan.ts';
import { botName } from '../table/bot-names.ts';
import type { Options } from './options.ts';

export interface NewTable {
  game: string;
  name: string;
  mode: 'friends' | 'bots' | 'pass' | 'screen';
}

export function newVisit({ game, name, mode }: NewTable, options: Options, slot: number): Visit {
  const { variants, seats } = GAMES[game];
  const asked = { friends: options.bots ?? 0, bots: options.bots || 1, pass: 0, screen: 0 }[mode];
  const bots = asked && Math.min(seats[1] - 1, Math.max(seats[0] - 1, asked));
  const variant = variants.find((each) => each === options.variant) ?? variants[0];
  const settings = { ...choiceOf(GAMES[game]), variant, rounds: 0, hints: bots > 0, timer: 0 };
  const server = isServed() && !options.route.broker ? location.origin : undefined;

  const names = [name];
  while (names.length <= bots) names.push(botName(names));
  const asks = names.slice(1).map((bot): Body => ({ type: 'bot', name: bot, level: 2 }));
  return {
    invite: { secret: newSecret(), ...options.route, server, slot },
    create: { name, settings, online: !bots && mode !== 'pass', ...(mode === 'screen' && { unseated: true }) },
    wish: mode === 'screen' ? { role: 'screen' } : undefined,
    asks,
    passing: mode === 'pass',
  };
}
