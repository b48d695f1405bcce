// How a game looks and what it says. A board is handed its parts, so that a definition needs no DOM.
import type { GameEvent, Secrets, TypedMove } from './definition.ts';

export const COLOURS = ['red', 'blue', 'yellow', 'green', 'purple'] as const;
export type Colour = (typeof COLOURS)[number];

/** A card has a colour, and a value of one or two characters. */
export interface Face {
  colour: Colour;
  value: number | string;
}

/** Words in the reader's language. */
export interface Words {
  /** One of the game's texts, or else the key, with each `{name}` in it replaced by that value. */
  text(key: string, values?: object): string;
  name(seat: number): string;
  colour(colour: Colour): string;
  /** Such as "red 4". */
  cardName(card: number): string;
}

export interface BoardView<S, M> {
  /** The open table. It holds no secret. */
  snapshot: S;
  /** The seat whose secrets are on show. Absent for a watcher. */
  seat?: number;
  /** The seat that is to move, if any is. */
  turn?: number;
  secrets: Secrets;
  /** The moves that can be made on this device now. */
  moves: readonly M[];
  play(move: M): void;
  /** What the player has chosen on the way to a move. Each step of the game empties it. */
  draft: Readonly<Record<string, number | undefined>>;
  setDraft(change: Record<string, number | undefined>): void;
  /** A round has been scored, and the player has yet to go on. `snapshot` stays at that moment. */
  summary: boolean;
  /** A phase that `isInterlude` names has only just begun. */
  interlude: boolean;
}

/** The parts of the built-in games. Each gives something that a template can hold. */
export interface Kit<M> extends Words {
  /** Lit's template tag. */
  html(strings: TemplateStringsArray, ...values: unknown[]): unknown;
  /** Every seat with its score, and with whatever `note` gives for it. */
  seats(note?: (seat: number) => unknown): unknown;
  /** Without a value, it is hidden. */
  die(value?: number, colour?: Colour): unknown;
  /** Without a number, it lies face down. */
  card(card?: number): unknown;
  /** Makes the move, and is disabled unless that is legal. `look` is `button`, `primary` or a class of your own. */
  button(move: M, content?: unknown, look?: string): unknown;
}

export interface Looks<S, M extends TypedMove> {
  /** By language, then by key. */
  texts?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  face?(card: number): Face;
  /** A move's name. By default the text with its type as the key. */
  label?(move: M, words: Words): string;
  /** A sentence for the history and for screen readers, or nothing for the plain one. */
  tell?(event: GameEvent<M>, after: S, words: Words): string | undefined;
  /** What the plain board says of the position. By default it lists the context's numbers and words. */
  describe?(snapshot: S, words: Words): string;
  board?(view: BoardView<S, M>, kit: Kit<M>): unknown;
  /** CSS for the board. */
  styles?: string;
}
