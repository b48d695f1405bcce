// A game as one device's players may see it. Boards render this and nothing else.
import type { Move, Snapshot } from './game.ts';

export type Coaching<Answer> = 'thinking' | 'failed' | Answer;

export interface PlayerView<
  S extends Snapshot = Snapshot,
  Hint extends object = object,
  Review extends object = object,
> {
  /** The open table. It holds no hidden card. */
  snapshot: S;
  /** Changes with each step of the game. */
  step: number;
  names: string[];
  scores: number[];
  places: number[];
  /** The seats that people play on this device. */
  mine: number[];
  /** The seat that may move here now. */
  acting?: number;
  /** This device's move on its way to the host. */
  sent?: Move;
  /** By seat: the dealt cards, where they may be shown. */
  hands: (number[] | undefined)[];
  /** What the acting player has selected so far, such as the dice to keep. */
  selected?: number[];
  /** Seats whose device is out of touch. */
  away: number[];
  /** How far a deal has come, from 0 to 1. */
  dealing?: number;
  /** Dice are in the air. */
  rolling: boolean;
  /** Changes with each finished roll. */
  rollCount: number;
  /** Other people play, and nobody on this device does. */
  watching: boolean;
  hintsAllowed: boolean;
  hint?: Coaching<Hint>;
  review?: { seat: number; result: Coaching<Review> };
  /** What the screen dwells on, though the game has moved on: a round's summary, or a phase that needs no move. */
  showing?: 'summary' | 'interlude';
  /** Explain each rule as it comes up. */
  guide?: boolean;
  /** A replay: every hand is on show. */
  open?: boolean;
}
