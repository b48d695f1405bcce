// Entries that make moves and roll dice.
import { hashLink, rollDice } from '../fair/dice.ts';
import type { Move, Validation } from '../game/game.ts';
import { replaceAt } from '../util/lists.ts';
import { due } from './due.ts';
import type { EntryOf } from './entry.ts';
import { withHosts, withMark } from './marks.ts';
import { advance } from './play.ts';
import { hasAnswered } from './rulings.ts';
import {
  isBot,
  need,
  othersOf,
  playingDevices,
  withDevice,
  type Roll,
  type Roster,
  type TableState,
  type Witness,
} from './state.ts';
import { countBotMove, countRoll, isPersonsSeat } from './tally.ts';
import { withWayBack } from './undo.ts';
import { demand } from './violation.ts';

type Turn = { by: number; seat: number; at: number };

export const linkFits = (state: TableState, witness: Witness, link: string): boolean =>
  hashLink(state.table, state.devices[witness.device].key, link) === witness.tip;

/** What holds for a request made at this log length. What was logged since cannot change it. */
export const rosterAt = (state: TableState, at: number): Roster | undefined =>
  state.rosters.findLast(({ from }) => from <= at);

function demandTurn(state: TableState, { by, seat, at }: Turn): void {
  demand(state.play, 'forbidden');
  demand(seat < state.seats.length, 'seat');
  const wanted = due(state);
  const isTurn = wanted?.kind === 'move' && wanted.seat === seat;
  demand(at >= state.stepAt, 'stale');
  demand(isTurn, 'turn');
  demand(rosterAt(state, at)?.mover === by, 'seat');
}

/** The state after a move, if the rules allow it. */
function afterMove(state: TableState, seat: number, move: Move): TableState | undefined {
  if (!state.play || (state.rules!.moves['~standard'].validate(move) as Validation).issues) return undefined;
  const event = { ...(move as Move & { type: string }), seat };
  return state.play.can(event) ? advance(state, event) : undefined;
}

export function leadsToRoll(state: TableState, seat: number, move: Move): boolean {
  const next = afterMove(state, seat, move);
  return !!next && need(next)?.kind === 'dice';
}

export const isStandIn = (state: TableState, seat: number): boolean => isBot(state, seat) && isPersonsSeat(state, seat);

/** The part of a move that both formats share. A roll gets its `request` from `finish`. */
export function makeMove(state: TableState, entry: Turn & { move: Move; link?: string }, byBot: boolean): TableState {
  demandTurn(state, entry);
  const { seat, by, link } = entry;
  const moved = afterMove(state, seat, entry.move);
  demand(moved, 'illegal');
  const deal = state.deal && { ...state.deal, moves: [...state.deal.moves, state.length] };
  const next = { ...(byBot ? countBotMove(moved, seat) : moved), deal };
  if (need(next)?.kind !== 'dice') {
    demand(!link, 'malformed');
    return next;
  }
  const witnesses = rosterAt(state, entry.at)!.witnesses;
  const own = witnesses?.find(({ device }) => device === by);
  demand(witnesses && own, 'witness');
  demand(link && linkFits(state, own, link), 'link');
  const excused = witnesses.flatMap(({ device }) => (device !== by && state.devices[device].leftOut ? device : []));
  const gone = witnesses.flatMap(({ device }) => (state.devices[device].away ? device : []));
  return { ...next, roll: { seat, device: by, link, witnesses, excused, gone, request: '' } };
}

export function move(state: TableState, entry: EntryOf<'move'>): TableState {
  const { by, seat, bot = false } = entry;
  const moved = makeMove(state, entry, bot);
  demand((bot ? isPersonsSeat(state, seat) : !isStandIn(state, seat)) && (state.deck || !entry.proof), 'malformed');
  const shown = state.deck ? state.cardRules!.showCards(state, entry, moved) : moved;
  const kind = isBot(state, seat) ? 'bot' : 'timer';
  const asides = bot
    ? [...state.asides, { kind, seat, before: state.play!, after: shown.play! } as const]
    : state.asides;
  return hasAnswered(withWayBack(state, { ...shown, asides }, entry), by);
}

