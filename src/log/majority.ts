// A majority's word against a branch that is forced, or that takes moves back.
import type { Offer, Point, Stand, Verdict } from './adoption.ts';
import { hasNewGame, standsToStay, withoutOldHost } from './allegiance.ts';
import type { Branch, Line } from './branch.ts';
import { canonical, type Logged } from './entry.ts';
import type { Ledger } from './ledger.ts';
import { LIMITS } from './limits.ts';
import { isForced } from './rulings.ts';
import { deviceOf, devicesIn, hostKey, seatOf, seatedDevices, type TableState } from './state.ts';

/** `own` and `branch` both continue from `before`. */
export interface Fork {
  ledger: Ledger;
  own: Branch;
  branch: Branch;
  before: TableState;
  /** The host has replaced the end of its own log in a later term. */
  isRevised: boolean;
}

/** Losing these takes nothing back that a player has done. */
const PRESENCE = new Set(['commit', 'out', 'rule', 'retract', 'host']);

/** Whether the branch lacks something that a player has done. A new host may log it again in another place. */
function takesBack(dropped: Line[], { lines }: Branch): boolean {
  const identity = ({ entry }: Line): string => canonical({ ...entry, sigs: undefined });
  const kept = new Set(lines.map(identity));
  return dropped.some((line) => !PRESENCE.has(line.entry.type) && !kept.has(identity(line)));
}

/** A host can put devices on different logs and terms first, so only these very entries count. */
const goesAlong = (branch: Branch, index: number, { length, head }: Stand): boolean =>
  length > index && branch.headAt(length) === head;

/**
 * Whether these keys are more than half of the table, and more than one. A device that is out counts if it is heard,
 * or two sides that each have the other as away would never meet.
 */
function outvote(table: TableState, keys: string[], heard: string[]): boolean {
  const keyOf = (device: number): string => table.devices[device].key;
  const present = devicesIn(table);
  const electors = seatedDevices(table).filter((device) => present.includes(device) || heard.includes(keyOf(device)));
  const count = electors.filter((device) => keys.includes(keyOf(device))).length;
  return count > 1 && count * 2 > electors.length;
}

/** The devices in steady touch that have not gone along with the branch from `index` on. */
function alliesAgainst(ledger: Ledger, branch: Branch, index: number, stands: Stand[]): string[] {
  const [state, next] = [ledger.state!, branch.state!];
  // But of several histories in one term the players must settle on one, so there only this one's own camp counts.
  const isSettling =
    next.term === state.term && hostKey(next) === hostKey(state) && !branch.lines.some(({ entry }) => isForced(entry));
  const isInCamp = ({ length, head }: Stand): boolean => length > index && ledger.headAt(length) === head;
  return stands
    .filter((stand) => stand.steady && (isSettling ? isInCamp(stand) : !goesAlong(branch, index, stand)))
    .map(({ key }) => key);
}

async function stateAfter(ledger: Ledger, from: number, lines: Line[]): Promise<TableState> {
  const branch = await ledger.branch(from);
  for (const line of lines) await branch.add(line.entry, line);
  return branch.state!;
}

function lastForced({ from, lines }: Branch): Point | undefined {
  const index = lines.findLastIndex(({ entry }) => isForced(entry));
  return index < 0 ? undefined : { length: from + index + 1, head: lines[index].head };
}

/** The seated devices that have yet to be heard, as if they held this log. */
function unheard(state: TableState, stands: Stand[], me: string): Stand[] {
  const { term, length, head } = state;
  return seatedDevices(state)
    .map((device) => state.devices[device].key)
    .filter((key) => key !== me && stands.every((stand) => stand.key !== key))
    .map((key) => ({ key, term, length, head, duty: 'none', steady: true }));
}

