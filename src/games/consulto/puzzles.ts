// A seat's review from the story of a finished game, with each decision as a puzzle.
import { MISTAKES_SHOWN, type Puzzle } from '../../game/puzzle.ts';
import { removeAt, replaceAt } from '../../util/lists.ts';
import { keptPositions, type Choice, type Valuer } from './advice.ts';
import type { Dice } from './box.ts';
import type { ConsultoContext, ConsultoMove } from './context.ts';
import { lossOf, review, type Decision, type Review } from './review.ts';
import { fill, type Sheet } from './sheet.ts';

export type Reviewed = Decision & { puzzle: Puzzle<ConsultoContext, ConsultoMove> };

export interface GameReview extends Review {
  decisions: Reviewed[];
  mistakes: Reviewed[];
}

/** For ranking mistakes: the points that are as bad as throwing away a certain win. */
const WIN = 100;

export const toMove = (choice: Choice, dice: Dice): ConsultoMove =>
  'box' in choice ? { type: 'SCORE', box: choice.box } : { type: 'ROLL', keep: keptPositions(dice, choice.keep) };

/** All sheets, as they stood in each of the seat's turns. */
function sheetsByTurn({ story, sheets: final, rules }: ConsultoContext, seat: number): Sheet[][] {
  const turns: Sheet[][] = [];
  let [sheets, dice]: [Sheet[], Dice] = [final.map(() => ({})), []];
  for (const happening of story) {
    if (happening.kind === 'roll') dice = happening.dice;
    if (happening.kind !== 'score') continue;
    if (happening.seat === seat) turns.push(sheets);
    sheets = replaceAt(sheets, happening.seat, fill(sheets[happening.seat], dice, happening.box, rules));
  }
  return turns;
}

export function reviewGame(valuer: Valuer, game: ConsultoContext, seat: number): GameReview {
  const turns = sheetsByTurn(game, seat);
  const actions = game.story.flatMap((happening) =>
    happening.kind !== 'opening' && happening.seat === seat ? happening : [],
  );
  const found = review(
    valuer,
    actions,
    turns.map((sheets) => removeAt(sheets, seat)),
  );
  const decisions = found.decisions.map((decision): Reviewed => {
    const { turn, dice, rollsLeft, chosen, choices } = decision;
    const position = { sheets: turns[turn - 1], turn: seat, dice: [...dice], keep: [], rollsLeft };
    const puzzle = {
      value: { roll: 'choosing' },
      context: { ...game, ...position, story: [] },
      hands: [],
      seat,
      made: toMove(chosen, dice),
      choices: choices.map((choice) => ({ move: toMove(choice, dice), ...lossOf(choices, choice) })),
    };
    return { ...decision, puzzle };
  });
  const harm = ({ cost, risk }: Decision): number => Math.max(cost, risk * WIN);
  const mistakes = decisions.filter(harm).sort((a, b) => harm(b) - harm(a));
  return { ...found, decisions, mistakes: mistakes.slice(0, MISTAKES_SHOWN) };
}
