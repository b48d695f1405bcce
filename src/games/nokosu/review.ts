// A finished round, judged for one seat by what that seat knew at each of its decisions.
import { MISTAKES_SHOWN, type Puzzle } from '../../game/puzzle.ts';
import { sum } from '../../util/lists.ts';
import type { NokosuContext } from './context.ts';
import { codeOf, courseOf, dealtHands, decisionsOf, toDecision, toMove, type Decision } from './decision.ts';
import { calibrated } from './expert/calibration.ts';
import { Outlook, STANDARD_ERRORS } from './expert/outlook.ts';
import { inquiry, movesByHabit, search, type Limits } from './expert/search.ts';
import type { Piece } from './piece.ts';
import { cardsInHand, scoreRound, type Round } from './round.ts';
import { sortPieces } from './trick.ts';

export interface Judged {
  /** In points of lead over the others; 0 where that is within the margin. */
  cost: number;
  margin: number;
  /** Of making a bid after this decision, and after the best. */
  chance: number;
  bestChance: number;
  puzzle: Puzzle<NokosuContext, ReturnType<typeof toMove>>;
}

export interface Review {
  cost: number;
  /** The mean of the decisions' margins. */
  margin: number;
  made: boolean;
  decisions: Judged[];
  mistakes: Judged[];
  trump: Piece;
  /** By seat: dice and cards after the draft. */
  hands: Piece[][];
}

/** The others are only guessed at. */
const LEAST_MARGIN = 0.5;
/** Times the expert's effort, for the move made and the expert's own; and the share of those deals for the rest. */
const [SCALE, GLANCE] = [3, 0.1];

const marginOf = (error: number): number => Math.max(LEAST_MARGIN, STANDARD_ERRORS * error);

/** The expert's choice is measured on deals other than those that chose it, which would flatter it. */
function judge(round: Round, made: Decision, hands: number[][], limits: Limits): Judged {
  const { turn: seat } = round;
  const cards = cardsInHand(round, seat, hands[seat]);
  const [{ move: favourite }] = search(round, cards, limits);
  const { beliefs, tryOut } = inquiry(round, cards, { ...limits, scale: SCALE });
  const pair = tryOut(
    [...new Set([favourite, codeOf(made)])].map((move) => new Outlook(move)),
    beliefs,
    0.7,
  );
  const others = movesByHabit(beliefs[0]).filter((move) => pair.every((outlook) => outlook.move !== move));
  const rest = tryOut(
    others.map((move) => new Outlook(move)),
    beliefs.slice(0, Math.ceil(pair[0].leads.length * GLANCE)),
    1,
  );
  const own = pair.at(-1)!;
  const best = pair[0].over(own).gain > 0 ? pair[0] : own;
  const lossOf = (outlook: Outlook): { cost: number; margin: number } => {
    const { gain, error } = outlook.over(best);
    return { cost: -gain > marginOf(error) ? -gain : 0, margin: marginOf(error) };
  };
  const choices = [best, ...[...pair, ...rest].filter((outlook) => outlook !== best)].map((outlook) => ({
    move: toMove(toDecision(outlook.move, round, cards)),
    cost: lossOf(outlook).cost,
  }));
  const context = { rounds: 1, round, results: [], played: [], story: [] };
  return {
    cost: lossOf(own).cost,
    margin: marginOf(pair[0].over(own).error),
    chance: calibrated(own.figures.made[seat]),
    bestChance: calibrated(best.figures.made[seat]),
    puzzle: { value: round.trump ? 'trick' : 'draft', context, hands, seat, made: toMove(made), choices },
  };
}

export function review(ended: Round, seat: number, limits: Limits, progress?: (share: number) => void): Review {
  const [rounds, hands] = [courseOf(ended), dealtHands(ended)];
  const own = decisionsOf(ended).flatMap((made, index) =>
    rounds[index].turn === seat ? { round: rounds[index], made } : [],
  );
  const decisions = own.map(({ round, made }, index) => {
    progress?.(index / own.length);
    return judge(round, made, hands, limits);
  });
  const margins = decisions.flatMap(({ margin, puzzle }) => (puzzle.choices.length > 1 ? margin : []));
  const placed = rounds.find(({ trump }) => trump)!;
  const { bid, tricks } = scoreRound(ended)[seat];
  return {
    cost: sum(decisions.map(({ cost }) => cost)),
    margin: sum(margins) / margins.length,
    made: bid === tricks,
    decisions,
    mistakes: decisions
      .filter(({ cost }) => cost)
      .sort((a, b) => b.cost - a.cost)
      .slice(0, MISTAKES_SHOWN),
    trump: placed.trump!,
    hands: placed.players.map(({ dice }, each) => [
      ...dice,
      ...sortPieces(cardsInHand(placed, each, hands[each]), placed.trump),
    ]),
  };
}
