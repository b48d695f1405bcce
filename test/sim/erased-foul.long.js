// A foul that a device has shown is taken out of its log by a history that loses no move.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { need } from '../../src/log/state.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

const badge = ({ view }) => fairnessOf(view.state, view.me, view.own);

function tableOf(seed) {
  const table = new SimTable(seed, 3);
  table.world.delay = 30;
  const [host, friend, honest] = table.devices;
  const [cheater] = [host, friend].map((device) => new Cheater(table, device));
  /** The host is elected again at that length, by its friend's vote. */
  const rewind = async (length) => {
    const forgery = await cheater.fork(length);
    const term = honest.view.state.term + 1;
    const sig = await friend.services.vault.sign(voteDigest(term, host.key, forgery.state));
    assert.ok(await forgery.elect({ term, votes: [{ by: friend.view.me, sig }] }), 'setup');
    const { seal } = await forgery.sealed();
    await forgery.adopt();
    table.kill(friend, true);
    friend.store.rows = [{ from: 0, lines: [...forgery.branch.lines], seal }];
    Object.assign(friend.store.notes, { promise: 0, closedTerms: [], pending: undefined, own: undefined });
    table.boot(friend);
    await table.until(() => honest.view.state.term === term, 60_000);
  };
  return { table, referee: new Referee(table), cheater, host, friend, honest, rewind };
}

for (const seed of [1, 2]) {
  test(`a proven foul that a device has shown lasts, seed ${seed}`, async () => {
    const { table, referee, host, honest, rewind } = tableOf(seed);
    let [phase, length] = ['wait', 0];
    table.alter = ({ vault }, device) => {
      if (device === honest) return;
      const { makeStep } = vault;
      vault.makeStep = async (deck, me, task) => {
        const step = await makeStep(deck, me, task);
        if (task.type !== 'split' || phase === 'true') return step;
        const isDue = device === host && need(host.view.state).kind === 'deal' && deck.splits[honest.view.me];
        if (!isDue) return undefined;
        length = host.view.state.length;
        const at = deck.dealers.filter((each) => each !== me).indexOf(honest.view.me);
        step.sealed[at] = step.sealed[1 - at];
        return step;
      };
    };
    await table.start('nokosu', { rounds: 1 }, 3, 9000);
    await table.until(() => honest.view.state.foul);
    await table.world.run(10_000);
    assert.deepEqual([badge(honest).level, honest.view.state.foul.device], ['marked', 0], 'setup');
    phase = 'true';
    await rewind(length);
    assert.ok(await table.finish());
    const { level, marks } = badge(honest);
    assert.equal(level, 'marked');
    assert.ok(marks.some(({ against }) => against.includes(0)));
    await referee.readsRecordOf(honest);
  });
}
