import { defineGame, type BotTurn, type Need, type Secrets } from 'dicelink/game';
import * as v from 'valibot';
import { board, styles } from './board.ts';
import { COLOURS, DECK, face, isEight } from './cards.ts';
import { CARDS_EACH, fits, machine, mayDraw, type Move, type Snapshot } from './rules.ts';
import { texts } from './texts.ts';

function need({ value, context: { turn: seat, shown } }: Snapshot): Need {
  const needs: Record<typeof value, Need> = {
    deal: { kind: 'deal', cardsEach: CARDS_EACH },
    turnUp: { kind: 'turn-up' },
    play: { kind: 'move', seat },
    draw: { kind: 'draw', seat },
    show: { kind: 'show', seat: shown.length },
    over: { kind: 'over' },
  };
  return needs[value];
}

function legalMoves({ context }: Snapshot, _seat: number, { cards }: Secrets): Move[] {
  const plays = (card: number): Move[] =>
    isEight(card) ? COLOURS.map((colour) => ({ type: 'PLAY', card, colour })) : [{ type: 'PLAY', card }];
  return [...cards.filter((card) => fits(context, card)).flatMap(plays), { type: mayDraw(context) ? 'DRAW' : 'PASS' }];
}

/** It stays in its longest colour, and keeps its eights for last. */
function bot({ moves, secrets, level, random }: BotTurn<Snapshot, Move>): Move {
  const rate = (move: Move): number => {
    if (move.type !== 'PLAY') return -100;
    const { colour = face(move.card).colour } = move;
    const length = secrets.cards.filter((card) => !isEight(card) && face(card).colour === colour).length;
    return length + face(move.card).value / 10 - (isEight(move.card) ? 10 : 0) + random() * (3 - level) ** 4;
  };
  const ratings = moves.map(rate);
  return moves[ratings.indexOf(Math.max(...ratings))];
}

export const crazyEights = defineGame({
  id: 'crazy-eights',
  version: 1,
  title: 'Crazy Eights',
  seats: [2, 5],
  options: { rounds: [3, 1, 5] },
  deck: { cards: () => DECK },
  machine,
  moves: v.variant('type', [
    v.strictObject({
      type: v.literal('PLAY'),
      card: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(DECK - 1)),
      colour: v.optional(v.picklist(COLOURS)),
    }),
    v.strictObject({ type: v.literal('DRAW') }),
    v.strictObject({ type: v.literal('PASS') }),
  ]),
  need,
  legalMoves,
  shows: (_, move) => (move.type === 'PLAY' ? [move.card] : []),
  scores: ({ context }) => context.totals,
  places: ({ context: { totals } }) => totals.map((total) => 1 + totals.filter((other) => other < total).length),
  roundsScored: ({ context }) => context.round,
  dealsAgain: ({ context }) => context.round + 1 < context.rounds,
  tell: (event, _, { text, name, cardName, colour }) =>
    event.type === 'PLAY' && event.colour
      ? text('asks', { name: name(event.seat), card: cardName(event.card), colour: colour(event.colour) })
      : undefined,
  bot,
  face,
  texts,
  board,
  styles,
});
