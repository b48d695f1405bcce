// Each false step of a deck, from an altered guest and from an altered host, with the real cryptography.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contextOf } from '../../src/fair/deck-statements.ts';
import { toBytes, toText } from '../../src/fair/digest.ts';
import { IDENTITY, add, scalarOf, scalarText, times } from '../../src/fair/group.ts';
import { proveLog } from '../../src/fair/log-proof.ts';
import { cardsInHand, mayPlay, pieces } from '../../src/games/nokosu/round.ts';
import { legalPlays } from '../../src/games/nokosu/trick.ts';
import { choiceDue } from '../../src/log/due.ts';
import { doctor } from '../../testing/card-tricks.ts';
import { Cheater } from '../../testing/cheater.ts';
import { realSuite } from './real-suite.js';
import { Referee } from '../../testing/referee.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const { group } = realSuite;
const FOR_GOOD = 1e9;
const withTopBit = (point) => toText(toBytes(point).map((byte, at) => (at === 31 ? byte | 128 : byte)));
const plusOne = (scalar) => scalarText(group, scalarOf(scalar) + 1n);

async function tableWith(altered, prepare, game = 'pile', settings = {}) {
  const table = Object.assign(new SimTable(4, 3, realSuite), { games: SHORT_GAMES });
  const referee = new Referee(table);
  const cheater = new Cheater(table, table.devices[altered]);
  let isPrepared;
  table.alter = (_, device) => device === cheater.device && !isPrepared && ((isPrepared = true), prepare?.(cheater));
  return { table, referee, cheater, start: () => table.start(game, settings, 3, 6000) };
}

/** A guest's step is refused by the host and by whoever it pleads with. A host's proves a foul on every screen. */
async function assertNamed(
  { table, referee, cheater, start },
  reason,
  { before, honest = table.devices.filter((device) => !device.cheater) } = {},
) {
  const isHost = cheater.device.index === 0;
  const seat = () => cheater.view.state.seats.findIndex(({ device }) => device === cheater.view.me);
  const hasNamed = ({ view }) =>
    isHost
      ? view.own.doubts.some((doubt) => doubt.reason === reason && `${doubt.against}` === '0')
      : view.notices.some((notice) => notice.kind === 'refused' && notice.reason === reason && notice.seat === seat());
  const stop = new Error('named');
  const { run } = table.world;
  table.world.run = (limit, done) =>
    run.call(table.world, limit, () => {
      if (honest.every((device) => device.view && hasNamed(device))) throw stop;
      return done?.();
    });
  await assert.rejects(
    start()
      .then(before)
      .then(() => table.world.run(30_000)),
    stop,
  );
  if (!isHost) return;
  const { foul } = await referee.reads(await honest[0].session.record());
  assert.deepEqual([foul.device, foul.reason], [0, reason]);
}

const inPlace = (change) => (step) => (change(step), step);

/** The same step, truly made for a deck that differs in this way. */
const madeFor = (differing) => (step, honest, deck, me, task) => honest({ ...deck, ...differing(deck, me) }, me, task);
const ELSEWHERE = {
  'another deal': madeFor(({ number }) => ({ number: number + 1 })),
  'another table': madeFor(() => ({ table: group.generator })),
  'another device': madeFor(({ names }, me) => ({ names: { ...names, [me]: names[(me + 1) % 3] } })),
};
const anotherDeck = madeFor(({ cipher, cards }) => {
  const { alpha, beta } = cipher ?? {
    alpha: Array(cards).fill(group.generator),
    beta: Array(cards).fill(group.generator),
  };
  return { cipher: { alpha: alpha.toReversed(), beta: beta.toReversed() } };
});

const FALSE_STEPS = [
  [
    'a duplicated card',
    'shuffle',
    'shuffle',
    inPlace(({ alpha, beta }) => ([alpha[0], beta[0]] = [alpha[1], beta[1]])),
  ],
  ['a replaced card', 'shuffle', 'shuffle', inPlace(({ beta }) => (beta[3] = add(group, [beta[3], group.generator])))],
  ['a missing card', 'shuffle', 'shuffle', inPlace(({ alpha, beta }) => (alpha.pop(), beta.pop()))],
  ...Object.entries(ELSEWHERE).flatMap(([where, change]) => [
    [`a key proved for ${where}`, 'deck-key', 'unproved', change],
    [`a shuffle proved for ${where}`, 'shuffle', 'shuffle', change],
    [`shares proved for ${where}`, 'share', 'share', change],
  ]),
  ['a shuffle of another deck', 'shuffle', 'shuffle', anotherDeck],
  ['shares of another deck', 'share', 'share', anotherDeck],
  ['a false share', 'share', 'share', inPlace(({ shares }) => (shares[1] = add(group, [shares[1], group.generator])))],
  ['the identity as a key', 'deck-key', 'point', inPlace((step) => (step.point = IDENTITY))],
  ['the identity in a shuffle', 'shuffle', 'point', inPlace(({ alpha }) => (alpha[0] = IDENTITY))],
  ['the identity as a share', 'share', 'point', inPlace(({ shares }) => (shares[0] = IDENTITY))],
  ['a key that is not canonical', 'deck-key', 'point', inPlace((step) => (step.point = withTopBit(step.point)))],
  ['a card that is not canonical', 'shuffle', 'point', inPlace(({ beta }) => (beta[0] = withTopBit(beta[0])))],
  ['a share that is not canonical', 'share', 'point', inPlace(({ shares }) => (shares[0] = withTopBit(shares[0])))],
  [
    'parts that do not add up to its secret',
    'split',
    'split',
    inPlace(({ commitments }) => (commitments[0] = commitments[1])),
  ],
];

