// Layout, motion and sound.
import { NAMES, crowdedTour, inEveryShape } from './crowd.js';
import { tappable } from './faults.js';
import { expect, test } from './fixtures.js';
import { layoutFaults } from './layout.js';
import { play, playUntilRoll, playUntilTurn } from './player.js';

test('with the most seats and the longest names, nothing is clipped, overlapped or covered at any size', async ({
  person,
  server,
}) => {
  const [player, others] = [await person({ name: NAMES[0] }), await person({ name: NAMES[1], init: tappable() })];
  const faults = [];
  await crowdedTour(server.url, [player, others], (phase, fits) =>
    inEveryShape(player, async (language, { width }) => {
      faults.push(
        ...(await layoutFaults(player, { fits })).map((fault) => `${phase}, ${language}, ${width}: ${fault}`),
      );
    }),
  );
  expect(faults).toEqual([]);
});

test('at 360 × 640 each of ten cards is 56 px wide and shows 32 px, and a table on its side fits 568 × 320', async ({
  lobby,
}) => {
  const [player] = await lobby('nokosu', 1);
  await player.addBots(3);
  await player.start();
  await playUntilTurn([player], player, 'draft');
  const cards = await player.page
    .locator('.fan > span')
    .evaluateAll((all) => all.map((card) => [card.offsetLeft, card.offsetWidth]));
  expect(cards).toHaveLength(10);
  expect(Math.min(...cards.map(([, width]) => width))).toBeGreaterThanOrEqual(56);
  expect(Math.min(...cards.slice(1).map(([left], index) => left - cards[index][0]))).toBeGreaterThanOrEqual(32);

  const [five] = await lobby('nokosu', 1, { viewport: { width: 568, height: 320 } });
  await five.addBots(4);
  await five.start();
  await playUntilTurn([five], five, 'trick');
  expect(await layoutFaults(five, { fits: true })).toEqual([]);
});

/** An init script: notes every property that is animated, and every sound. */
function watchEffects() {
  const effects = (window.effects = { properties: new Set(), contexts: 0, sounds: 0 });
  const roots = [];
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    return roots[roots.push(attachShadow.call(this, options)) - 1];
  };
  const ignored = ['offset', 'computedOffset', 'easing', 'composite'];
  setInterval(() => {
    for (const frame of roots.flatMap((root) => root.getAnimations()).flatMap(({ effect }) => effect.getKeyframes()))
      for (const property of Object.keys(frame)) if (!ignored.includes(property)) effects.properties.add(property);
  }, 50);
  window.AudioContext = class extends AudioContext {
    count = effects.contexts++;
  };
  const { stop } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.stop = function (when) {
    effects.sounds++;
    stop.call(this, when);
  };
}

const effectsOn = ({ page }) =>
  page.evaluate(() => ({ ...window.effects, properties: [...window.effects.properties].sort() }));

for (const [game, bots] of Object.entries({ consulto: 0, nokosu: 2 }))
  test(`${game} moves by transform and opacity alone, and sounds from one context until it is muted`, async ({
    lobby,
  }) => {
    const options = { init: watchEffects, reducedMotion: 'no-preference', preferences: { hurry: true } };
    const [player] = await lobby(game, 1, options);
    await player.addBots(bots);
    await player.start(bots && 1);
    await play([player], async () => (await effectsOn(player)).sounds > 20);
    await player.the('mute').click();
    const { sounds } = await effectsOn(player);
    await play([player]);
    await player.the('rematch').waitFor();
    await expect(player.page.locator('dicelink-confetti i').first()).toBeVisible();
    await expect.poll(() => effectsOn(player)).toEqual({ properties: ['opacity', 'transform'], contexts: 1, sounds });

    await player.page.reload();
    await expect(player.the('mute')).toHaveAccessibleName('Turn the sound on');
    await player.page.emulateMedia({ reducedMotion: 'reduce' });
    await expect
      .poll(() => player.page.locator('*').evaluateAll((all) => all.flatMap((each) => each.getAnimations()).length))
      .toBe(0);
  });

/** Whether the control's board looks different in the frame after a tap. */
const isAnswered = (control) =>
  control.first().evaluate(async (element) => {
    const root = element.getRootNode();
    const before = root.innerHTML;
    element.click();
    // An observer is called in that frame, after its other scripts and before it is painted.
    await new Promise((resolve) => new ResizeObserver(resolve).observe(root.host));
    return root.innerHTML !== before;
  });