/** Whether this device gives way to a majority that has signed against its forced act or election. */
export async function isDenied({ ledger, own, branch, before }: Fork, offer: Offer, me: string): Promise<boolean> {
  const { poll, stands, patient } = offer;
  if (!poll?.deniers || poll.length <= own.from || own.headAt(poll.length) !== poll.head) return false;
  const [state, next, index] = [ledger.state!, branch.state!, poll.length - 1 - own.from];
  // Denials say nothing of a later election, nor of a forced act that their signers do not hold.
  if (poll.term !== state.term || poll.forced?.head !== lastForced(branch)?.head) return false;
  // A device that is only behind denies any late entry, and must not thereby undo those before it.
  const isRefusable =
    isForced(own.lines[index].entry) || (!index && own.lines.some(({ entry }) => entry.type === 'host'));
  const isUnseated = (table: TableState): boolean => seatOf(table, deviceOf(table, me)) < 0;
  if (!isRefusable || (isUnseated(next) && !isUnseated(before))) return false;

  const keys = [me, ...[...stands, ...(patient ? unheard(state, stands, me) : [])].map(({ key }) => key)];
  const { deniers } = poll;
  const heard = [...keys, ...deniers];
  if (outvote(await stateAfter(ledger, own.from, own.lines.slice(0, index)), deniers, heard)) return true;
  // The other side's company may have changed since. Its host could have made that up, so it outvotes no majority here.
  const others = keys.filter((key) => !deniers.includes(key));
  return outvote(next, deniers, deniers) && !outvote(state, others, heard);
}

/** Nothing where the branch may stand. */
export async function overrule(
  { ledger, own, branch, before, isRevised }: Fork,
  offer: Offer,
  me: string,
): Promise<Verdict | undefined> {
  const [{ from }, next, dropped] = [branch, branch.state!, own.lines];
  const forcedAt = branch.lines.findIndex(({ entry }) => isForced(entry));
  const forced = branch.lines[forcedAt]?.entry as Extract<Logged, { by: number }> | undefined;
  const dropsElection = dropped.some(({ entry }) => entry.type === 'host');
  const isRewind = takesBack(dropped, branch) || dropsElection || isRevised;
  if (!forced && !isRewind) return undefined;
  const key = forced ? next.devices[forced.by].key : hostKey(next);
  // A vote for the host that a device already had, or for the last term in reach, does not bind it and can be kept.
  const isKept =
    branch.offices.slice(1).some(({ device }) => device === before.host) ||
    (dropsElection && next.term >= before.term + LIMITS.termStep);
  const free = (stands: Stand[]): Stand[] =>
    forced ? stands : isKept ? withoutOldHost(branch, before, stands) : standsToStay(own, branch, before, stands);
  const stands = free(offer.stands);
  // The same entries may first change who sits at the table, so a majority of either company counts.
  const tables = [ledger.state!, ...(forced ? [await stateAfter(ledger, from, branch.lines.slice(0, forcedAt))] : [])];
  const index = from + Math.max(0, forcedAt);
  // Another can keep a branch that its author has long given up. A status alone could be told to one side only, so
  // the author of an election counts against it only where every player has signed in a game that began since.
  const isGivenUp = (author: string): boolean =>
    author !== offer.sender &&
    (!!forced || hasNewGame(own)) &&
    (author === me || stands.some((stand) => stand.key === author && stand.steady && !goesAlong(branch, index, stand)));
  const against = isGivenUp(key) ? undefined : key;
  const question = { length: index + 1, head: branch.headAt(index + 1)!, forced: lastForced(own) };
  const isVoter = ({ key }: Stand): boolean =>
    key !== offer.sender && tables.some((table) => seatOf(table, deviceOf(table, key)) >= 0);
  const voters = offer.stands.filter((stand) => isVoter(stand) && !goesAlong(branch, index, stand));
  const dissent = { question, holder: offer.sender, voters: voters.map(({ key }) => key) };
  // Whoever would not sign against it no longer counts.
  const silent = (offer.poll?.head === question.head && offer.poll.silent) || [];
  const uncounted = [against, offer.sender, ...silent];
  const isRefusedWith = (all: Stand[]): boolean => {
    const heard = [me, ...[...offer.stands, ...all].map(({ key }) => key)];
    const supporters = [me, ...alliesAgainst(ledger, branch, index, all)].filter((key) => !uncounted.includes(key));
    return tables.some((table) => outvote(table, supporters, heard));
  };
  const refusal = { kind: 'overruled', dissent, forced: !!forced } as const;
  if (isRefusedWith(stands)) return { ...refusal, key: key === me ? undefined : key };
  // Nor can it slip in just as a device returns. Nobody is blamed on the word of those who have just come.
  const present = stands.map((stand) => ({ ...stand, steady: true }));
  if (isRefusedWith(present)) return refusal;
  const expected = offer.patient ? free(unheard(ledger.state!, offer.stands, me)) : [];
  return isRefusedWith([...present, ...expected]) ? { kind: 'ignored' } : undefined;
}