const falsely = (type, change) => (cheater) => {
  const { makeStep } = cheater.vault;
  doctor(cheater, 'makeStep', (step, ...values) => step.type === type && change(step, makeStep, ...values), FOR_GOOD);
};

/** Sends a step that the table has not asked for. */
async function volunteer(cheater, deck, task) {
  const { me } = cheater.view;
  const forgery = await cheater.fork();
  await forgery.add({ ...(await cheater.vault.makeStep(deck, me, { ...task, dealer: me })), deck: deck.number });
  if (!me) return forgery.publish();
  cheater.send({ t: 'request', entry: forgery.entries[0] });
}

for (const [who, altered] of Object.entries({ guest: 1, host: 0 })) {
  for (const [what, type, reason, change] of FALSE_STEPS)
    test(`a ${who} is named at once for ${what}`, async () =>
      assertNamed(await tableWith(altered, falsely(type, change)), reason));

  test(`a ${who} is named at once for a key that cancels the others`, async () => {
    const setting = await tableWith(altered, (cheater) => {
      const { makeStep } = cheater.vault;
      cheater.vault.makeStep = async (deck, me, task) => {
        const others = Object.values(deck.keys).map(({ point }) => point);
        if (others.length < 2) return undefined;
        const step = { ...(await makeStep(deck, me, task)), point: add(group, [times(group, 7n)], others) };
        const prover = { group, random: cheater.table.bytes };
        return { ...step, proof: proveLog(prover, contextOf(deck, step), [[group.generator, step.point]], 7n) };
      };
    });
    await assertNamed(setting, 'unproved');
  });

  test(`a ${who} is named at once for a card that it does not hold`, async () => {
    const shift = (cards, deck) => cards.map((card) => (card + 1) % deck.cards);
    await assertNamed(
      await tableWith(altered, (cheater) => doctor(cheater, 'peek', shift, FOR_GOOD), 'nokosu'),
      'unheld',
    );
  });

  test(`a ${who} that seals a false part of its secret is named by its recipient, before any card is played`, async () => {
    const { table, referee, cheater, start } = await tableWith(
      altered,
      falsely(
        'split',
        inPlace(({ sealed }) => (sealed[1] = plusOne(sealed[1]))),
      ),
    );
    await start();
    await table.until(() => table.views.every(({ state }) => state.foul), 3000);
    assert.equal(table.views[2].state.play.context.plays, 0);
    const { foul } = await referee.reads(await table.devices[2].session.record());
    assert.deepEqual([foul.device, foul.reason], [cheater.view.me, 'split']);
  });

  test(`a ${who} is named at once for a false part of a leaver's secret`, async () => {
    const setting = await tableWith(
      altered,
      falsely(
        'part',
        inPlace((step) => (step.part = plusOne(step.part))),
      ),
    );
    const { table, cheater } = setting;
    const leaver = table.devices[2];
    const leave = async () => {
      leaver.idle = true;
      await table.until(() => leaver.view.hands.some(Boolean));
      leaver.session.ask({
        type: 'remove',
        seat: leaver.view.state.seats.findIndex(({ device }) => device === leaver.view.me),
      });
      if (altered) return;
      // The heir's own part is never asked for.
      await table.until(() => cheater.view.state.deck.handovers[leaver.view.me]);
      await volunteer(cheater, cheater.view.state.deck, { type: 'part', of: leaver.view.me });
    };
    await assertNamed(setting, altered ? 'split' : 'forbidden', {
      before: leave,
      honest: [table.devices[1 - altered]],
    });
  });

  test(`a ${who} is named at once for disputing a true part`, async () => {
    const setting = await tableWith(altered);
    const { table, cheater } = setting;
    const before = async () => {
      for (const device of table.devices) device.idle = true;
      await table.world.run(5000);
      await volunteer(cheater, cheater.view.state.deck, { type: 'dispute', of: table.devices[2].view.me });
    };
    await assertNamed(setting, 'challenge', { before, honest: [table.devices[1 - altered]] });
  });

  test(`a ${who} is named at once for a split before the last shuffle, and nobody else makes one`, async () => {
    const setting = await tableWith(altered, (cheater) => {
      const { makeStep } = cheater.vault;
      cheater.vault.makeStep = (deck, me, task) =>
        task.type === 'shuffle'
          ? void cheater.after(1000, () => volunteer(cheater, deck, { type: 'split' }))
          : makeStep(deck, me, task);
    });
    const { table } = setting;
    await assertNamed(setting, 'forbidden', { honest: [table.devices[1 - altered]] });
    assert.deepEqual(table.devices[2].view.state.nextDeck.splits, {});
  });

  test(`a ${who} that does not follow suit is named with the last trick, and the round does not score`, async () => {
    const { table, cheater, start } = await tableWith(altered, undefined, 'nokosu', { rounds: 0 });
    await start();
    const { session } = cheater.device;
    const { ask } = session;
    let scored;
    session.ask = (body) => {
      const { state, me, hands } = cheater.view;
      const { round, results } = state.play.context;
      const cards =
        choiceDue(state, me) && round.trump && scored === undefined
          ? cardsInHand(round, round.turn, hands[round.turn])
          : [];
      const legal = cards.length ? legalPlays(cards, pieces(round.trick), round.trump) : [];
      const { position, ...piece } =
        cards.find((card) => !legal.includes(card) && mayPlay(round, card, card.position)) ?? {};
      if (piece.kind) scored = results.length;
      ask.call(session, piece.kind ? { ...body, move: { type: 'PLAY', piece, position } } : body);
    };
    await table.until(() => table.views.every(({ state }) => state.foul));
    const { foul, play } = table.views[2].state;
    assert.deepEqual([foul.reason, foul.device, play.context.results.length], ['revoke', cheater.view.me, scored]);
  });
}
