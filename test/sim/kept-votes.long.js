// A host that asks its guests for votes, keeps them, and uses them while it is being replaced or afterwards.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { deviceOf } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

const ROLL = { type: 'ROLL', keep: [] };
const SCORE = { type: 'SCORE', box: 'chance' };
/** The highest term for which the first host gets a vote. */
const HIGHEST = LIMITS.termStep - 1;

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
  cheater.send({ t: 'canvass', term: HIGHEST, tip: shown.tip }, [voter]);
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

/** Everyone stops where `seat` is to begin its turn. The host keeps what votes `voters` give it for `term`. */
async function canvassed({ count, seat, term, voters }) {
  const table = Object.assign(new SimTable(1, count), { thinking: 600, hasty: true });
  const cheater = new Cheater(table, table.devices[0]);
  await table.start('consulto', {}, undefined, 9000);
  const isThere = ({ state }) => due(state)?.seat === seat && state.play.matches({ roll: 'ready' });
  await table.until(() => table.views.some(isThere));
  for (const each of table.devices) each.idle = true;
  await table.world.run(2000);
  assert.ok(table.views.every(isThere), 'setup');

  const numbered = (number) => table.devices.find(({ view }) => view.me === number);
  const log = await cheater.fork();
  const { tip } = await log.sealed();
  const votes = [];
  cheater.incoming.add((message, { key }) =>
    message.t === 'vote' ? !votes.push({ by: deviceOf(log.state, key), sig: message.sig }) : message,
  );
  cheater.send({ t: 'canvass', term, tip }, voters.map(numbered));
  await table.world.run(5000);
  return { table, cheater, numbered, log, tip, votes };
}

test('a host gets no vote for the last term in reach', async () => {
  const { votes } = await canvassed({ count: 3, seat: 1, term: HIGHEST + 1, voters: [1, 2] });
  assert.deepEqual(votes, []);
});

test('a guest that alone is shown an election with kept votes stays in the game', async () => {
  const { table, cheater, numbered, log, votes } = await canvassed({
    count: 5,
    seat: 1,
    term: HIGHEST,
    voters: [2, 3],
  });
  const victim = numbered(4);
  assert.ok(await log.elect({ term: HIGHEST, votes }), 'setup');
  cheater.incoming.add((message, from) => from !== victim && message);
  await log.publish([victim], 60_000);
  cheater.device.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) });
  await table.world.run(4000);
  const { rollCount } = log.state;
  for (const each of table.devices) each.idle = false;
  await table.world.run(40_000, () => victim.view.state.rollCount > rollCount + 2);
  assert.deepEqual([victim.view.state.rollCount > rollCount + 2, marksOf(table)], [true, []]);
});

/** When the host hears a guest canvass, it waits for `wait` times the network's delay, and re-elects itself. */
async function crossBallot({ term, voter, to, wait, logsRoll }) {
  const { table, cheater, numbered, log, tip, votes } = await canvassed({ count: 3, seat: 2, term, voters: [voter] });
  const { key } = cheater.device;
  const status = { t: 'status', ...tip, host: key, choice: key, promise: 0, duty: 'hosts', misses: [] };
  let [call, hasCrossed] = [undefined, false];
  const cross = async () => {
    assert.ok(await log.elect({ term, votes }), 'setup');
    if (logsRoll) await log.push(call, true);
    const { from, entries, seal } = await log.sealed();
    cheater.send({ t: 'entries', from, entries, seal }, [numbered(to)]);
  };
  cheater.outgoing.add((message) => (message.t === 'status' ? status : message.t === 'hello' && message));
  cheater.incoming.add((message) => {
    if (message.t === 'roll') call = message.entry;
    if (message.t === 'canvass' && !hasCrossed) {
      hasCrossed = true;
      cheater.after(wait * table.world.delay, cross);
    }
    return message.t === 'hello' && message;
  });
  const { rollCount } = log.state;
  const hasRolled = () => table.honest.every(({ view }) => view.state.rollCount > rollCount);
  for (const each of table.honest) each.idle = false;
  await table.world.run(30_000, hasRolled);
  assert.ok(hasCrossed, 'setup');
  return { hasRolled: hasRolled(), unnamed: marksOf(table).filter(({ against }) => !against.includes(0)) };
}

for (const term of [1, HIGHEST])
  for (const voter of [1, 2])
    test(`guest ${voter}'s kept vote for term ${term} splits no ballot, whenever and to whom it is shown`, async () => {
      for (const to of [1, 2])
        for (const wait of [0, 0.5, 2])
          for (const logsRoll of [false, true]) {
            const ending = await crossBallot({ term, voter, to, wait, logsRoll });
            assert.deepEqual(ending, { hasRolled: true, unnamed: [] }, JSON.stringify({ to, wait, logsRoll, ending }));
          }
    });
