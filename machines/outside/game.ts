// From an author's definition to a game that a table can run, whatever its code does.
import type { BotView } from '../../src/game/bot.ts';
import { checkDefinition } from '../../src/game/check.ts';
import type { AnyDefinition } from '../../src/game/definition.ts';
import type { Game, Move, Rules, Schema } from '../../src/game/game.ts';
import { canonical } from '../../src/log/entry.ts';
import { oneOf, type Random } from '../../src/util/random.ts';
import { outsideChart, tryMove, type OutsideSnapshot } from './chart.ts';
import type { Course } from './course.ts';
import { complete } from './moves.ts';
import { STUCK, isAmong, offeredMoves } from './offers.ts';
import { quote } from './sandbox.ts';
import { deckOf, secretsOf } from './secrets.ts';

export interface OutsideGame extends Game {
  think(view: BotView, random?: Random): Promise<Move>;
}

/** Hears of a fault in code that is no part of the rules, which the game outlives. */
export type Report = (fault: string) => void;

/** The game's own schema is asked later, once the table's fields are off the move. */
const ANY_MOVE: Schema = {
  '~standard': {
    validate(value) {
      const move = value as Move;
      const isMove = typeof move.type === 'string' && !move.type.startsWith('xstate.') && !('seat' in move);
      // JSON reads 1e999 and cannot write it, so a host that logged it would pass on an entry that is not the signed one.
      const survives = canonical(move) === canonical(JSON.parse(JSON.stringify(move)));
      return isMove && survives ? { value } : { issues: [{ message: 'This is no move' }] };
    },
  },
};

function rulesOf(definition: AnyDefinition): Rules<OutsideSnapshot> {
  const read =
    <Key extends keyof Course>(key: Key) =>
    ({ context }: OutsideSnapshot): Course[Key] =>
      context.course[key];
  return {
    machine: outsideChart(definition),
    moves: ANY_MOVE,
    need: read('need'),
    scores: read('scores'),
    places: read('places'),
    roundsScored: read('roundsScored'),
    isInterlude: read('isInterlude'),
    followsSummary: read('followsSummary'),
    dealsAgain: read('dealsAgain'),
    checkHands: read('falsePlay'),
    fault: read('fault'),
    mayUndo: (_, after) => after.context.course.mayUndo,
    shows: ({ context }, move) => tryMove(context.course, move)?.shown ?? [],
    complete: ({ context }, move, hand) => complete(context.course, move, hand),
  };
}

/** A bot that fails is replaced by chance for that move. */
async function think({ context, seat, cards, level }: BotView, random: Random, report: Report): Promise<Move> {
  const { course } = context as OutsideSnapshot['context'];
  const [{ definition }, snapshot] = [course, course.game!];
  const secrets = secretsOf(course, seat, cards);
  const moves = offeredMoves(course, secrets);
  if (!definition.bot || moves[0] === STUCK) return oneOf(moves, random);
  try {
    const move = await definition.bot({ snapshot, seat, secrets, moves: structuredClone(moves), level, random });
    if (move && isAmong(moves, move)) return moves.find((each) => isAmong([each], move))!;
    report(`bot() gives ${quote(move)}, which is no legal move`);
  } catch (error) {
    report(`bot() threw ${error}`);
  }
  return oneOf(moves, random);
}

export function outsideGame(definition: AnyDefinition, report: Report = () => {}): OutsideGame {
  checkDefinition(definition);
  const { id, version, title, seats, variants = ['standard'], options } = definition;
  const rules = rulesOf(definition) as Rules;
  return {
    ...{ id, version, title, seats, variants, options },
    deck: deckOf(definition),
    loadRules: async () => rules,
    think: (view, random = Math.random) => think(view, random, report),
  };
}
