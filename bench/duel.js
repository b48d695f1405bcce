// Consulto for two: the expert, which plays its last boxes to win, against perfect play for points.
import { advise } from '../src/games/consulto/advice.ts';
import { BOXES } from '../src/games/consulto/box.ts';
import { total } from '../src/games/consulto/sheet.ts';
import { Solver } from '../src/games/consulto/solver.ts';
import { counsellor } from '../src/games/consulto/winning.ts';
import { range } from '../src/util/lists.ts';
import { seeded } from '../src/util/random.ts';
import { estimate, playTurn } from '../test/support/matches.js';
import { number } from './report.js';

/** The expert plays for points until then. */
const SHARED_TURNS = 10;

/** The expert's share of two games with the same dice, one in each seat. A tie is half a win. */
function pair(solver, seed) {
  const diceOf = (seat, turn) => seeded(Math.imul(seed * 26 + seat * 13 + turn, 0x2545f491));
  const turnOf = (sheet, seat, turn, rank) =>
    playTurn('consulto', sheet, (position) => rank(position)[0], diceOf(seat, turn));
  const forPoints = (sheets, seat) => [
    ...sheets,
    turnOf(sheets.at(-1), seat, sheets.length - 1, (position) => advise(solver, position)),
  ];
  const plain = [0, 1].map((seat) => BOXES.reduce((sheets) => forPoints(sheets, seat), [{}]));
  const shares = [0, 1].map((seat) => {
    const rival = plain[1 - seat];
    let sheet = plain[seat][SHARED_TURNS];
    for (let turn = SHARED_TURNS; turn < BOXES.length; turn++)
      sheet = turnOf(sheet, seat, turn, counsellor(solver, sheet, [rival[turn + seat]]));
    return (1 + Math.sign(total(sheet) - total(rival.at(-1)))) / 2;
  });
  return (shares[0] + shares[1]) / 2;
}

export function* duel(_stage, games = 200_000) {
  const solver = new Solver('consulto');
  const { mean, error } = estimate(range(games / 2).map((seed) => pair(solver, seed)));
  yield {
    what: `expert Consulto bot against perfect play for points, share of ${number(+games)} games`,
    ours: `${(100 * mean).toFixed(2)} ± ${(196 * error).toFixed(2)}%`,
    target: '> 50%, outside the interval',
    holds: mean - 1.96 * error > 0.5,
  };
}
