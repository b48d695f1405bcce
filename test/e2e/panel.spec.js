// The Embed panel, and what comes of its snippets in a post.
import { readFile } from 'node:fs/promises';
import { expect } from './fixtures.js';
import { play } from './player.js';
import { fixture, record, test } from './post.js';

const select = (player, name, option) => player.page.getByRole('combobox', { name, exact: true }).selectOption(option);
const labels = (scope, selector) => scope.locator(selector).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const sorted = async (list) => (await list).sort();
const sheet = (scope) => scope.locator('.sheet .box').allTextContents();
const faces = (scope) => scope.getByTestId('die').evaluateAll((dice) => dice.map(({ dataset }) => dataset.value));

/** Takes the first snippet whose label matches, and shows it to the reader: as an element and an iframe in turn. */
function courier(player, reader, plainPost) {
  let count = 0;
  return async (label) => {
    const panel = await player.openPanel('embed');
    await select(player, 'What to show', {
      label: await panel.locator('option', { hasText: label }).first().innerText(),
    });
    const isFramed = count++ % 4 === 3;
    if (isFramed) await select(player, 'Form', 'iframe');
    await expect(player.the('snippet')).toHaveValue(isFramed ? /<iframe/ : /<dicelink-/);
    const snippet = await player.the('snippet').inputValue();
    await player.closePanel();
    await reader.page.goto(plainPost(snippet));
    const scope = isFramed ? reader.page.frameLocator('iframe') : reader.page;
    await scope.locator('[part="surface"]').waitFor();
    return scope;
  };
}

test('every position of a game of Consulto comes back the same, and at the end your own sheet', async ({
  lobby,
  person,
  plainPost,
}) => {
  const [player] = await lobby('consulto', 1);
  await player.addBots(1);
  await player.tapSeat(1, /up/i);
  await player.choose('Rules', 'Forced joker');
  await player.start();
  player.rerolls = true;
  const send = courier(player, await person(), plainPost);
  const seen = new Set();
  await play([player], async function compare([{ phase, myTurn, offers, head }]) {
    if (!myTurn || !offers.length || seen.has(head)) return phase === 'over';
    seen.add(head);
    await expect(player.the('box-chance')).toBeVisible();
    const position = [await faces(player.page), await sheet(player.page)];
    const post = await send('The roll of Ada');
    // The log may have caught up with the dice meanwhile, or a tap that was on its way may have rolled again.
    const now = await player.look();
    if (now.head !== head) return seen.delete(head) && compare([now]);
    expect([await faces(post), await sheet(post)]).toEqual(position);
  });
  expect(seen.size).toBeGreaterThanOrEqual(13);
  const own = await player.the('total').nth(1).textContent();
  await player.openPanel('embed');
  await expect(player.page.getByRole('combobox', { name: 'What to show' })).toHaveValue('The sheet of Ada');
  await player.closePanel();
  await expect((await send('The sheet of Ada')).getByTestId('total')).toHaveText(own);
});

