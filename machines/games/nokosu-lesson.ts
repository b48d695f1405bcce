// The guide's round: one fixed deal against two bots that always answer alike. It needs no table and no log.
import type { NokosuMove } from '../../src/games/nokosu/context.ts';
import { toMove } from '../../src/games/nokosu/decision.ts';
import { LEARNER, pagesUntil, type Page } from '../../src/games/nokosu/lesson.ts';
import { SETUPS, deck, isBlack } from '../../src/games/nokosu/piece.ts';
import { rollSides } from '../../src/games/nokosu/round.ts';
import { decidePlainly } from '../../src/games/nokosu/strategies.ts';
import { firstSnapshot, nextSnapshot } from '../../src/log/play.ts';
import { range } from '../../src/util/lists.ts';
import { seeded, shuffled } from '../../src/util/random.ts';
import { nokosuChart, type NokosuEvent, type NokosuSnapshot } from './nokosu.ts';

const SEATS = 3;
/** Whoever takes every suggestion in this deal meets each kind of trick and makes the bid, as a test holds. */
const DEAL = 13_538;

export interface Lesson {
  snapshot: NokosuSnapshot;
  hands: number[][];
  /** Every seat's, so far. */
  moves: NokosuMove[];
  /** How many pages the learner has read. */
  read: number;
}

const after = (snapshot: NokosuSnapshot, ...events: NokosuEvent[]): NokosuSnapshot =>
  events.reduce((before, event) => nextSnapshot(before, event) as NokosuSnapshot, snapshot);

export function newLesson(deal = DEAL): Lesson {
  const random = seeded(deal);
  const { cardsEach } = SETUPS[SEATS];
  const cards = shuffled(range(deck(SEATS).length), random);
  const values = rollSides(SEATS).map((sides) => 1 + Math.floor(random() * sides));
  const snapshot = after(
    firstSnapshot(nokosuChart, { players: SEATS, rounds: 1 }) as NokosuSnapshot,
    ...([{ type: 'ROLL', seat: LEARNER }, { type: 'DICE', values: [LEARNER + 1] }, { type: 'DEALT' }] as NokosuEvent[]),
    ...([
      { type: 'ROLL', seat: LEARNER },
      { type: 'DICE', values },
    ] as NokosuEvent[]),
  );
  const hands = range(SEATS).map((seat) => cards.slice(seat * cardsEach, (seat + 1) * cardsEach));
  return { snapshot, hands, moves: [], read: 0 };
}

/** The game waits while there is one. */
export const pageOf = ({ snapshot, read }: Lesson): Page | undefined => pagesUntil(snapshot.context.round)[read];

/** For the seat whose turn it is. It leaves the black dice to the learner. */
export function suggestion({ snapshot, hands }: Lesson): NokosuMove {
  const { round } = snapshot.context;
  const centre = round.centre.filter((die) => !isBlack(die));
  return toMove(decidePlainly({ ...round, centre }, hands[round.turn], 2, seeded(0)));
}

export function withMove(lesson: Lesson, move: NokosuMove): Lesson {
  const snapshot = after(lesson.snapshot, { ...move, seat: lesson.snapshot.context.round.turn });
  return snapshot.context === lesson.snapshot.context
    ? lesson
    : { ...lesson, snapshot, moves: [...lesson.moves, move] };
}

export function withPageRead(lesson: Lesson): Lesson {
  if (pageOf(lesson) === undefined) return lesson;
  const next = { ...lesson, read: lesson.read + 1 };
  return pageOf(next) === undefined ? { ...next, snapshot: after(next.snapshot, { type: 'AUDITED' }) } : next;
}

/** From what was kept of one. Anything that does not fit the deal starts it afresh. */
export function resumeLesson(kept: unknown): Lesson {
  try {
    const { moves, read } = kept as Pick<Lesson, 'moves' | 'read'>;
    const lesson = { ...moves.reduce(withMove, newLesson()), read };
    const fits = lesson.moves.length === moves.length && Number.isInteger(read) && read >= 0;
    const isFinished = lesson.snapshot.matches('score') && pageOf(lesson) === undefined;
    return fits && !isFinished ? lesson : newLesson();
  } catch {
    return newLesson();
  }
}
