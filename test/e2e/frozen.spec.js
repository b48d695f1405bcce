import { readFileSync } from 'node:fs';
import { verify } from '../../dist/lib/verify.js';
import { expect, test } from './fixtures.js';
import { finish } from './player.js';
import { putTable } from './storage.js';

for (const name of ['mid-trick', 'mid-roll']) {
  test(`a table that format 1 stored ${name} resumes from the home page in each browser, and is finished`, async ({
    person,
    server,
  }) => {
    const { id, devices } = JSON.parse(readFileSync(`test/fixtures/v1/tables/${name}.json`, 'utf8'));
    const players = [];
    for (const { row, batches } of devices) {
      const player = await person();
      await player.page.goto(server.url);
      await putTable(player.page, id, row, batches);
      await player.page.reload();
      await player.the('resume').click();
      players.push(player);
    }
    await expect(players[0].the('fairness')).toHaveText('Older table');
    const scores = await finish(players);
    expect(await verify(await players[1].save())).toMatchObject({ ok: true, finished: true, scores });
    await players[0].the('rematch').click();
    for (const player of players) await expect(player.the('fairness')).toHaveAttribute('data-level', 'fair');
  });
}
