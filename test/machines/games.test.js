import { expect } from 'chai';
import { createActor } from 'xstate';
import { consultoMachine, nokosuMachine } from '../../machines/index.ts';
import { decide } from '../../src/games/nokosu/bot.ts';
import { seeded } from '../../src/util/random.ts';
import { BOXES } from '../../src/games/consulto/box.ts';
import { rollSides } from '../../src/games/nokosu/round.ts';
import { dealRound } from '../support/matches.js';

function start(machine, input) {
  const actor = createActor(machine, { input }).start();
  const now = () => actor.getSnapshot();
  const roll = (seat, values, keep = []) =>
    [
      { type: 'ROLL', seat, keep },
      { type: 'DICE', values },
    ].forEach((event) => actor.send(event));
  return { send: (event) => actor.send(event), now, roll };
}

describe("Consulto's statechart", () => {
  it('lets those tied for highest roll again for the start', () => {
    const { roll, now } = start(consultoMachine, { players: 4 });
    roll(0, [2, 6, 1, 6]);
    expect(now().context.contenders).to.eql([1, 3]);
    roll(1, [3, 4]);
    expect([now().value, now().context.turn]).to.eql([{ roll: 'ready' }, 3]);
  });

  it('allows three rolls, in which a kept die may be rolled again', () => {
    const { roll, now } = start(consultoMachine, { players: 1 });
    expect(
      [
        { type: 'SCORE', box: 'ones' },
        { type: 'ROLL', keep: [0] },
      ].map((move) => now().can({ ...move, seat: 0 })),
    ).to.eql([false, false]);
    roll(0, [1, 2, 3, 4, 5]);
    roll(0, [6, 6, 6], [0, 4]);
    roll(0, [2, 2], [1, 2, 3]);
    expect(now().context.dice).to.eql([2, 6, 6, 6, 2]);
    expect(now().can({ type: 'ROLL', seat: 0, keep: [] })).to.equal(false);
  });

  it('is over when every sheet is full', () => {
    const { roll, send, now } = start(consultoMachine, { players: 1 });
    for (const box of BOXES) {
      expect(now().status).to.equal('active');
      roll(0, [1, 2, 3, 4, 5]);
      send({ type: 'SCORE', seat: 0, box });
    }
    expect([now().value, now().status]).to.eql(['over', 'done']);
  });
});

describe("Nokosu Dice's statechart", () => {
  it('goes through the phases once for each player, and passes the deal left', () => {
    const { roll, send, now } = start(nokosuMachine, { players: 3 });
    const random = seeded(1);
    roll(0, [3]);
    for (const dealer of [2, 0, 1]) {
      expect([now().value, now().context.round.dealer]).to.eql(['deal', dealer]);
      const { hands } = dealRound(3, random);
      send({ type: 'DEALT' });
      roll(
        dealer,
        rollSides(3).map((sides) => 1 + Math.floor(random() * sides)),
      );
      for (const [phase, type, moves] of [
        ['draft', 'PICK', 9],
        ['trick', 'PLAY', 36],
      ]) {
        for (let made = 0; made < moves; made++) {
          const { round } = now().context;
          expect(now().value).to.equal(phase);
          send({ type, seat: round.turn, ...decide(round, hands[round.turn], 2, random) });
        }
      }
      expect(now().value).to.equal('score');
      send({ type: 'AUDITED' });
    }
    expect([now().value, now().context.results.length]).to.eql(['over', 3]);
  });
});
