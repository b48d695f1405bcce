// What becomes of a device's note on a card that it has sent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { due } from '../../src/log/due.ts';
import { voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { weight } from '../../src/log/state.ts';
import { beginnerMove } from '../support/bot-player.js';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

const isCard = ({ move }) => move.position !== undefined;
async function choose(table, device, isWanted) {
  for (let tries = 0; tries < 500; tries++) {
    const body = await beginnerMove(device.view, table.random);
    if (body && isWanted(body)) return body;
  }
  assert.fail('set-up: no such move');
}
/** Plays on until this device has the first lead, or with `orLater` any piece to play. */
async function untilLead(table, isLeader, orLater) {
  const leader = () => {
    const { state } = table.devices[0].view;
    if (
      !state.dealt ||
      !(state.play.matches('place') || (orLater && state.play.matches('trick'))) ||
      due(state)?.kind !== 'move'
    )
      return;
    return table.devices.find((each) => each.view.me === due(state).devices[0] && isLeader(each));
  };
  await table.until(leader, 300_000);
  for (const device of table.devices) device.idle = true;
  await table.world.run(6000);
  assert.ok(leader(), 'set-up');
  return leader();
}

async function keepCardOut(seed, { asHost, thenDie }) {
  const table = new SimTable(seed, 5);
  const [first] = table.devices;
  await table.start('nokosu');
  const victim = await untilLead(table, (each) => (each === first) === !!asHost);
  const gang = table.devices.filter((each) => each !== victim).slice(0, 3);
  const me = victim.view.me;
  let read;
  const keep = (message) =>
    message.entry?.type === 'move' && message.entry.by === me ? void (read ??= message.entry) : message;
  for (const device of gang) new Cheater(table, device).incoming.add(keep);
  const card = await choose(table, victim, isCard);
  if (asHost) {
    // The three's election arrives while the victim's worker signs the card.
    const forgery = await gang[0].cheater.fork();
    const vote = async ({ view, cheater }) => ({
      by: view.me,
      sig: await cheater.vault.sign(voteDigest(1, gang[0].key, forgery.state)),
    });
    assert.ok(await forgery.elect({ votes: await Promise.all(gang.slice(1).map(vote)) }));
    const { vault } = victim.services;
    const { sign } = vault;
    let release;
    vault.sign = (text) => ((vault.sign = sign), new Promise((go) => (release = go)).then(() => sign(text)));
    victim.session.ask(card);
    await table.until(() => release);
    await forgery.adopt();
    await table.until(() => victim.view.state.term === 1);
    release();
  } else victim.session.ask(card);
  await table.until(() => read);
  assert.ok(read.proof);

  for (const { session } of gang) session.ask({ type: 'rule', ruling: 'replace', device: me });
  await table.until(() => !weight(victim.view.state, me));
  await table.world.run(2000);
  for (const { cheater } of gang) cheater.incoming.clear();
  victim.session.ask({ type: 'back' }); // The player taps for the seat, and is asked for a lead again.
  await table.until(() => weight(victim.view.state, me));
  await table.world.run(2000);
  const { step } = victim.view.state;
  const isOther = (body) => (thenDie ? !isCard(body) : isCard(body) && body.move.position !== card.move.position);
  victim.session.ask(await choose(table, victim, isOther));
  await table.until(() => victim.view.state.step > step);
  await table.world.run(5000);

  const { state, own, hands } = victim.view;
  assert.deepEqual(table.errors, []);
  const fifth = table.devices.find((each) => each !== victim && !each.cheater);
  assert.ok(!state.deck.handovers[me].parts[fifth.view.me], 'set-up: the other honest device gave no part');
  assert.ok(!Object.values(state.deck.shown).includes(hands[read.seat][read.move.position]), 'set-up: still in hand');
  assert.equal(
    fairnessOf(state, me, own).level,
    'marked',
    'Promise 2: three of five have read a card that is still in the hand, and the game went on unmarked',
  );
}

test('a die played in place of the sent card is marked', () => keepCardOut(3, { thenDie: true }));
for (const seed of [3]) {
  test(`another card played in place of the sent one is marked, seed ${seed}`, () => keepCardOut(seed, {}));
}
for (const seed of [1])
  test(`a card signed as host and sent as guest is noted, seed ${seed}`, () =>
    keepCardOut(seed, { asHost: true, thenDie: true }));

for (const seed of [3])
  test(`the mark for a card that a guest's foul cuts off names that guest, seed ${seed}`, async () => {
    const table = new SimTable(seed, 3);
    const [host, ...guests] = table.devices;
    await table.start('nokosu', { rounds: 2 });
    await table.until(() => host.view.state.deck);
    const [cheat, victim] = guests;
    new Cheater(table, cheat);
    const { vault } = cheat.services;
    const { makeStep } = vault;
    let kept;
    vault.makeStep = async (...values) => {
      const step = await makeStep(...values);
      if (step?.type !== 'split') return step;
      kept = { ...step, sealed: [step.sealed[1], step.sealed[1]], deck: values[0].number };
      return undefined;
    };
    await table.until(() => kept, 300_000);
    await untilLead(table, (each) => each === victim, true);
    const card = await choose(table, victim, isCard);
    cheat.session.ask(kept);
    await table.until(() => host.view.state.foul);
    assert.ok(!victim.view.state.foul, 'set-up: the dispute is still on its way');
    victim.session.ask(card);
    await table.world.run(3000);
    host.session.ask({ type: 'lobby' });
    await table.world.run(5000);
    assert.deepEqual(table.errors, []);
    const { marks } = host.view.state;
    const unnamed = marks.filter(({ device, against }) => ![device, ...against].includes(cheat.view.me));
    assert.deepEqual(
      unnamed,
      [],
      `Promise 6: a mark that device ${cheat.view.me} caused names only honest ones: ${JSON.stringify(marks)}`,
    );
  });
