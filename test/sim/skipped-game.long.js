// A host that dislikes a game's start plays that game out alone, unseen, and starts the next in the same stroke.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isLasting, noticeText } from '../../components/table/messages.ts';
import { lastGameWithBot } from '../../src/log/marks.ts';
import { hasLinks, isOver } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

test('a player is told of a game that the host finished unseen', async () => {
  const table = Object.assign(new SimTable(1, 2), { hasty: true });
  new Referee(table);
  const [host, victim] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', {}, 2, 6000);
  await table.until(() => host.view.state.rolls.length >= 2);
  host.idle = victim.idle = true;
  await table.world.run(3000);
  const log = await cheater.fork();
  assert.ok(await log.add({ type: 'rule', ruling: 'replace', device: 1, force: true }));
  for (let left = 500; !isOver(log.state); await log.play(1)) {
    assert.ok(left--, 'setup');
    if (!hasLinks(log.state.devices[0])) await log.commit();
  }
  assert.ok((await log.add({ type: 'lobby' })) && (await log.add({ type: 'start' })));
  // It commits only once the guest is back, so that the first roll has both.
  table.alter = ({ vault, clock }) => {
    const { commitChain } = vault;
    vault.commitChain = () => new Promise((resolve) => clock.setTimeout(resolve, 6000)).then(commitChain);
  };
  await log.adopt();
  await table.until(() => victim.view.state.games.length === 2 && !victim.view.state.seats[1].level);
  await table.world.run(2000);
  host.idle = victim.idle = false;
  await table.until(() => victim.view.state.rolls.length >= 4);
  const { state, me, notices } = victim.view;
  const notice = notices.find(({ kind }) => kind === 'last-game');
  assert.ok(isLasting(notice));
  assert.match(
    noticeText(notice, []),
    /^Moves that a bot made for you in the last game: [1-9]\d+\. That game is marked/,
  );
  assert.deepEqual({ kind: 'last-game', ...lastGameWithBot(state, me) }, notice);
  assert.equal(lastGameWithBot(state, host.view.me), undefined);
});
