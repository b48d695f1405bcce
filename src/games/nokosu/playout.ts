// Nokosu Dice on small integers, fast enough to play out thousands of rounds for one decision, and the plain
// heuristic that plays them. A test holds it to the rule book.
import { explainRound } from './bid.ts';
import { range, sum } from '../../util/lists.ts';
import { COLOURS, PICKS, type Colour, type Piece } from './piece.ts';
import { rank, suit } from './trick.ts';

/** A piece is `colour * 8 + value`, plus `DIE` for a die. */
export const DIE = 64;
export const BLACK = DIE + 40;
export const TRUMP_SUIT = 5;
const NONE = -1;

export const toCode = ({ kind, colour, value }: Piece): number =>
  colour === 'black' ? BLACK : (kind === 'die' ? DIE : 0) + COLOURS.indexOf(colour) * 8 + value;
export const toPiece = (code: number): Piece => ({
  kind: code & DIE ? 'die' : 'card',
  colour: COLOURS[(code & 63) >> 3] ?? 'black',
  value: code & 7,
});

export interface Ranking {
  suit: Int8Array;
  rank: Int8Array;
  /** A guess at how likely each piece is to take a trick. */
  power: Float32Array;
}

function powerOf(strength: number): number {
  if (strength >= 20) return strength === 30 ? 0.95 : 0.72;
  return strength >= 10 ? 0.18 + (strength - 10) * 0.05 : [0, 0, 0.01, 0.03, 0.07, 0.16, 0.34, 0.62][strength];
}

/** By the trump die's colour and value. */
export const RANKINGS: Ranking[] = range(40).map((code) => {
  const trump = toPiece(code);
  const pieces = range(2 * DIE).map(toPiece);
  const suits = pieces.map((piece) => suit(piece, trump));
  return {
    suit: Int8Array.from(suits, (name) => (name === 'trump' ? TRUMP_SUIT : COLOURS.indexOf(name as Colour))),
    rank: Int8Array.from(pieces, (piece) => rank(piece, trump)),
    power: Float32Array.from(pieces, (piece) => (piece.colour === 'black' ? 0 : powerOf(rank(piece, trump)))),
  };
});

/** A round with every hand known or guessed. A pick is `die`, or `BLACK + 128 * back`. */
export class Playout {
  hands: number[][] = [];
  tricks: number[] = [];
  centre: number[] = [];
  picks = 0;
  turn = 0;
  ranking?: Ranking;
  played = 0;
  led = NONE;
  winning = NONE;
  winner = NONE;

  copy(): Playout {
    return this.copyTo(new Playout());
  }

  copyTo<Copy extends Playout>(copy: Copy): Copy {
    copy.hands = this.hands.map((hand) => hand.slice());
    copy.tricks = this.tricks.slice();
    copy.centre = this.centre.slice();
    copy.picks = this.picks;
    copy.turn = this.turn;
    copy.ranking = this.ranking;
    copy.played = this.played;
    copy.led = this.led;
    copy.winning = this.winning;
    copy.winner = this.winner;
    return copy;
  }

  get done(): boolean {
    return this.hands[this.turn].length === 1;
  }

  moves(): number[] {
    const hand = this.hands[this.turn];
    if (!this.ranking) return this.#picks(hand);
    const { suit } = this.ranking;
    const { led } = this;
    let dice = 0;
    let following = 0;
    for (let at = 0; at < hand.length; at++) {
      dice += hand[at] >> 6;
      if (suit[hand[at]] === led && hand[at] !== BLACK) following |= 1 << (hand[at] >> 6);
    }
    // A bit for the cards and one for the dice; the last die stays.
    const free = dice > 1 ? 3 : 1;
    const moves: number[] = [];
    for (let at = 0; at < hand.length; at++) {
      const piece = hand[at];
      if ((free >> (piece >> 6)) & 1 && piece !== BLACK && (!(following & free) || suit[piece] === led))
        moves.push(piece);
    }
    return moves;
  }

