import { msg, str } from '@lit/localize';
import { GAMES } from '../../machines/games/registry.ts';
import type { NamedGame } from '../../src/log/violation.ts';

/** For a table or a saved game that needs a game which this page does not have. It blames nobody. */
export function lackingText({ game, version }: NamedGame): string {
  const own = GAMES[game];
  return own?.version
    ? msg(
        str`This needs version ${version} of ${own.title}, and this page has version ${own.version}. Reload the page that has the older one.`,
      )
    : msg(str`This page does not have the game “${game}”. Open this on the site that the game comes from.`);
}
