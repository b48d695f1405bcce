import { expect } from 'chai';
import { verify } from '../../machines/verify.ts';
import { cardPoints } from '../../src/fair/deck-statements.ts';
import { positionsOf } from '../../src/fair/deck.ts';
import { add, times } from '../../src/fair/group.ts';
import { nobleGroup as group } from '../../src/fair/noble-group.ts';
import { mac } from '../../src/fair/keyring.ts';
import { allPlays, cardsInHand } from '../../src/games/nokosu/round.ts';
import { playUntil, startTable } from '../support/live-table.js';
import { until } from '../support/until.js';

// test/sim/false-cards.long.js has every false step. These take one over real data channels.
describe('a false share', () => {
  const altered = (seat) =>
    startTable('nokosu', 3, {
      prepare(devices) {
        const { vault } = devices[seat];
        const { makeStep } = vault;
        vault.makeStep = async (...values) => {
          const step = await makeStep(...values);
          return step.type === 'share' ? { ...step, shares: step.shares.toReversed() } : step;
        };
      },
    });

  it('is refused by the host, which names the guest', async () => {
    const [host] = await altered(1);
    expect(await host.notice('refused')).to.include({ seat: 1, reason: 'share' });
    expect(host.state.deck.shares).not.to.have.property(1);
  });

  it('is refused by the guests, whose records prove it against the host', async () => {
    const [, ...guests] = await altered(0);
    for (const guest of guests) {
      expect(await until(() => guest.view.own.doubts[0])).to.deep.include({ against: [0], reason: 'share' });
      expect(await verify(await guest.session.record())).to.include({ ok: false, code: 'share', seat: 0 });
    }
  });
});

describe("all that the host's device receives and stores in a round", () => {
  it("does not give away a guest's unplayed card", async () => {
    const devices = await startTable('nokosu', 3);
    const [host] = devices;
    await playUntil(devices, (state) => state.play.context.round.tricks.length === 4);
    const { deck, play } = host.state;
    const known = JSON.stringify([host.received, host.store.notes, host.store.rows]);
    const secrets = devices.map(
      ({ store }, device) =>
        group.hashToScalars('deck_secret', mac(store.notes.seed, `deck secret ${deck.keys[device].salt}`), 1)[0],
    );
    const cards = cardPoints(group, deck.cards);

    for (const seat of [1, 2]) {
      const hand = devices[seat].view.hands[seat];
      for (const [index, position] of positionsOf(deck, seat).entries()) {
        const shares = secrets.map((secret) => times(group, secret, deck.cipher.alpha[position]));
        expect(cards.indexOf(add(group, [deck.cipher.beta[position]], shares))).to.equal(hand[index]);
        expect(shares.map((share) => known.includes(share))).to.eql([0, 1, 2].map((device) => device !== seat));
      }
      expect(known).not.to.include(devices[seat].store.notes.seed);
      for (const { kind, colour, value } of cardsInHand(play.context.round, seat, hand))
        expect(known).not.to.include(JSON.stringify({ kind, colour, value }));
    }
    expect(known).to.include(JSON.stringify(allPlays(play.context.round).at(-1).piece));
    expect(host.view.hands.slice(1)).to.eql([undefined, undefined]);
  });
});
