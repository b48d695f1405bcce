import { expect, test } from './fixtures.js';
import { play } from './player.js';

/** The test id or tag of the focused element. */
const focusOf = ({ page }) =>
  page.evaluate(() => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element.dataset.testid ?? element.localName;
  });

async function tabTo(player, id) {
  for (let presses = 0; (await focusOf(player)) !== id; presses++) {
    expect(presses, `Tab reaches ${id}`).toBeLessThan(40);
    await player.page.keyboard.press('Tab');
  }
}

/** Starts a game against bots, and from then on makes every move with `keys`. */
async function byKeyboard(player, url, game, keys) {
  const { keyboard } = player.page;
  await player.page.goto(url);
  await player.the('name').waitFor();
  await tabTo(player, 'name');
  await keyboard.type(player.name);
  await tabTo(player, `bots-${game}`);
  await keyboard.press('Enter');
  await player.enabled('start').waitFor();
  await tabTo(player, 'start');
  await keyboard.press('Enter');
  await expect(player.the('status')).toHaveAttribute('data-my-turn');
  await keyboard.press('?');
  await expect(player.the('panel')).toContainText('Move through the');
  await keyboard.press('Escape');

  player.step = async (screen) => {
    expect(await focusOf(player), 'the focus is not lost').not.toBe('body');
    const isAsked = screen.controls.includes('next') || screen.controls.includes('confirm');
    for (const key of isAsked ? ['Enter'] : screen.myTurn ? keys(screen) : []) await keyboard.press(key);
    return isAsked || !!screen.myTurn;
  };
  await play([player]);
  await expect.poll(() => focusOf(player)).toBe('rematch');
  return player.the('announcer');
}

test('Consulto is finished by keyboard alone, and each roll and score is announced', async ({ person, server }) => {
  const player = await person();
  const keys = ({ rolled, controls }) =>
    !rolled ? ['r'] : controls.includes('roll') ? ['1', '5', 'R'] : ['ArrowDown', 'Enter'];
  const announcer = await byKeyboard(player, server.url, 'consulto', keys);
  await expect(announcer).toContainText(/Ada rolls|Pip rolls/);
  await expect(announcer).toContainText(/Ada keeps \d \d and now has.*Ada scores \d+ in/s);
});

test('Nokosu Dice is finished by keyboard alone, and each play, trick and score is announced', async ({
  person,
  server,
}) => {
  const player = await person();
  const announcer = await byKeyboard(player, server.url, 'nokosu', () => ['ArrowLeft', 'Enter']);
  await expect(announcer).toContainText(/plays \w+ \d.*takes the trick.*Points for the round/s);
});
