import { defineGame, type Need } from 'dicelink/game';
import * as v from 'valibot';
import { board, styles, verdict } from './board.ts';
import { bot } from './bot.ts';
import { FACES, diceInPlay, machine, mayBid, nextToShow, type Move, type Snapshot } from './rules.ts';
import { texts } from './texts.ts';

function need({ value, context }: Snapshot): Need {
  if (value === 'roll') return { kind: 'secret-dice', sides: context.dice.map((count) => Array(count).fill(6)) };
  if (value === 'bid') return { kind: 'move', seat: context.turn };
  return value === 'show' ? { kind: 'show', seat: nextToShow(context) } : { kind: 'over' };
}

function legalMoves({ context }: Snapshot): Move[] {
  const counts = Array.from({ length: diceInPlay(context) }, (_, index) => index + 1);
  const bids = counts.flatMap((count) => FACES.map((face) => ({ type: 'BID' as const, count, face })));
  return [...bids.filter((bid) => mayBid(context, bid)), ...(context.bid ? [{ type: 'DOUBT' as const }] : [])];
}

export const liarsDice = defineGame({
  id: 'liars-dice',
  version: 1,
  title: 'Liar’s Dice',
  seats: [2, 6],
  options: { dice: [5, 4, 3, 2], onesAreWild: [true, false] },
  secretDice: true,
  machine,
  moves: v.variant('type', [
    v.strictObject({ type: v.literal('BID'), count: v.pipe(v.number(), v.integer()), face: v.picklist(FACES) }),
    v.strictObject({ type: v.literal('DOUBT') }),
  ]),
  need,
  legalMoves,
  scores: ({ context }) => context.dice,
  places: ({ context: { dice, out } }) =>
    dice.map((_, seat) => (out.includes(seat) ? dice.length - out.indexOf(seat) : 1)),
  roundsScored: ({ context }) => context.rounds,
  followsSummary: ({ context: { rounds, bids } }) => rounds > 0 && bids.includes(null),
  tell: (event, { value, context: { last } }, words) =>
    event.type === 'SHOWN' && value !== 'show'
      ? `${words.text('shows', { name: words.name(event.seat), dice: event.dice.join(', ') })} ${verdict(last!, words)}`
      : undefined,
  bot,
  texts,
  board,
  styles,
});
