// One entry's effect on the table. Pure and quick: signatures and group elements are left to the branch.
import type { Games, Rules } from '../game/game.ts';
import type { CardFindings } from './cards/rules.ts';
import { charge } from './chores.ts';
import { due, dueFrom } from './due.ts';
import { FORMAT_VERSION, type DeckEntry, type Entry, type Logged, type Unsigned } from './entry.ts';
import { LIMITS } from './limits.ts';
import { begin } from './play.ts';
import * as rulings from './rulings.ts';
import * as seats from './seats.ts';
import { need, weight, withDevice, type Roster, type TableState, type Witness } from './state.ts';
import * as statements from './statements.ts';
import { withScores } from './tally.ts';
import { Violation, demand, type Reason } from './violation.ts';
import { commit, witnessesNow } from './witnesses.ts';

type ByMember = Extract<Entry, { by: number }>;
export type Handlers<Kinds extends { type: string }> = {
  [Type in Kinds['type']]: (state: TableState, entry: Extract<Kinds, { type: Type }>, games: Games) => TableState;
};

/** A table that has not yet needed some rules takes no entry that falls under them. */
function loaded<Module>(rules: Module | undefined): Module {
  demand(rules, 'forbidden');
  return rules;
}

/** These mean the same in both formats. */
export const LASTING_HANDLERS = {
  sit: (state, { name, by }) => seats.addSeat(state, { name, device: by, level: 0 }),
  bot: (state, { name, level }) => seats.addSeat(state, { name, device: null, level }),
  swap: seats.swap,
  configure: seats.configure,
  start: seats.start,
  lobby: seats.lobby,
  back: seats.back,
  alone: (state) => ({ ...state, alone: true }),
  commit,
  hint: (state, entry) => loaded(state.moveRules).hint(state, entry),
  challenge: (state, entry) => loaded(state.cardRules).challenge(state, entry),
  key: (state, entry) => loaded(state.cardRules).key(state, entry),
} satisfies Partial<Handlers<ByMember>>;

const HANDLERS: Handlers<Exclude<ByMember, DeckEntry>> = {
  ...LASTING_HANDLERS,
  remove(state, entry) {
    // In a game, removing another device takes a ruling.
    demand(!state.play || state.seats[entry.seat]?.device === entry.by, 'forbidden');
    // Signed in the lobby, it meant one seat, and not all of its device's.
    demand(entry.at >= (state.startAt ?? 0), 'stale');
    return seats.remove(state, entry);
  },
  start(state) {
    demand(state.length <= LIMITS.entries - LIMITS.gameEntries, 'long');
    // Those who signed a lobby's rulings may have left it since, so the game's own players rule afresh.
    const devices = state.devices.map((device, index) =>
      weight(state, index) ? { ...device, away: device.away && device.steppedOut } : device,
    );
    return { ...seats.start(state), devices, motions: [], startAt: state.length + 1 };
  },
  unseat: (state, { seat }) => seats.unseat(state, [seat]),
  level: seats.level,
  rematch: (state, { without }) => seats.unseat(seats.lobby(state), without),
  door: (state, { locked, pass = state.pass }) => ({ ...state, locked, pass }),
  undo: (state, entry) => loaded(state.moveRules).undo(state, entry),
  grant: (state, entry) => loaded(state.moveRules).grant(state, entry),
  upgrade: (state) => state,
  move: (state, entry) => loaded(state.moveRules).move(state, entry),
  late: (state, entry) => loaded(state.moveRules).late(state, entry),
  out: rulings.out,
  rule: rulings.rule,
  retract: rulings.retract,
  host: rulings.host,
  note: statements.note,
  result: statements.result,
};

/** With these the host sets a game up. */
const SETUP = new Set<string>(['bot', 'swap', 'configure', 'start', 'lobby', 'unseat', 'level', 'rematch']);
export const HOST_ONLY = new Set<string>([...SETUP, 'alone', 'upgrade', 'door']);

/** In a lobby a seat's number counts only until the seats are next renumbered. */
function inLobby(before: TableState, after: TableState, entry: ByMember): TableState {
  const { type, at } = entry;
  const next = SETUP.has(type) ? { ...after, rematching: type === 'rematch' } : after;
  if (before.play || !('seat' in entry)) return next;
  demand(at >= before.stepAt, 'stale');
  return type === 'level' ? next : { ...next, stepAt: before.length + 1, playedAt: before.length };
}

