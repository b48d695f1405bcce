// Pairing players with no broker, and an evening of theirs.
import { expect } from '@playwright/test';
import { play, playOn } from './player.js';

export async function give(player, code) {
  await player.the('pair-input').fill(code);
  await player.the('pair-submit').click();
}

export const codeOf = (player) => player.the('pair-code').inputValue();

/** Both have their dialog open. */
export async function pairByText(seated, newcomer) {
  await give(newcomer, await codeOf(seated));
  await give(seated, await codeOf(newcomer));
}

/** Both have their dialog open, and a `camera`. Gives both codes. */
export async function pairByCamera(seated, newcomer) {
  await codeOf(seated);
  await expect(seated.the('no-address')).toBeHidden();
  const codes = [await codeOf(seated)];
  await newcomer.camera.lookAt(seated);
  codes.push(await codeOf(newcomer));
  await expect.poll(() => newcomer.page.evaluate(() => window.isFilming())).toBe(false);
  await seated.camera.lookAt(newcomer);
  for (const player of [seated, newcomer]) {
    await expect(player.the('panel')).toBeHidden();
    player.camera.lookAway();
  }
  return codes;
}

export async function addNearby(seated, newcomer, pair = pairByText) {
  await seated.the('pair').click();
  await newcomer.the('name').fill(newcomer.name);
  await newcomer.the('pair-join').click();
  const codes = await pair(seated, newcomer);
  await newcomer.the('join').click();
  return codes;
}

export async function nextGame(players, title, rounds) {
  const [host] = players;
  await host.the('to-lobby').click();
  await host.choose('Game', title);
  await host.start(rounds);
  await play(players, (screens) => screens.every(({ phase }) => !['over', 'lobby'].includes(phase)));
}

/** They play until the table waits for the host that has gone, agree on a bot for it, and play on. */
export async function playOnWithoutHost(players) {
  await play(players, (screens) => screens.every(({ controls }) => controls.includes('stand-in')));
  for (const player of players) await player.the('stand-in').click();
  await playOn(players);
}
