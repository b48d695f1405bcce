// A playout that also keeps what every player can count: the pieces still to come, and who has failed to follow.
import { range } from '../../../util/lists.ts';
import { deck } from '../piece.ts';
import { BLACK, Playout, toCode, type Ranking } from '../playout.ts';

/** A suit's pieces stand on up to ten levels. One more holds a zero. */
export const LEVELS = 11;
const NONE_COUNTED = range(6 * LEVELS).map(() => 0);
const CARDS = range(6).map((seats) => (seats < 3 ? [] : deck(seats).map(toCode)));

/** Where a piece stands in `Counted.atLeast`. */
export function placeOf({ suit, rank }: Ranking, piece: number): number {
  const height = rank[piece];
  return suit[piece] * LEVELS + (height < 10 ? height : height < 20 ? height - 10 : height / 10 + 6);
}

export class Counted extends Playout {
  /** By suit and level: the pieces at least that high which have not been played, sealed cards included. */
  atLeast = NONE_COUNTED.slice();
  /** By seat, a bit for each suit of which it has no card. */
  voids = [0, 0, 0, 0, 0];

  override copy(): Counted {
    const copy = this.copyTo(new Counted());
    copy.atLeast = this.atLeast.slice();
    copy.voids = this.voids.slice();
    return copy;
  }

  override make(move: number): void {
    const { ranking, led, turn } = this;
    super.make(move);
    if (ranking) {
      if (led >= 0 && ranking.suit[move] !== led) this.voids[turn] |= 1 << led;
      this.#count(move, -1);
    } else if (this.ranking) {
      for (const card of CARDS[this.hands.length]) this.#count(card, 1);
      for (const hand of this.hands) for (const piece of hand) if (piece > 63 && piece !== BLACK) this.#count(piece, 1);
    }
  }

  #count(piece: number, change: number): void {
    const lowest = this.ranking!.suit[piece] * LEVELS;
    for (let at = placeOf(this.ranking!, piece); at >= lowest; at--) this.atLeast[at] += change;
  }
}
