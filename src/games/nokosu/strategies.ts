// Nokosu Dice bots. Each is given the open table and its own cards, and nothing else.
// Level 1 is the plain heuristic with slips, level 2 the heuristic, level 3 a search over the deals that fit.
import { range, sum } from '../../util/lists.ts';
import { deck, type Piece } from './piece.ts';
import { allPlays, cardsInHand, type Round } from './round.ts';
import { Playout, RANKINGS, toCode, toPiece } from './playout.ts';
import { oneOf, shuffled, type Random } from '../../util/random.ts';

export type Decision = { die: Piece; back?: Piece } | { piece: Piece; position?: number };

/** Playouts for one decision. The deadline cuts in only on slow devices. */
const PLAYOUTS = 2400;
const DEADLINE = 450;
const SLIPS = 0.25;

/** The table as the acting seat sees it: the others hold only their dice. */
export function seen(round: Round, cards: readonly Piece[]): Playout {
  const table = new Playout();
  table.hands = round.players.map(({ dice }, seat) => [...dice, ...(seat === round.turn ? cards : [])].map(toCode));
  table.tricks = round.players.map(({ tricks }) => tricks);
  table.centre = round.centre.map(toCode);
  table.picks = round.picks;
  table.turn = round.turn;
  table.ranking = round.trump && RANKINGS[toCode(round.trump) & 63];
  for (const { piece, seat } of round.trick) table.lay(toCode(piece), seat);
  return table;
}

/** Deals the unseen cards at random, keeping from each seat the suits that it has failed to follow. */
function guesser(round: Round, table: Playout, random: Random): () => Playout {
  const seats = round.players.length;
  const plays = allPlays(round);
  const known = new Set([...table.hands[round.turn], ...plays.map(({ piece }) => toCode(piece))]);
  const unseen = deck(seats)
    .map(toCode)
    .filter((card) => !known.has(card));
  const suitOf = (card: number): number => table.ranking?.suit[card] ?? 0;
  const voids = range(seats + 1).map(() => 0);
  for (const [index, { seat, piece }] of plays.entries()) {
    const led = suitOf(toCode(plays[index - (index % seats)].piece));
    if (suitOf(toCode(piece)) !== led) voids[seat] |= 1 << led;
  }
  // One owner for each unseen card; `seats` stands for a card that was not dealt.
  const owners = round.players.flatMap(({ positions }, seat) => (seat === round.turn ? [] : positions.map(() => seat)));
  while (owners.length < unseen.length) owners.push(seats);
  const misfit = (at: number, card: number): number => (voids[owners[at]] >> suitOf(card)) & 1;

  return () => {
    shuffled(unseen, random);
    // Swaps that make nothing worse walk to a deal that fits. The bound is for a table at which somebody has cheated.
    for (
      let swaps = 0, at;
      swaps < 2000 && (at = unseen.findIndex((card, index) => misfit(index, card))) >= 0;
      swaps++
    ) {
      const other = Math.floor(random() * unseen.length);
      if (misfit(at, unseen[other]) + misfit(other, unseen[at]) <= 1 + misfit(other, unseen[other]))
        [unseen[at], unseen[other]] = [unseen[other], unseen[at]];
    }
    const deal = table.copy();
    unseen.forEach((card, at) => deal.hands[owners[at]]?.push(card));
    return deal;
  };
}

/** Tries every move on the same guessed deals, and halves the field as the evidence grows. */
function search(round: Round, table: Playout, random: Random, now: () => number): number {
  const guess = guesser(round, table, random);
  const deadline = now() + DEADLINE;
  let field = [...new Set(table.moves())].sort((a, b) => a - b).map((move) => ({ move, merit: 0 }));
  const stages = Math.ceil(Math.log2(field.length));
  while (field.length > 1) {
    for (let spent = 0; spent < PLAYOUTS / stages && now() < deadline; spent += field.length) {
      const deal = guess();
      for (const option of field) {
        const playout = deal.copy();
        playout.make(option.move);
        while (!playout.done) playout.make(playout.plainMove());
        const scores = playout.scores();
        const own = scores[round.turn];
        option.merit += own - (sum(scores) - own) / (scores.length - 1);
      }
    }
    field = field.sort((a, b) => b.merit - a.merit).slice(0, Math.ceil(field.length / 2));
  }
  return field[0].move;
}

/** `dealt` is the acting seat's dealt hand. Level 0 plays at random, for benchmarks. */
export function decide(
  round: Round,
  dealt: readonly number[],
  level: number,
  random: Random,
  now: () => number = () => performance.now(),
): Decision {
  const cards = cardsInHand(round, round.turn, dealt);
  const table = seen(round, cards);
  const slips = level === 0 || (level === 1 && random() < SLIPS);
  const move = slips ? oneOf(table.moves(), random) : level < 3 ? table.plainMove() : search(round, table, random, now);
  if (!table.ranking)
    return move > 127 ? { die: toPiece(move & 127), back: toPiece(move >> 7) } : { die: toPiece(move) };
  return { piece: toPiece(move), position: cards.find((card) => toCode(card) === move)?.position };
}