  #picks(hand: number[]): number[] {
    const { centre } = this;
    const moves = centre.filter((die, at) => die !== BLACK && centre.indexOf(die) === at);
    if (centre.includes(BLACK) && !hand.includes(BLACK))
      for (let at = 0, coloured = moves.length; at < coloured; at++) moves.push(BLACK + 128 * moves[at]);
    return moves;
  }

  make(move: number): void {
    const hand = this.hands[this.turn];
    const seats = this.hands.length;
    if (this.ranking) {
      remove(hand, move);
      this.lay(move, this.turn);
    } else {
      hand.push(move & 127);
      remove(this.centre, move & 127);
      if (move > 127) remove(this.centre, move >> 7);
      if (++this.picks === PICKS * seats) this.ranking = RANKINGS[this.centre.find((die) => die !== BLACK)! & 63];
    }
    this.turn = (this.turn + 1) % seats;
    if (this.played < seats) return;
    this.tricks[(this.turn = this.winner)]++;
    this.played = 0;
    this.led = this.winning = NONE;
  }

  /** Adds a piece to the trick. */
  lay(piece: number, seat: number): void {
    if (!this.played++) this.led = this.ranking!.suit[piece];
    if (!this.beats(piece)) return;
    this.winning = this.ranking!.rank[piece];
    this.winner = seat;
  }

  beats(piece: number): boolean {
    const { suit, rank } = this.ranking!;
    return (suit[piece] === this.led || suit[piece] === TRUMP_SUIT || this.led === NONE) && rank[piece] >= this.winning;
  }

  scores(): number[] {
    return explainRound(this.hands.map((hand, seat) => ({ bid: hand[0] & 7, tricks: this.tricks[seat] }))).map(
      ({ points }) => points,
    );
  }

  /** A seat's points at the end, less the mean of the others'. */
  lead(seat: number): number {
    const scores = this.scores();
    return scores[seat] - (sum(scores) - scores[seat]) / (scores.length - 1);
  }

  /** The plain heuristic. It looks only at the hand of the seat whose turn it is, and at the open table. */
  plainMove(): number {
    const moves = this.moves();
    return moves.length === 1 ? moves[0] : this.ranking ? this.#plainPlay(moves, this.ranking) : this.#plainPick();
  }

  /** Takes a die whose value is near the tricks that the hand promises, and a spread of values to fall back on. */
  #plainPick(): number {
    const hand = this.hands[this.turn];
    let promise = 0;
    for (const piece of hand) promise += piece === BLACK ? 0 : 0.08 + Math.max(0, (piece & 7) - 3) * 0.13;
    promise *= (14 / hand.length) * (4 / this.hands.length);
    const hasBlack = hand.includes(BLACK);
    const aim = hasBlack ? 0 : promise;
    let best = NONE;
    let least = Infinity;
    for (const die of this.centre) {
      if (die === BLACK) continue;
      let miss = Math.abs((die & 7) - aim);
      if (!hasBlack) for (const own of hand) if (own & DIE && (own & 7) === (die & 7)) miss += 1.2;
      if (miss < least) {
        best = die;
        least = miss;
      }
    }
    return promise < 1.7 && !hasBlack && this.centre.includes(BLACK) ? BLACK + 128 * best : best;
  }

  /** Picks the bid that the hand is heading for, then wins or ducks to reach it. */
  #plainPlay(moves: number[], { power, rank }: Ranking): number {
    const hand = this.hands[this.turn];
    const won = this.tricks[this.turn];
    let strength = 0;
    for (let at = 0; at < hand.length; at++) strength += power[hand[at]];
    strength *= 3.4 / this.hands.length;
    let bid = NONE;
    let least = Infinity;
    for (let at = 0; at < hand.length; at++) {
      const piece = hand[at];
      if (!(piece & DIE) || (piece & 7) < won) continue;
      const miss = piece === BLACK ? -1 : Math.abs((piece & 7) - won - strength + power[piece]);
      if (miss < least) {
        bid = piece;
        least = miss;
      }
    }
    const wanted = bid === NONE || (won && hand.includes(BLACK)) ? 9 : (bid & 7) - won;
    const eager = wanted > 0 && wanted > strength - 1.2;
    const last = this.played === this.hands.length - 1;

    let best = NONE;
    let most = -Infinity;
    for (let at = 0; at < moves.length; at++) {
      const piece = moves[at];
      const height = power[piece] + rank[piece] / 100;
      let merit: number;
      if (!this.beats(piece)) merit = eager ? 1 - height : 3 + height;
      else if (eager) merit = last ? 4 - height : height > 0.3 ? 2 + height : 0.9 - height;
      else merit = last ? height : 1.5 - height;
      // The bid stays; dice that can no longer be the bid go first, and other dice last.
      if (piece === bid) merit -= 5;
      else if (piece & DIE) merit += (piece & 7) < won ? 0.05 : -0.25;
      if (merit > most) {
        best = piece;
        most = merit;
      }
    }
    return best;
  }
}

function remove(pieces: number[], piece: number): void {
  pieces[pieces.indexOf(piece)] = pieces[pieces.length - 1];
  pieces.pop();
}