/** Rolls the dice. `links` and `vouched` are about the witnesses other than the roller, in their order. */
export function finishRoll(
  state: TableState,
  links: (string | null)[],
  vouched: boolean[],
  mark: (revealed: number) => Roll['mark'],
): TableState {
  const { roll } = state;
  const wanted = need(state);
  demand(roll && wanted?.kind === 'dice', 'forbidden');
  const others = othersOf(roll);
  demand(links.length === others.length && vouched.length === others.length, 'witness');

  let next = state;
  const witnesses = roll.witnesses.map((witness) => {
    const { device, salt, tip, used } = witness;
    const index = others.indexOf(witness);
    const link = index < 0 ? roll.link : links[index];
    if (link && index >= 0) demand(linkFits(state, witness, link), 'link');
    if (link && state.devices[device].chain?.tip === tip)
      next = withDevice(next, device, { chain: { salt, tip: link, used: used + 1 } });
    return { ...witness, link, signed: index < 0 || (!!link && vouched[index]) };
  });
  const revealed = witnesses.map(({ link }) => link);
  const { seat, device, request } = roll;
  const [number, { sides }] = [state.rollCount, wanted];
  const values = rollDice(state.table, number, revealed, sides);
  const made = { number, seat, device, request, sides, values, witnesses, mark: mark(revealed.filter(Boolean).length) };
  next = { ...countRoll(next, made), roll: undefined, rollCount: number + 1, rolls: [...state.rolls, made] };
  return advance(next, { type: 'DICE', values });
}

export function links(state: TableState, entry: EntryOf<'links'>): TableState {
  const { roll, games } = state;
  let next = finishRoll(state, entry.links, entry.sigs.map(Boolean), (count) =>
    count < roll!.witnesses.length ? 'dropped' : count < 2 && !games.at(-1)!.local ? 'alone' : undefined,
  );
  demand(
    entry.sigs.every((sig, index) => !sig || entry.links[index]),
    'malformed',
  );
  const { number, witnesses, mark } = next.rolls.at(-1)!;
  const where = { game: games.length - 1, roll: number };
  for (const { device } of witnesses.filter(({ link }) => !link)) {
    demand(roll!.excused.includes(device), 'witness');
    const against = new Set(withHosts(state, [device]));
    if (roll!.gone.includes(device)) against.add(roll!.device);
    next = withMark(next, { ...where, kind: 'dropped', device, against: [...against] });
  }
  // One mark stands for a whole run of rolls.
  if (mark !== 'alone' || state.rolls.at(-1)?.mark === 'alone') return next;
  const out = playingDevices(state).filter((device) => state.devices[device].steppedOut);
  const against = [...new Set([roll!.device, ...withHosts(state, out)])];
  return withMark(next, { ...where, kind: 'alone', device: roll!.device, against });
}

export function late(state: TableState, { by, roll: number, link }: EntryOf<'late'>): TableState {
  const index = state.rolls.findIndex((roll) => roll.number === number);
  const roll = state.rolls[index];
  const own = roll?.witnesses.find(({ device }) => device === by);
  demand(own && !own.link && !own.late, 'forbidden');
  demand(linkFits(state, own, link), 'link');
  const witnesses = roll.witnesses.map((witness) => (witness === own ? { ...own, late: link } : witness));
  const all = witnesses.map((witness) => witness.link ?? witness.late ?? null);
  const otherwise = all.includes(null) ? undefined : rollDice(state.table, number, all, roll.sides);
  return { ...state, rolls: replaceAt(state.rolls, index, { ...roll, witnesses, otherwise }) };
}

export function hint(state: TableState, entry: EntryOf<'hint'>): TableState {
  demandTurn(state, entry);
  demand(state.settings.hints, 'forbidden');
  return withMark(state, { kind: 'hint', device: entry.by, seat: entry.seat, against: [entry.by] });
}
