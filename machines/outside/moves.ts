// A seat's moves in an outside game. In the log a move may have one more field: `$at`, the places in the hand of the
// cards that it shows, or `$hand`, every hidden card of its seat.
import type { TypedMove } from '../../src/game/definition.ts';
import type { Move, Shown, Validation } from '../../src/game/game.ts';
import { canonical } from '../../src/log/entry.ts';
import { exceeds } from '../../src/log/nesting.ts';
import { hasSecrets, withFault, type Course, type MadeMove } from './course.ts';
import { CALL_ROLL, SHOW } from './needs.ts';
import { STUCK, TABLES_OWN, bare, isAmong, keyOf, listMoves, seatToMove } from './offers.ts';
import { Fault, insist, outcomeOf, quote, strictly } from './sandbox.ts';
import { NO_SECRETS, hiddenPlaces, isWhole, secretsOf } from './secrets.ts';
import { settle, showAll, tell, withShown } from './steps.ts';

/** What a page of the log has room for. */
const SHAPE = { nesting: 3, containers: 8 };
const MOST_CHARACTERS = 1000;

/** The move as the game's schema reads it, from the text that is signed: no signature covers the order of its keys. */
function parse({ definition }: Course, move: Move): Move & TypedMove {
  const text = canonical(move);
  insist(text.length <= MOST_CHARACTERS && !exceeds(text, SHAPE), `the move ${quote(move)} is too large`);
  const result = strictly('moves', () => definition.moves['~standard'].validate(JSON.parse(text)));
  insist(!(result instanceof Promise), 'the schema in `moves` must answer at once');
  const { issues, value } = result as Validation & { value?: Move & TypedMove };
  insist(!issues, `the schema in \`moves\` refuses ${quote(move)}: ${issues?.[0]?.message}`);
  insist(typeof value?.type === 'string' && !TABLES_OWN.test(value.type), `${quote(move)} has no type of its own`);
  return value;
}

const cardsOf = ({ definition, game }: Course, move: Move): (number | Shown)[] => [
  ...strictly('shows()', () => [...(definition.shows?.(game!, move) ?? [])]),
];

function afterChoice(course: Course, seat: number, logged: Move): Course {
  const { definition, deal, need } = course;
  const move = parse(course, bare(logged));
  const places = Array.isArray(logged.$at) ? logged.$at.filter(Number.isInteger) : [];
  const cards = cardsOf(course, move);
  const shown = cards.map((card, at) => (typeof card === 'object' ? card : { card, index: places[at] }));
  const hidden = deal?.sides ? [] : hiddenPlaces(course, seat);
  insist(
    hidden.filter((place) => shown.some(({ index, card }) => index === place && Number.isInteger(card))).length ===
      shown.length && canonical(logged.$at ?? []) === canonical(places.slice(0, shown.length)),
    `shows() gives ${quote(cards)} for ${quote(move)}, which that seat does not hold`,
  );
  const isAutomatic = need.kind === 'move' && !!need.automatic;
  const next = {
    ...tell(
      withShown(withMove(course, { seat, move: bare(logged), before: course }), seat, shown),
      { ...move, seat },
      1,
      seat,
    ),
    ...(!isAutomatic && { idle: 0 }),
    mover: seat,
    mayUndo: !shown.length && strictly('mayUndo()', () => !!definition.mayUndo?.(move)),
  };
  // The table expects no roll from a choice that is made with cards in hand.
  return settle(next, !shown.length && (isAutomatic || !deal));
}

const withMove = (course: Course, made?: MadeMove): Course =>
  course.deal ? { ...course, deal: { ...course.deal, moves: [...course.deal.moves, made] } } : course;

/** With all of a seat's cards face up, if `$hand` has as many as it hides. The log checks that they are the true ones. */
function withHand(course: Course, seat: number, { $hand: cards }: Move): Course | undefined {
  const hidden = hiddenPlaces(course, seat);
  if (!Array.isArray(cards) || cards.length !== hidden.length || !cards.every(Number.isInteger)) return undefined;
  const shown = hidden.map((index, at) => ({ index, card: cards[at] as number }));
  return withShown(withMove(course), seat, shown);
}

