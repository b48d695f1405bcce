import { readFileSync } from 'node:fs';
import { verify } from '../../dist/lib/verify.js';
import { expect, test } from './fixtures.js';
import { finish } from './player.js';
import { putTable } from './storage.js';

for (const [format, name] of [
  [1, 'mid-trick'],
  [1, 'mid-roll'],
  [2, 'mid-trick'],
]) {
  test(`a table that format ${format} stored ${name} resumes from the home page in each browser, and is finished`, async ({
    person,
    server,
  }) => {
    const { id, devices } = JSON.parse(readFileSync(`test/fixtures/v${format}/tables/${name}.json`, 'utf8'));
    const players = [];
    for (const { row, batches } of devices) {
      const player = await person();
      await player.page.goto(server.url);
      await putTable(player.page, id, row, batches);
      await player.page.reload();
      await player.the('resume').click();
      players.push(player);
    }
    const badge = expect(players[0].the('fairness'));
    await (format === 1 ? badge.toHaveText('Older table') : badge.toHaveAttribute('data-level', 'fair'));
    const scores = await finish(players);
    expect(await verify(await players[1].save())).toMatchObject({ ok: true, finished: true, scores });
    await players[0].the('rematch').click();
    for (const player of players) await expect(player.the('fairness')).toHaveAttribute('data-level', 'fair');
  });
}
