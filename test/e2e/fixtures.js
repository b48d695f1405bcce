import { test as base, expect } from '@playwright/test';
import { newPlayer } from './browser.js';
import { gather } from './player.js';
import { serve } from './server.js';

export { expect };

const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy'];
const OWN_HOSTS = /^(blob:|data:|(http|ws):\/\/(localhost|127\.0\.0\.1|lan\.test|10\.77\.0\.1):)/;

export const test = base.extend({
  /** Takes tasks to run when the test ends, last first. */
  afterwards: async ({ browserName: _ }, use) => {
    const tasks = [];
    await use((task) => tasks.unshift(task));
    for (const task of tasks) await task();
  },

  server: async ({ afterwards }, use) => {
    const server = await serve();
    afterwards(server.stop);
    await use(server);
  },

  /** Makes a player on a device of their own. No page may throw, or ask anything of an outside server. */
  person: async ({ browser, afterwards }, use) => {
    const players = [];
    await use(async ({ name = NAMES[players.length % NAMES.length], browser: own = browser, ...options } = {}) => {
      const player = await newPlayer(own, name, options);
      afterwards(() => player.page.context().close());
      players.push(player);
      return player;
    });
    expect(players.flatMap(({ errors }) => errors)).toEqual([]);
    expect(players.flatMap(({ requests }) => requests).filter((url) => !OWN_HOSTS.test(url))).toEqual([]);
  },

  /** Seats `count` players in a lobby. `options` may be a function of the seat. */
  lobby: async ({ server, person }, use) => {
    await use(async (game, count, options = {}) => {
      const players = [];
      while (players.length < count)
        players.push(await person(typeof options === 'function' ? options(players.length) : options));
      await gather(players, server.url, game);
      return players;
    });
  },
});
