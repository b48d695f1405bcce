import { expect } from 'chai';
import { verify } from '../../machines/verify.ts';
import { cardPoints } from '../../src/fair/deck.ts';
import { digest, toText } from '../../src/fair/digest.ts';
import { ristretto } from '../../src/fair/group.ts';
import { isOver } from '../../src/log/state.ts';
import { deck, samePiece } from '../../src/games/nokosu/piece.ts';
import { allPlays, cardsInHand, mayPlay, pieces } from '../../src/games/nokosu/round.ts';
import { legalPlays } from '../../src/games/nokosu/trick.ts';
import { playUntil, startTable } from '../support/live-table.js';
import { until } from '../support/until.js';

const stopped = (state) => state.foul || isOver(state);
const asMove = ({ position, ...piece }) => ({ type: 'PLAY', piece, position });

/** The device in `seat` passes what its vault's `method` gives through `change`. */
const altered = (seat, method, change) =>
  startTable('nokosu', 3, {
    prepare(devices) {
      const { vault } = devices[seat];
      const honest = vault[method];
      vault[method] = async (...values) => change(await honest(...values));
    },
  });

async function expectNamed(devices, seat, reason, choose) {
  await playUntil(devices, stopped, choose);
  for (const { state } of devices) expect(state.foul).to.include({ seat, reason });
  expect(devices[0].state.play.context.results).to.eql([]);
  expect(await verify(await devices[2].session.record())).to.include({ ok: false, code: reason, seat });
}

/** Makes one false play for `seat`, at the first chance that `find` sees. */
function once(seat, find) {
  let done = false;
  return (move, { state, view }) => {
    const { round } = state.play.context;
    if (done || move.type !== 'PLAY' || round.turn !== seat) return move;
    const play = find(round, cardsInHand(round, seat, view.hands[seat]))
      ?.map(asMove)
      .find(({ piece, position }) => mayPlay(round, piece, position));
    done = !!play;
    return play ?? move;
  };
}

for (const [who, seat] of Object.entries({ host: 0, guest: 1 })) {
  describe(`by the end of the round, an altered ${who} is named for`, () => {
    it('playing a card that it does not hold', async () => {
      const unheld = (_, [card]) =>
        deck(3)
          .filter((other) => !samePiece(other, card))
          .map((other) => ({ ...other, position: card.position }));
      await expectNamed(await startTable('nokosu', 3), seat, 'unheld', once(seat, unheld));
    });

    it('not following suit', async () => {
      const offSuit = (round, cards) =>
        cards.filter((card) => !legalPlays(cards, pieces(round.trick), round.trump).includes(card));
      // A round may offer no chance to; then the next does.
      const devices = await startTable('nokosu', 3, { settings: { rounds: 0 } });
      await playUntil(devices, stopped, once(seat, offSuit));
      for (const { state } of devices) expect(state.foul).to.include({ seat, reason: 'revoke' });
    });

    it('a doctored shuffle', async () => {
      const doctor = (points) => [ristretto.point('marked'), ristretto.point('marked too'), ...points.slice(2)].sort();
      await expectNamed(await altered(seat, 'shuffle', doctor), seat, 'shuffle');
    });

    it("swapping other players' cards", async () => {
      await expectNamed(
        await altered(seat, 'unseal', (points) => [...points.slice(0, -2), ...points.slice(-2).reverse()]),
        seat,
        'unseal',
      );
    });

    it('a false key', async () => {
      await expectNamed(await altered(seat, 'deckKey', () => digest('false')), seat, 'key');
    });
  });
}

describe('a withheld key', () => {
  it('voids the round, and the record marks the seat', async () => {
    const devices = await startTable('nokosu', 3);
    devices[1].dropsOut = ({ entry }) => entry?.type === 'key';
    await playUntil(devices, ({ marks }) => marks.length);
    expect(devices[2].state.play.context.results).to.eql([]);
    expect((await verify(await devices[2].session.record())).marks).to.eql([{ kind: 'withheld', seat: 1 }]);
  });
});

describe('a point that is no valid group element', () => {
  const spoil = (points) => [toText(new Uint8Array(32).fill(255)), ...points.slice(1)].sort();

  it('is refused by the host', async () => {
    const [host] = await altered(1, 'shuffle', spoil);
    expect(await host.notice('refused')).to.include({ seat: 1, reason: 'point' });
    expect(host.state.deal.shuffles).to.have.length(1);
  });

  it('is refused by the guests', async () => {
    const [, ...guests] = await altered(0, 'shuffle', spoil);
    for (const guest of guests)
      expect(await until(() => guest.view.own.doubts[0])).to.deep.include({ against: [0], reason: 'point' });
  });
});

describe("all that the host's device receives and stores in a round", () => {
  it("does not give away a guest's unplayed card", async () => {
    const devices = await startTable('nokosu', 3);
    const [host] = devices;
    await playUntil(devices, (state) => state.play.context.round.tricks.length === 4);
    const { deal, play } = host.state;
    const known = JSON.stringify([host.received, host.store.notes, host.store.rows]);
    const keys = await Promise.all(devices.map(({ vault }, device) => vault.deckKey(deal.locks[device].salt)));
    // The host's own shuffle is the whole deck under its own key, which says nothing of who gets what.
    const beyondOwnShuffle = known.replaceAll(JSON.stringify(deal.shuffles[0].points), '');
    const points = [...new Set(beyondOwnShuffle.match(/(?<=")[\w-]{43}(?=")/g))].filter(ristretto.isPoint);
    const cards = cardPoints(ristretto, deal);
    const opened = (key) =>
      [...points, ...ristretto.decrypt(points, key)].map((point) => cards.indexOf(point)).filter((card) => card >= 0);

    expect(opened(keys[0])).to.have.members(host.view.hands[0]);
    for (const seat of [1, 2]) {
      const { hands } = devices[seat].view;
      expect(opened(keys[seat]), 'with the key, the same attempt works').to.include.members(hands[seat]);
      expect(known).not.to.include(keys[seat]).and.not.to.include(devices[seat].store.notes.seed);
      for (const { kind, colour, value } of cardsInHand(play.context.round, seat, hands[seat]))
        expect(known).not.to.include(JSON.stringify({ kind, colour, value }));
    }
    expect(known).to.include(JSON.stringify(allPlays(play.context.round).at(-1).piece));
    expect(host.view.hands.slice(1)).to.eql([undefined, undefined]);
  });
});
