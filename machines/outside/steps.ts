// Taking an outside game one step on. Each function gives the next course, or throws a `Fault`.
import type { AnyEventObject } from 'xstate';
import type { Need } from '../../src/game/definition.ts';
import { places, range, replaceAt } from '../../src/util/lists.ts';
import { falsePlayOf } from './audit.ts';
import type { Course } from './course.ts';
import { cardsLeft, tableNeed, wantedBy } from './needs.ts';
import { insist, quote, send, strictly, takes } from './sandbox.ts';
import { hiddenPlaces, secretsOf } from './secrets.ts';

/** Half of the room that a game has in the log. The rest is for what devices log beside it. */
export const MOST_ENTRIES = 5000;
const MOST_IDLE = 200;

function bySeat({ players }: Course, name: string, give: () => number[]): number[] {
  const numbers = strictly(`${name}()`, give);
  insist(
    Array.isArray(numbers) && numbers.length === players && numbers.every(Number.isFinite),
    `${name}() gives ${quote(numbers)}, where one number for each of ${players} seats belongs`,
  );
  return [...numbers];
}

/** Asks the game all that the table will want to know, so that nothing can throw later. */
export function settle(course: Course, isCalled = false): Course {
  const [{ definition }, game] = [course, course.game!];
  insist(course.entries <= MOST_ENTRIES, `it never ends: it is not over after ${MOST_ENTRIES} steps`);
  insist(course.idle <= MOST_IDLE, `it never ends: ${MOST_IDLE} steps have passed without a move to choose`);
  const wanted = wantedBy(course);
  if (wanted.kind === 'show' && !hiddenPlaces(course, wanted.seat).length) return showAll(course, wanted.seat, []);
  const need = tableNeed(course, wanted, isCalled);
  const scores = bySeat(course, 'scores', () => definition.scores(game));
  const roundsScored = strictly('roundsScored()', () => Number(definition.roundsScored?.(game)) || 0);
  const holds = (name: 'isInterlude' | 'followsSummary' | 'dealsAgain', usually = false): boolean =>
    strictly(`${name}()`, () => !!(definition[name]?.(game) ?? usually));
  return {
    ...course,
    ...{ wanted, need, scores },
    places: bySeat(course, 'places', () => definition.places?.(game) ?? places(scores)),
    roundsScored,
    scored: roundsScored > course.roundsScored ? game : course.scored,
    isInterlude: holds('isInterlude'),
    followsSummary: holds('followsSummary'),
    dealsAgain: holds('dealsAgain', true),
    falsePlay: need.kind === 'audit' ? falsePlayOf(course) : undefined,
  };
}

/** Sends the game an event, which took about so many entries. `seat` is set for a move. */
export function tell(course: Course, event: AnyEventObject, entries: number, seat?: number): Course {
  const game = send(course.game!, event);
  return {
    ...course,
    game,
    story: [...course.story, { event, seat, after: game }],
    entries: course.entries + entries,
    idle: course.idle + 1,
    mayUndo: false,
  };
}

/** Lays these cards of a seat's face up. */
export function withShown(course: Course, seat: number, shown: Course['shown']): Course {
  const { deal } = course;
  if (!deal) return { ...course, shown };
  const hand = deal.hands[seat].map((card, at) => card ?? shown.find(({ index }) => index === at)?.card);
  return { ...course, shown, deal: { ...deal, hands: replaceAt(deal.hands, seat, hand) } };
}

/** `cards` are all that the seat had not shown. */
export function showAll(course: Course, seat: number, cards: number[]): Course {
  const { dice } = secretsOf(course, seat);
  return settle(tell(course, { type: 'SHOWN', seat, dice, cards: course.deal!.sides ? [] : cards }, 1));
}

function afterDeal(course: Course): Course {
  const { players, wanted, game } = course;
  const { cardsEach } = course.need as Extract<Need, { kind: 'deal' }>;
  const sides = wanted.kind === 'secret-dice' ? wanted.sides : undefined;
  const hands = range(players).map(() => range(cardsEach).map(() => undefined));
  const dealt = { ...course, deal: { from: game!, drawn: players * cardsEach, hands, sides, moves: [] } };
  return tell(dealt, sides ? { type: 'ROLLED' } : { type: 'DEALT', left: cardsLeft(dealt) }, 4 * players);
}

function afterDraw(course: Course, cards: number[]): Course {
  const [{ players }, deal] = [course, course.deal!];
  const { seat, count = 1 } = course.wanted as { seat?: number; count?: number };
  const isTurned = course.wanted.kind === 'turn-up';
  const hands = deal.hands.map((hand, each) =>
    !isTurned && each === seat ? [...hand, ...range(count).map(() => undefined)] : hand,
  );
  const drawn = { ...course, deal: { ...deal, hands, drawn: deal.drawn + count } };
  const left = cardsLeft(drawn);
  return tell(drawn, isTurned ? { type: 'TURNED', cards, left } : { type: 'DRAWN', seat, count, left }, players);
}

/** Unless the game has its own way, the round goes back to where it asked for its deal. */
function afterRedeal(course: Course, event: AnyEventObject): Course {
  const bare = { ...course, deal: undefined };
  if (takes(course.game!, event)) return tell(bare, event, 0);
  const game = course.deal?.from ?? course.game!;
  return { ...bare, game, story: [...course.story, { event, after: game }], mayUndo: false };
}

/** For an event of the log's. */
export function afterAnswer(course: Course, event: AnyEventObject): Course {
  const cleared = { ...course, deal: undefined };
  switch (event.type) {
    case 'DEALT':
      return settle(afterDeal(course));
    case 'DRAWN':
      return settle(afterDraw(course, [...event.cards]));
    case 'AUDITED':
      return settle(course.wanted.kind === 'audit' ? tell(cleared, event, 0) : cleared);
    case 'REDEAL':
      return settle(afterRedeal(course, event));
    default:
      return settle(tell(course, { type: 'DICE', values: [...event.values] }, 2));
  }
}
