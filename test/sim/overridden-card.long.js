// A sent card is kept out of the log, and played in a later trick of the same batch.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { positionsOf } from '../../src/fair/deck.ts';
import { due } from '../../src/log/due.ts';
import { canonical, signRequest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { isStandIn } from '../../src/log/rolls.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { entriesOf, seatOf } from './card-table.js';
import { SimTable } from './table.js';

test('a sent card that a bot plays only later marks the game', async () => {
  const table = new SimTable(1, 3);
  new Referee(table);
  const [host, ally, victim] = table.devices;
  const cheaters = [host, ally].map((device) => new Cheater(table, device));
  await table.start('nokosu', { rounds: 2 }, 3, 6000);
  const [device, seat] = [victim.view.me, seatOf(victim)];
  await table.until(() => Object.keys(host.view.state.nextDeck?.splits ?? {}).length === 3 && host.view.state.dealt);
  let sent;
  const isLead = () => !host.view.state.play.context.round.trick.length;
  for (const each of cheaters)
    each.incoming.add((m) => {
      if (m.entry?.type === 'move' && m.entry.by === device && m.entry.proof && isLead()) sent ??= m.entry;
      return !(sent && m.entry) && m;
    });
  await table.until(() => sent);
  for (const each of table.devices) each.idle = true;
  await table.world.run(300);

  const log = await cheaters[0].fork();
  const by = (number) => table.devices.find(({ view }) => view.me === number).services.vault;
  const add = async (author, body) =>
    assert.ok(
      await log.push(await signRequest(by(author), { ...body, by: author, at: log.state.length }, log.state.head)),
      `setup ${body.type}`,
    );
  for (const { view } of [host, ally]) await add(view.me, { type: 'rule', ruling: 'replace', device });
  const { task, deck } = log.state.tasks.find(({ task }) => task.type === 'part');
  await add(ally.view.me, { ...(await by(ally.view.me).makeStep(deck, ally.view.me, task)), deck: deck.number });
  const isSent = (move) => canonical(move) === canonical(sent.move);
  const played = [];
  while (!played.some(isSent)) {
    const { state } = log;
    const { seat: turn, devices } = due(state);
    const [vault, holder] = [by(devices[0]), state.deck.holders[turn]];
    const hand = await vault.peek(state.deck, devices[0], holder, positionsOf(state.deck, turn));
    const legal = state.rules
      .legalMoves(state.play, turn, { dealt: hand })
      .map((move) => state.rules.complete?.(state.play, move, hand) ?? move);
    const isOther = (move) => canonical(move.piece) !== canonical(sent.move.piece);
    const move = turn !== seat ? legal[0] : (played.length && legal.find(isSent)) || legal.find(isOther);
    const cards = state.cardRules.cardsShown(state, { seat: turn, move });
    const proof = cards.length ? { proof: await vault.proveCards(state.deck, devices[0], holder, cards) } : {};
    await add(devices[0], { type: 'move', seat: turn, move, ...proof, ...(isStandIn(state, turn) && { bot: true }) });
    if (turn === seat) played.push(move);
  }
  for (const each of cheaters) each.incoming.clear();
  await log.adopt();
  await table.until(() => victim.view.state.length >= log.state.length, 10_000);
  await table.world.run(10_000);
  const { state, own } = victim.view;
  const { level } = fairnessOf(state, device, own);
  assert.ok(!entriesOf(victim).some(({ sig }) => sig === sent.sig), 'setup');
  assert.deepEqual(table.errors, []);
  assert.equal(level, 'marked');
});