/** No device has notes on its chains of format 1, so all commit afresh. */
const upgraded = (state: TableState): TableState => ({
  ...state,
  format: FORMAT_VERSION,
  devices: state.devices.map((device) => ({ ...device, chain: undefined, paidAt: 0 })),
});

/** Throws a `Violation` if the entry may not come next. `finish` completes the result. */
export function apply(before: TableState | undefined, entry: Entry, games: Games): TableState {
  if (!before) {
    demand(entry.type === 'open' && entry.at === 0, 'forbidden');
    return seats.open(entry, games);
  }
  const isOld = before.format < FORMAT_VERSION;
  demand(entry.type !== 'open' && (isOld ? 'version' in entry : entry.type !== 'upgrade'), 'forbidden');
  const state = isOld ? upgraded(before) : before;
  demand(state.length < LIMITS.entries, 'long');
  if (entry.type === 'links') return loaded(state.moveRules).links(state, entry);
  demand(entry.at >= Math.max(1, state.lobbyAt) && entry.at <= state.length, 'stale');
  if (entry.type === 'join') return seats.join(state, entry);
  if (entry.type === 'claim') return loaded(state.moveRules).claim(state, entry);

  const device = state.devices[entry.by];
  demand(device && !device.removed && (entry.by === state.host || !HOST_ONLY.has(entry.type)), 'forbidden');
  // A move cannot count twice, since the game moves on. Nothing else that its device signed may outdate it.
  demand(entry.type === 'move' || entry.at > device.last, 'repeated');
  const handler = ('deck' in entry ? loaded(state.cardRules).takeStep : HANDLERS[entry.type]) as (
    state: TableState,
    entry: Entry,
    games: Games,
  ) => TableState;
  const next = inLobby(state, handler(charge(state, entry), entry, games), entry);
  const wasAwaited = 'deck' in entry && dueFrom(state, entry.by)?.kind === 'deck';
  return withDevice(wasAwaited ? rulings.hasAnswered(next, entry.by) : next, entry.by, { last: state.length });
}

/** The state after a request, signature aside, or why it could not come next. */
export function attempt(state: TableState, entry: Unsigned | Entry, games: Games): TableState | Reason {
  try {
    return apply(state, entry as Entry, games);
  } catch (error) {
    if (error instanceof Violation) return error.reason;
    throw error;
  }
}

export function objection(state: TableState, entry: Unsigned, games: Games): Reason | undefined {
  const outcome = attempt(state, entry, games);
  return typeof outcome === 'string' ? outcome : undefined;
}

/** What the branch has worked out about an entry. */
export interface Findings extends CardFindings {
  head: string;
  /** The digest that its author signed, where it opens a roll. */
  request?: string;
  rules?: Rules;
  /** Who witnesses a roll, in another format. */
  witnesses?(state: TableState): Witness[] | undefined;
}

const outline = ({ mover, witnesses }: Roster): string => `${mover} ${witnesses?.map(({ tip }) => tip)}`;

function rostersOf(state: TableState, length: number, witnesses: Witness[] | undefined): Roster[] {
  const wanted = due(state);
  const roster = { from: length, mover: wanted?.kind === 'move' ? wanted.devices[0] : undefined, witnesses };
  if (state.stepAt === length || !state.play) return [roster];
  return outline(state.rosters.at(-1)!) === outline(roster) ? state.rosters : [...state.rosters, roster];
}

/** Adds what follows from an applied entry: a game's start, what happens to the cards, the roster, the head. */
export function finish(applied: TableState, entry: Logged, findings: Findings): TableState {
  const { head, request, rules, witnesses = witnessesNow } = findings;
  let state = rules ? begin(applied, rules) : applied;
  state = state.cardRules?.settle(state, findings) ?? state;
  const length = state.length + 1;
  if (request && state.roll) state = { ...state, roll: { ...state.roll, request } };
  if (state.stepAt === length)
    state = rulings.withoutMotions(state, ({ ruling }) => ruling === 'drop' || ruling === 'void');
  if (state.play && !state.games.at(-1)!.finished && (state.foul || need(state)!.kind === 'over'))
    state = withScores(state);
  const point =
    state.playedAt < state.length ? state.point : entry.type === 'links' ? state.point + entry.links : entry.sig;
  return { ...state, length, head, point, rosters: rostersOf(state, length, witnesses(state)) };
}
