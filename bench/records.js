// Verifying and resuming long logs.
import { verify } from '../dist/lib/verify.js';
import { inviteUrl, tableId } from '../src/net/invite.ts';
import { STORE_VERSION } from '../src/store/database.ts';
import { putTable } from '../test/e2e/storage.js';
import { realSuite } from '../test/sim/real-suite.js';
import { SimTable } from '../test/sim/table.js';
import { atMost, median, number, repeat, spread, timed } from './report.js';

/** The record and the host's storage after one five-player game of Nokosu Dice, and after ten. */
async function playGames() {
  const table = new SimTable(1, 5, realSuite);
  const [{ store }] = table.devices;
  const logs = [];
  await table.start('nokosu', { rounds: 0 });
  for (let games = 1; games <= 10; games++) {
    if (games > 1) await table.rematch();
    if (!(await table.finish())) throw new Error('The simulated game stalled');
    if (games % 9 === 1)
      logs.push({
        text: await table.devices[0].session.record(),
        rows: [...store.rows],
        notes: { ...store.notes, online: false },
      });
  }
  return { logs, invite: table.invite };
}

const resume = (stage, invite, { rows, notes }) =>
  stage.withPlayers(1, {}, async ([{ page }]) => {
    await page.goto(stage.url, { waitUntil: 'networkidle' });
    await putTable(page, tableId(invite.secret), { ...notes, version: STORE_VERSION, updated: 0 }, rows);
    return repeat(5, async () => {
      await page.goto('about:blank');
      await page.goto(inviteUrl(stage.url, invite), { waitUntil: 'commit' });
      return page.evaluate(
        async () =>
          (await window.meter.until(() => window.meter.all('[data-phase="over"]').length)) - performance.timeOrigin,
      );
    });
  });

const verifyInPage = (stage, { text }) =>
  stage.withPlayers(1, {}, ([player]) =>
    repeat(3, async () => {
      await player.page.goto(stage.url);
      await player.the('check-file').click();
      await player
        .the('file')
        .setInputFiles({ name: 'game.json', mimeType: 'application/json', buffer: Buffer.from(text) });
      return timed(() => player.page.evaluate(() => window.meter.until(() => window.meter.enabled('verdict').length)));
    }),
  );

const verifyInNode = ({ text }) =>
  repeat(3, () =>
    timed(async () => {
      if (!(await verify(text)).ok) throw new Error('The record does not verify');
    }),
  );

export async function* records(stage) {
  const { logs, invite } = await playGames();
  const [one, ten] = logs.map(
    ({ text }) => `${number(JSON.parse(text).entries.length)} entries, ${number(text.length / 1000)} kB`,
  );
  const ways = {
    resume: (log) => resume(stage, invite, log),
    'verify in the page': (log) => verifyInPage(stage, log),
    'verify in Node': verifyInNode,
  };
  yield { what: 'record of one five-player Nokosu game; of ten', ours: `${one}; ${ten}` };
  for (const [name, measure] of Object.entries(ways)) {
    const [short, long] = [await measure(logs[0]), await measure(logs[1])];
    yield {
      what: `${name}, one game`,
      ours: spread(short),
      ...atMost(median(short), name === 'resume' ? 1500 : 4000, 'ms'),
    };
    yield { what: `${name}, ten games`, ours: spread(long), ...atMost(median(long), 12 * median(short), 'ms') };
  }
}
