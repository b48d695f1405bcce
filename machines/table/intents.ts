// What the player or a bot has asked for, and how that becomes a request for one place in the log.
import { objection } from '../../src/log/apply.ts';
import type { Body, Unsigned } from '../../src/log/entry.ts';
import type { LogChange, Replica } from '../../src/log/replica.ts';
import { leadsToRoll, witnessesAt } from '../../src/log/rolls.ts';
import { deviceOf } from '../../src/log/state.ts';
import type { Pending } from '../../src/log/table-store.ts';
import type { Reason } from '../../src/log/violation.ts';
import { dutyOf } from './duties.ts';
import type { ChartInput } from './ports.ts';

export interface Intent {
  body: Body;
  /** The head of the log at the last step of the game. A move holds only for the step that it answers. */
  game: string;
}

export interface Prepared {
  pending?: Pending;
  /** The intents that are dealt with, and why those were given up that were. */
  settled: { intent: Intent; reason?: Reason }[];
}

const ASKED_BY_PLAYERS = new Set<Body['type']>(['move', 'join', 'sit', 'remove', 'hint']);

export const gameHead = (replica: Replica, state = replica.state): string =>
  (state && replica.headAt(state.playedAt + 1)) ?? '';

const isOutdated = ({ body, game }: Intent, head: string): boolean =>
  (body.type === 'move' || body.type === 'hint') && game !== head;

/** What has been asked for and the log does not yet show. */
export function askedOf(replica: Replica, intents: Intent[], pending?: Pending): Body[] {
  const waiting = intents.filter((intent) => !isOutdated(intent, gameHead(replica))).map(({ body }) => body);
  return pending && ASKED_BY_PLAYERS.has(pending.entry.type) ? [pending.entry, ...waiting] : waiting;
}

/** If the first request has left with its link, a second one for the same roll is marked. */
function bodyOf(entry: Unsigned, hasLeft: boolean): Body {
  const body: Record<string, unknown> = { ...entry };
  for (const field of ['at', 'by', 'sig', 'link']) delete body[field];
  return ('link' in entry && entry.link && hasLeft ? { ...body, again: true } : body) as Body;
}

/** The intent to try again after the log has ruled a request out. A seat's number may mean another seat by now. */
export const intentAfter = ({ entry, game }: Pending, hasLeft: boolean): Intent[] =>
  ASKED_BY_PLAYERS.has(entry.type) && entry.type !== 'remove' ? [{ body: bodyOf(entry, hasLeft), game }] : [];

/** After a change of host has dropped entries: this device's join, or the first move if that was its own. */
export function intentAfterDrop(
  replica: Replica,
  { lines, before }: NonNullable<LogChange['dropped']>,
): Intent | undefined {
  const entries = lines.map(({ entry }) => entry);
  const join = entries.filter((entry) => entry.type === 'join').find(({ key }) => key === replica.key);
  const move = entries.find((entry) => entry.type === 'move');
  const own = join ?? (move?.by === deviceOf(replica.state!, replica.key) ? move : undefined);
  return own && before && { body: bodyOf(own, true), game: gameHead(replica, before) };
}

export function hasLanded(
  { ports: { replica }, situation: { state, me } }: ChartInput,
  { entry, seen }: Pending,
): boolean {
  if (me < 0 || state!.devices[me].last < entry.at) return false;
  const since = replica.linesFrom(entry.at);
  if (entry.type === 'join' || !since) return true;
  // This device's next entry need not be the request: it may have become host instead.
  const next = since.find((line) => 'by' in line.entry && line.entry.by === me);
  return replica.headAt(entry.at) === seen && next?.entry.type === entry.type;
}

/** Only this device's own log ends a request. A host that says nothing, or says no, gets the same one again. */
export function isRuledOut(
  { ports: { replica, games }, situation: { state } }: ChartInput,
  { entry, seen }: Pending,
): boolean {
  return state!.head !== seen && (replica.headAt(entry.at) !== seen || !!objection(state!, entry, games));
}

/** Places a body at the end of the log, with this device's link if it rolls; or says why it cannot stand there. */
async function place({ ports, situation }: ChartInput, body: Body): Promise<Unsigned | Reason> {
  const [state, me] = [situation.state!, situation.me];
  const entry = (
    body.type === 'join' ? { ...body, at: state.length } : { ...body, by: me, at: state.length }
  ) as Unsigned;
  if (entry.type === 'move' && leadsToRoll(state, entry.seat, entry.move)) {
    const own = witnessesAt(state, entry.at)?.find(({ device }) => device === me);
    if (own) entry.link = await ports.chains.linkAfter(own);
  }
  return objection(state, entry, ports.games) ?? entry;
}

/** The next request: a duty, or else the first intent that can stand. A roll that lacks its witnesses waits. */
export async function prepare(input: ChartInput, intents: Intent[]): Promise<Prepared> {
  const [seen, game] = [input.situation.state!.head, gameHead(input.ports.replica, input.situation.state)];
  const settled: Prepared['settled'] = [];
  const duty = await dutyOf(input)?.();
  // An intent for the same automatic move comes first, because it carries the mark.
  const isAsked =
    duty?.type === 'move' && intents.some((intent) => intent.body.type === 'move' && intent.game === game);
  const owed = duty && !isAsked && (await place(input, duty));
  if (typeof owed === 'object') return { pending: { entry: owed, seen, game }, settled };

  for (const intent of intents) {
    const entry = isOutdated(intent, game) ? 'stale' : await place(input, intent.body);
    if (typeof entry === 'object') return { pending: { entry, seen, game }, settled: [...settled, { intent }] };
    if (entry !== 'witness') settled.push({ intent, reason: entry });
  }
  return { settled };
}