test("a guest's every tap is answered by the next frame, before its host has heard of it", async ({ lobby }) => {
  const dice = await lobby('consulto', 2);
  const [, roller] = dice;
  await dice[0].start();
  await playUntilRoll(dice, roller);
  const taps = { roll: '', die: '', chance: '' };
  for (const id of Object.keys(taps)) taps[id] = await isAnswered(roller.enabled(id === 'chance' ? 'box-chance' : id));
  taps.sheet = await isAnswered(roller.page.locator('.players [aria-pressed="false"]'));

  const cards = await lobby('nokosu', 2);
  const [host, guest] = cards;
  await host.addBots(1);
  await host.start();
  for (const [phase, id] of [
    ['draft', 'pick'],
    ['trick', 'play'],
  ]) {
    await playUntilTurn(cards, guest, phase);
    taps[id] = await isAnswered(guest.enabled(id));
  }
  expect(taps).toEqual({ roll: true, die: true, chance: true, sheet: true, pick: true, play: true });
});

test('points land on their sheet before it turns, and any sheet can be looked at', async ({ lobby }) => {
  const players = await lobby('consulto', 2);
  const [host, guest] = players;
  await host.start();
  await playUntilRoll(players, guest);
  await guest.the('roll').click();
  await guest.enabled('box-chance').click();
  const shown = guest.page.locator('.players [aria-pressed="true"]');
  await expect(guest.page.locator('.box.landed')).toContainText('Chance');
  await expect(shown).toContainText('Ada');
  await guest.page.locator('.players button').nth(1).click();
  await expect(guest.the('note')).toHaveText('The sheet of Bo');
  await expect(guest.page.locator('.box.filled')).toContainText('Chance');
  await expect((await guest.openPanel('rules')).getByTestId('rule-set')).toHaveText('This table plays: Classic');
});

test('a finger sees what a die would do before it takes it', async ({ lobby }) => {
  const [player] = await lobby('nokosu', 1, { hasTouch: true });
  await player.addBots(2);
  await player.start();
  await playUntilTurn([player], player, 'draft');
  const die = player.enabled('pick').first();
  const { colour, value } = await die.evaluate(({ dataset }) => ({ ...dataset }));
  const held = await player.page
    .locator('.dice-board .piece, .fan .piece')
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  const trumps = held.filter((name) => name.includes(colour) || name.includes(value)).length;
  await die.tap();
  await expect(player.the('note')).toContainText(`to bid ${value}. If it is left over, your trumps: ${trumps}.`);
  await expect(player.page.locator('.crown')).toHaveCount(trumps);
  await player.the('confirm').tap();
  await expect(player.page.locator('.dice-board .piece')).toHaveCount(2);
});

test('the last trick stays open while others play, and a summary shows its last trick until it is left', async ({
  lobby,
}) => {
  const players = await lobby('nokosu', 2);
  const [host, guest] = players;
  await host.addBots(1);
  await host.start(2);
  await play(players, ([{ myTurn }, { controls }]) => myTurn && controls.includes('last-trick'));
  await guest.the('last-trick').click();
  const [trick, { head }] = [await guest.the('trick').ariaSnapshot(), await guest.look()];
  await host.step();
  await expect(guest.the('status')).not.toHaveAttribute('data-head', head);
  expect(await guest.the('trick').ariaSnapshot()).toBe(trick);

  await play(players, (screens) => screens.some(({ controls }) => controls.includes('next')));
  const summary = await guest.the('summary').textContent();
  await guest.page.reload();
  await expect(guest.the('summary')).toHaveText(summary);
  await expect(guest.the('final-trick').locator('.piece')).toHaveCount(3);
  await guest.the('next').click();
  await guest.expectPhase('draft');
  await guest.page.reload();
  await guest.expectPhase('draft');
});

test('an avatar lasts from the lobby to the result, only one seat is the host, and forced colours keep every outline', async ({
  lobby,
}) => {
  const [phone] = await lobby('consulto', 1, {
    forcedColors: 'active',
    viewport: { width: 300, height: 640 },
    locale: 'de',
  });
  await phone.addPlayer('Kit');
  await expect(phone.the('seat').filter({ hasText: 'Gastgeber' })).toHaveCount(1);
  const colours = (within) =>
    within.locator('dicelink-avatar svg').evaluateAll((all) => all.map(({ style }) => style.background).sort());
  await expect.poll(async () => new Set(await colours(phone.the('seat'))).size).toBe(2);
  const inLobby = await colours(phone.the('seat'));
  await phone.start();
  await playUntilRoll([phone], phone);
  await expect(phone.the('roll')).toHaveCSS('border-top-width', '2px');
  await expect(phone.page.locator('.bonus progress')).toHaveCSS('appearance', 'auto');
  expect(
    await phone
      .the('box-sixes')
      .locator('.grow')
      .evaluate((name) => [name.scrollWidth <= name.clientWidth, name.clientHeight < 20]),
  ).toEqual([true, true]);
  await play([phone]);
  await phone.the('rematch').waitFor();
  expect(await colours(phone.page.locator('.standings'))).toEqual(inLobby);
  await expect(phone.the('lead')).toContainText('Die Führung wechselte');
});