test('every draft, hand and trick of a game of Nokosu Dice comes back the same', async ({
  lobby,
  person,
  plainPost,
}) => {
  const [player] = await lobby('nokosu', 1);
  await player.addBots(3);
  await player.start(1);
  player.takesBlack = true;
  const send = courier(player, await person(), plainPost);
  const seen = new Set();
  const { page } = player;
  const unmarked = async (list) => (await list).map((label) => label.replace(', trump', '')).sort();
  await play([player], async ([{ phase, myTurn, head, controls }]) => {
    if (!myTurn || seen.has(head) || !controls.some((id) => ['pick', 'play'].includes(id))) return phase === 'over';
    seen.add(head);
    await page.mouse.move(0, 0);
    const hand = sorted(labels(page, ':is(.dice-board, .holding) .piece'));
    if (phase === 'draft') {
      const centre = (await labels(page, '.centre .piece')).map((label) => label.replace(' (die)', ''));
      const held = await unmarked(hand);
      const post = await send('The draft of Ada');
      expect((await labels(post, '.centre button')).map((label) => label.split(',')[0])).toEqual(centre);
      return void expect(await unmarked(labels(post, '[data-testid="piece"]'))).toEqual(held);
    }
    const [held, legal] = [await hand, await sorted(labels(page, '.legal'))];
    const trick = await labels(page, '[data-testid="trick"] .piece');
    const post = await send('The hand of Ada');
    expect([await sorted(labels(post, '[data-testid="piece"]')), await sorted(labels(post, '.legal'))]).toEqual([
      held,
      legal,
    ]);
    if (!trick.length || trick.length === 4) return;
    expect(await labels(post, '.plays .piece')).toEqual(trick);
    const [leader] = await unmarked(labels(page, '[data-testid="trick"] .winning .piece'));
    await expect((await send(/^\s*Trick/)).getByTestId('why')).toContainText(
      `Leading after ${trick.length} of 4: ${leader}.`,
    );
  });
  expect(seen.size).toBeGreaterThanOrEqual(17);
  await expect((await send('Last trick')).getByTestId('why')).toContainText('Winner');
});

test('a table’s snippet has its servers and a link, and Copy says that it copied', async ({
  lobby,
  post,
  person,
  server,
}) => {
  const [player] = await lobby('consulto', 1, { permissions: ['clipboard-read', 'clipboard-write'] });
  const panel = await player.openPanel('embed');
  await panel.getByTestId('copy').click();
  await expect(panel.getByTestId('copy')).toHaveText('Copied');
  const snippet = await player.page.evaluate(() => navigator.clipboard.readText());
  await select(player, 'Form', 'iframe');
  await expect(panel.getByTestId('copy')).toHaveText('Copy');

  const reader = await person({ init: record });
  await reader.page.goto(post(snippet, ''));
  await expect(reader.page.locator('dicelink-table')).toHaveAttribute('broker', `${server.url}peerjs`);
  await expect(reader.page.locator('dicelink-table > a')).toHaveText('Play Consulto on Dicelink.');
  await (await person()).join(await reader.host(undefined, 'consulto'));
});

test('any step of a saved game gives a picture, and a replay that opens there', async ({ person, server, plainPost }, {
  outputDir,
}) => {
  const [writer, reader] = [await person(), await person()];
  await writer.page.goto(server.url);
  await writer.the('check-file').click();
  await writer
    .the('file')
    .setInputFiles({ name: 'game.json', mimeType: 'application/json', buffer: fixture('nokosu-v1') });
  await writer.the('scrub').fill('14');
  const said = await writer.page.locator('.said').innerText();
  await writer.the('embed-step').click();
  await select(writer, 'Form', 'Picture (PNG)');
  await expect(writer.the('snippet')).toHaveValue(/The trump die is .* Played: /);
  const [download] = await Promise.all([writer.page.waitForEvent('download'), writer.the('save-png').click()]);
  await download.saveAs(`${outputDir}/trick.png`);
  const picture = await writer.page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
      return { width: image.width, highlighted: pixels.filter((pixel) => pixel === 0xff4dcdff).length > 10_000 };
    },
    [...(await readFile(`${outputDir}/trick.png`))],
  );
  expect(picture).toEqual({ width: 1200, highlighted: true });

  await select(writer, 'What to show', 'This game, move by move');
  await expect(writer.the('snippet')).toHaveValue(/at="15"/);
  await reader.page.goto(plainPost(await writer.the('snippet').inputValue()));
  await expect(reader.page.locator('.said')).toHaveText(said);
});

test('on a shared device the panel shows nobody’s cards', async ({ lobby }) => {
  const [player] = await lobby('nokosu', 1);
  for (const name of ['Bo', 'Cy']) await player.addPlayer(name);
  await player.start();
  await player.the('uncover').click();
  const panel = await player.openPanel('embed');
  await expect(player.the('snippet')).toHaveValue(/pieces="\w+ \d die"/);
  await expect(panel.locator('.card')).toHaveCount(0);
});
