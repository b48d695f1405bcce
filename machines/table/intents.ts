// What the player or a bot has asked for, and how that becomes a request for one place in the log.
import { objection } from '../../src/log/apply.ts';
import { FORMAT_VERSION, type Body, type Logged, type Unsigned } from '../../src/log/entry.ts';
import type { LogChange, Replica } from '../../src/log/replica.ts';
import { deviceOf } from '../../src/log/state.ts';
import type { Pending } from '../../src/log/table-store.ts';
import type { Reason } from '../../src/log/violation.ts';
import type { Duty } from './duties.ts';
import { loadLater } from './once-loaded.ts';
import type { ChartInput, Ports } from './ports.ts';

export interface Intent {
  body: Body;
  /** The point of the game that was on show. A move holds only for the point that it answers. */
  game: string;
  /** A ruling that the device proposes by itself. It does so again for as long as it has cause. */
  quiet?: boolean;
}

export interface Prepared {
  pending?: Pending;
  /** The intents that are dealt with, and why those were given up that were. */
  settled: { intent: Intent; reason?: Reason }[];
}

const ASKED_BY_PLAYERS = new Set<Body['type']>(['move', 'join', 'sit', 'remove', 'hint', 'undo', 'claim', 'configure']);

export const shownPoint = ({ rolling, replica }: Ports): string => (rolling.ahead ?? replica.state)?.point ?? '';

/** In a lobby the point changes when the seats are renumbered. */
const isOutdated = ({ body, game }: Intent, point: string): boolean =>
  ('seat' in body ? body.type !== 'claim' : body.type === 'undo') && game !== point;

/** What has been asked for and the screen does not yet show. */
export function askedOf(ports: Ports, intents: Intent[], pending?: Pending): Body[] {
  const sent = pending && ASKED_BY_PLAYERS.has(pending.entry.type) ? [{ body: pending.entry, game: pending.game }] : [];
  return [...sent, ...intents.filter(({ quiet }) => !quiet)]
    .filter((intent) => !isOutdated(intent, shownPoint(ports)))
    .map(({ body }) => body);
}

function bodyOf(entry: Unsigned | Logged): Body {
  const body: Record<string, unknown> = { ...entry };
  for (const field of ['at', 'by', 'sig', 'link', 'again', 'proof']) delete body[field];
  return body as Body;
}

/** The intent to try again after the log has ruled a request out. A seat's number may mean another seat by now. */
export const intentAfter = ({ entry, game }: Pending): Intent[] =>
  ASKED_BY_PLAYERS.has(entry.type) && entry.type !== 'remove' ? [{ body: bodyOf(entry), game }] : [];

/** After a change of host has dropped entries: this device's join, or the first move if that was its own. */
export function intentAfterDrop(
  replica: Replica,
  { lines, before }: NonNullable<LogChange['dropped']>,
): Intent | undefined {
  const entries = lines.map(({ entry }) => entry);
  const join = entries.filter((entry) => entry.type === 'join').find(({ key }) => key === replica.key);
  const move = entries.find((entry) => entry.type === 'move');
  const own = join ?? (move?.by === deviceOf(replica.state!, replica.key) ? move : undefined);
  const isRedone = own === move && before?.point !== replica.state!.point;
  return own && before && !isRedone ? { body: bodyOf(own), game: before.point } : undefined;
}

export function hasLanded({ ports: { replica }, situation: { state, me } }: ChartInput, pending: Pending): boolean {
  const { entry, seen } = pending;
  if (me < 0 || state!.devices[me].last < entry.at) return false;
  const since = replica.linesFrom(entry.at);
  if ('key' in entry || !since) return true;
  return (
    replica.headAt(entry.at) === seen &&
    since.some(({ entry: line }) => 'by' in line && line.by === me && line.type === entry.type && line.at === entry.at)
  );
}

/** Only this device's own log ends a request. A host that says nothing, or says no, gets the same one again. */
export function isRuledOut(
  { ports: { replica, games }, situation: { state } }: ChartInput,
  { entry, seen }: Pending,
): boolean {
  return state!.head !== seen && (replica.headAt(entry.at) !== seen || !!objection(state!, entry, games));
}

/** Places a body at the end of the log, or says why it cannot stand there. */
async function place(input: ChartInput, body: Body): Promise<Unsigned | Reason> {
  const [state, { me, later }] = [input.situation.state!, input.situation];
  const entry = ('key' in body ? { ...body, at: state.length } : { ...body, by: me, at: state.length }) as Unsigned;
  if (entry.type === 'move' && state.play && entry.seat < state.seats.length)
    return (later ?? (await loadLater())).completeMove(input, entry);
  return objection(state, entry, input.ports.games) ?? entry;
}

async function firstDuty(input: ChartInput, duties: Duty[] = []): Promise<Unsigned | undefined> {
  for (const duty of duties) {
    const body = typeof duty === 'function' ? await duty() : duty;
    const entry = body && (await place(input, body));
    if (typeof entry === 'object') return entry;
  }
  return undefined;
}

/** The next request: a duty, the first intent that can stand, or else an answer. A roll that lacks its witnesses waits. */
export async function prepare(input: ChartInput, intents: Intent[]): Promise<Prepared> {
  const { state, later } = input.situation;
  const { head: seen, point: game, format } = state!;
  const shown = shownPoint(input.ports);
  const settled: Prepared['settled'] = [];
  // A card that was sent once may have been read, so it is sent again before any undo is granted.
  const hasPlayed = state!.dealt && intents.some((intent) => intent.body.type === 'move' && !isOutdated(intent, game));
  const duties = later?.dutiesOf(input).filter((each) => !(hasPlayed && (each as Body).type === 'grant'));
  const duty = await firstDuty(input, duties);
  if (duty) return { pending: { entry: duty, seen, game }, settled };
  for (const intent of format < FORMAT_VERSION ? [] : intents) {
    // The player has answered dice that the host has yet to log.
    if (isOutdated(intent, game) && !isOutdated(intent, shown)) continue;
    const entry = isOutdated(intent, game) ? 'stale' : await place(input, intent.body);
    if (typeof entry === 'object') return { pending: { entry, seen, game }, settled: [...settled, { intent }] };
    if (entry !== 'witness') settled.push({ intent, reason: intent.quiet ? undefined : entry });
  }
  const answer = await firstDuty(input, later?.answersOf(input));
  return { pending: answer && { entry: answer, seen, game }, settled };
}
