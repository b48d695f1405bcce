// What one seat knows of a round, and the deals that fit it.
import { range } from '../../util/lists.ts';
import { shuffled, type Random } from '../../util/random.ts';
import { deck, type Piece } from './piece.ts';
import { Playout, RANKINGS, toCode } from './playout.ts';
import { allPlays, type Round } from './round.ts';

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
export function guesser(round: Round, table: Playout, random: Random): () => Playout {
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
