import { expect } from 'chai';
import { seriesOf } from '../../src/game/series.ts';
import { places } from '../../src/util/lists.ts';

/** `Ada#1` is Ada on device 1. */
const entrant = (text) => ({ name: text.split('#')[0], id: text.includes('#') ? Number(text.split('#')[1]) : null });
const game = (result, target) => ({
  players: Object.keys(result).map(entrant),
  scores: Object.values(result),
  places: places(Object.values(result)),
  target,
});
const table = (games) => seriesOf(games).standings.map(({ name, wins, points }) => `${name} ${wins} ${points}`);

describe('a series', () => {
  it('follows a player to another seat or device, and keeps those who left', () => {
    const games = [game({ 'Ada#0': 10, 'Bo#1': 20, 'Cy#2': 5 }), game({ 'Bo#3': 1, 'Ada#0': 2 })];
    expect(table(games)).to.eql(['Bo 1 21', 'Ada 1 12', 'Cy 0 5']);
  });

  it('tells two people of one name apart, and a person from a bot', () => {
    const games = [game({ 'Ada#0': 9, 'Ada#1': 1, Pip: 3 }), game({ 'Ada#1': 2, 'Ada#0': 8, 'Pip#2': 4 })];
    expect(table(games)).to.eql(['Ada 0 3', 'Ada 2 17', 'Pip 0 4', 'Pip 0 3']);
  });

  it('counts no win for playing alone, and nothing for an unfinished game', () => {
    expect(table([game({ 'Ada#0': 9 }), { players: [entrant('Ada#0')] }])).to.eql(['Ada 0 9']);
  });

  it('plays a tie at the target on, and begins anew after its winner', () => {
    const games = [game({ 'Ada#0': 5, 'Bo#1': 5 }, 1), game({ 'Ada#0': 1, 'Bo#1': 2 }, 1)];
    expect(seriesOf(games.slice(0, 1)).winner).to.equal(undefined);
    expect(seriesOf(games).winner).to.equal(1);
    expect(table([...games, game({ 'Ada#0': 7, 'Bo#1': 2 }, 2)])).to.eql(['Ada 1 7', 'Bo 0 2']);
  });
});