export function orFault(course: Course, step: () => Course): Course {
  const next = outcomeOf(step);
  return next instanceof Fault ? withFault(course, next.message) : next;
}

function withPlaces(course: Course, seat: number, move: Move, hand: readonly (number | undefined)[]): Move {
  const cards = cardsOf(course, parse(course, move)).filter((card) => typeof card === 'number');
  const hidden = hiddenPlaces(course, seat);
  return cards.length ? { ...move, $at: cards.map((card) => hidden.find((at) => hand[at] === card) ?? -1) } : move;
}

/** What goes wrong when a seat with this hand makes a move that the game has offered it, or is offered none. */
function faultWith(course: Course, seat: number, move: Move, hand: readonly (number | undefined)[]): Fault | undefined {
  const outcome = outcomeOf(
    () =>
      isAmong(listMoves(course, seat, secretsOf(course, seat, hand)), move) &&
      afterChoice(course, seat, withPlaces(course, seat, move, hand)),
  );
  return outcome instanceof Fault ? outcome : undefined;
}

function afterAutomatic(course: Course, seat: number, automatic: Move, move: Move): Course | undefined {
  if (automatic === SHOW) {
    const open = keyOf(move) === keyOf(SHOW) && !('$at' in move) && withHand(course, seat, move);
    return open ? orFault(open, () => showAll(open, seat, move.$hand as number[])) : undefined;
  }
  if (canonical(move) !== keyOf(automatic)) return undefined;
  const unshown = { ...course, shown: [] };
  return orFault(unshown, () =>
    automatic === CALL_ROLL ? settle(withMove(unshown), true) : afterChoice(course, seat, move),
  );
}

/**
 * Nothing if the move is illegal. Only a move that the game has offered may end it with a fault, or a player could be
 * rid of a lost game. Where the offer depends on secrets, the seat has to prove it by showing them.
 */
export function afterMove(course: Course, move: Move): Course | undefined {
  const { need, definition } = course;
  if (need.kind !== 'move') return undefined;
  const { seat, automatic } = need;
  if (automatic) return afterAutomatic(course, seat, automatic, move);
  if (!hasSecrets(definition))
    return listMoves(course, seat, NO_SECRETS).map(keyOf).includes(canonical(move))
      ? orFault(course, () => afterChoice(course, seat, move))
      : undefined;
  if (!('$hand' in move)) {
    const next = outcomeOf(() => afterChoice(course, seat, move));
    return next instanceof Fault ? undefined : next;
  }
  const open = !('$at' in move) && withHand(course, seat, move);
  const fault = open && faultWith(course, seat, bare(move), open.deal?.hands[seat] ?? []);
  return fault && keyOf(move).length <= MOST_CHARACTERS && !exceeds(keyOf(move), SHAPE)
    ? withFault(open, fault.message)
    : undefined;
}

/** The move as the log takes it, from the seat's dealt cards. */
export function complete(course: Course, chosen: Move, hand: number[] = []): Move {
  const [move, seat] = [bare(chosen), seatToMove(course)];
  if (seat === undefined || !hasSecrets(course.definition) || !isWhole(course, seat, hand)) return move;
  const $hand = hiddenPlaces(course, seat).map((index) => hand[index]);
  const { automatic } = course.need as { automatic?: Move };
  if (automatic) return automatic === SHOW ? { ...move, $hand } : move;
  if (faultWith(course, seat, move, hand)) return { ...move, $hand };
  // The machine may take a move that was not offered, but the audit would then name this seat.
  const isOffered = isAmong(listMoves(course, seat, secretsOf(course, seat, hand)), move);
  return isOffered ? withPlaces(course, seat, move, hand) : STUCK;
}
