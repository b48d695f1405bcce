// A game as one device's players may see it. Boards render this and nothing else.
import type { Move, Snapshot } from './game.ts';

export type Coaching<Answer> = 'thinking' | 'failed' | Answer;

export interface PlayerView<S extends Snapshot = Snapshot, Hint extends object = object> {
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
  /** A bot plays a seat of this device's for now. */
  standingIn?: boolean;
  /** A move made on this device can be taken back, or is being taken back. */
  undo?: 'offered' | 'asked';
  /** Moves can be taken back at this table, by a player on this device. */
  undoAllowed?: boolean;
  /** The player wants a box or card to take a second tap. */
  confirming?: boolean;
  hintsAllowed: boolean;
  hint?: Coaching<Hint>;
  /** What the screen dwells on, though the game has moved on: a round's summary, or a phase that needs no move. */
  showing?: 'summary' | 'interlude';
  /** A past decision is being tried again. */
  practising?: boolean;
  /** A replay: every hand is on show. */
  open?: boolean;
}
