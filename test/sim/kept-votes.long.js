// A host that keeps a vote for the last term in reach, which does not bind its voter, and uses it once it is replaced.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { Cheater } from './cheater.js';
import { SimTable } from './table.js';

const ROLL = { type: 'ROLL', keep: [] };
const SCORE = { type: 'SCORE', box: 'chance' };

/** The host's charts are off the air, and the guest that is next in line may roll or score. */
async function withKeptVote(prepare) {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const cheater = new Cheater(table, table.devices[0]);
  await table.start('consulto', {}, undefined, 9000);
  const [heir, voter] = [1, 2].map((number) => table.devices.find(({ view }) => view.me === number));
  const may = (move) => due(heir.view.state)?.seat === 1 && heir.view.state.play.can({ ...move, seat: 1 });
  await table.until(() => may(ROLL) && may(SCORE));
  for (const each of table.devices) each.idle = true;
  await table.world.run(1500);

  const log = await cheater.fork();
  await prepare?.(log);
  let [shown, vote] = [await log.sealed()];
  const { key } = cheater.device;
  cheater.outgoing.add((message) => message.t === 'hello' && message);
  cheater.incoming.add((message, sender) => {
    const { from, entries, seal } = shown;
    if (message.t === 'vote') vote = message;
    if (message.t === 'pull' && entries.length)
      cheater.send({ t: 'page', from, base: log.heads[from], entries: [...entries], seal }, [sender]);
    return message.t === 'hello' && message;
  });
  const beat = () => {
    cheater.send({ t: 'status', ...shown.tip, host: key, choice: key, promise: 0, duty: 'hosts', misses: [] });
    cheater.after(300, beat);
  };
  beat();
  await table.until(() => voter.view.state.head === shown.tip.head);
  cheater.send({ t: 'canvass', term: LIMITS.termStep, tip: shown.tip }, [voter]);
  await table.until(() => vote, 2000);
  const useVote = async () => {
    log.oldSeal = shown.seal;
    assert.ok(await log.elect({ term: vote.term, votes: [{ by: 2, sig: vote.sig }] }), 'setup');
    shown = await log.sealed();
  };
  const play = (move) => heir.session.ask({ type: 'move', seat: 1, move });
  return { table, heir, useVote, play };
}

const marksOf = ({ honest }) => honest.flatMap(({ view: { state, me, own } }) => fairnessOf(state, me, own).marks);

test('a kept vote undoes no election, nor the move that the new host has logged', async () => {
  const { table, heir, useVote, play } = await withKeptVote();
  const { step } = heir.view.state;
  play(SCORE);
  await table.until(() => heir.view.state.step > step);
  await useVote();
  await table.world.run(5000);
  assert.deepEqual(
    [table.honest.map(({ view: { state } }) => [state.host, state.step > step]), marksOf(table)],
    [Array(2).fill([1, true]), []],
  );
});

test('a kept vote calls off no roll that its holder has seen', async () => {
  const { table, useVote, play } = await withKeptVote((log) => log.add({ type: 'rule', ruling: 'away', device: 2 }));
  await table.until(() => table.honest.every(({ view }) => view.state.host === 1));
  play(ROLL);
  await table.world.run(800);
  await useVote();
  await table.world.run(25_000);
  assert.deepEqual(
    marksOf(table).map(({ kind, device }) => [kind, device]),
    Array(2).fill(['dropped', 0]),
  );
});
