// What a device makes of entries that break a rule, replace its own, or go over a majority's head.
import type { Caught, Offer, Poll, Stand, Verdict } from './adoption.ts';
import { hasNewGame, standsToReturn, standsToStay, withoutOldHost } from './allegiance.ts';
import type { Branch, Line, Tools } from './branch.ts';
import { canonical, type Logged } from './entry.ts';
import type { Ledger } from './ledger.ts';
import { LIMITS } from './limits.ts';
import { sealerOf, twoHistories, type Proof, type Side } from './proofs.ts';
import { isForced } from './rulings.ts';
import { deviceOf, devicesIn, hostKey, isMajority, playingDevices, type TableState } from './state.ts';
import type { Violation } from './violation.ts';

export { withProof } from './accusing.ts';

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
 * Whether these keys are more than half of the table, and more than one. A device that is away counts if it is heard,
 * or two sides that each have the other as away would never meet.
 */
function outvote(table: TableState, keys: string[], heard: string[]): boolean {
  const electors = playingDevices(table)
    .map((device) => table.devices[device])
    .filter(({ key, away }) => !away || heard.includes(key));
  const count = electors.filter(({ key }) => keys.includes(key)).length;
  return count > 1 && count * 2 > electors.length;
}

/** Whether a majority in steady touch has not gone along with the branch from `index` on, the device `against` aside. */
function isUpheld(
  ledger: Ledger,
  branch: Branch,
  index: number,
  stands: Stand[],
  me: string,
  against: string | undefined,
  table: TableState,
): boolean {
  const [state, next] = [ledger.state!, branch.state!];
  // But of several histories in one term the players must settle on one, so there only this one's own camp counts.
  const isSettling =
    next.term === state.term && hostKey(next) === hostKey(state) && !branch.lines.some(({ entry }) => isForced(entry));
  const isInCamp = ({ length, head }: Stand): boolean => length > index && ledger.headAt(length) === head;
  const allies = stands.filter(
    (stand) => stand.steady && (isSettling ? isInCamp(stand) : !goesAlong(branch, index, stand)),
  );
  const supporters = [me, ...allies.map(({ key }) => key)].filter((key) => key !== against);
  const heard = [me, ...stands.map(({ key }) => key)];
  return allies.length > 0 && outvote(table, supporters, heard);
}

const isLater = (own: TableState, other: TableState): boolean =>
  other.term > own.term || (other.term === own.term && hostKey(other) < hostKey(own));

/** Whether a majority has signed against a forced act or an election among the lines that the branch would drop. */
function isDenied(ledger: Ledger, branch: Branch, before: TableState, { length, head, deniers }: Poll): boolean {
  return (
    ledger.headAt(length) === head &&
    branch.headAt(length) !== head &&
    ledger.lines(branch.from).some(({ entry }) => entry.type === 'host' || isForced(entry)) &&
    [before, branch.state!].some((table) => outvote(table, deniers, deniers))
  );
}

/** Whether this device should give up the end of its own log for the other. */
function prevails(own: TableState, other: TableState, before: TableState, sender: string, stands: Stand[]): boolean {
  const [ownHost, otherHost] = [hostKey(own), hostKey(other)];
  if (own.term === other.term && ownHost === otherHost)
    // A host has told two histories. The others settle on one without it, so that they can elect.
    return (
      sender !== ownHost &&
      playingDevices(own).includes(deviceOf(own, sender)) &&
      (other.length > own.length || (other.length === own.length && other.head < own.head))
    );
  if (isLater(own, other)) return true;
  // An earlier term stands if most of those who played where the logs part have stayed with it.
  const followers = stands
    .filter(
      ({ key, term, host, duty }) => key !== ownHost && duty !== 'none' && term === other.term && host === otherHost,
    )
    .map(({ key }) => deviceOf(before, key))
    .filter((device) => playingDevices(before).includes(device));
  return followers.length > 1 && isMajority(before, followers);
}

/** Whoever wrote a bad entry, it was the host that let it through. */
export async function refuse(
  branch: Branch,
  offer: Offer,
  { reason, entry, lacks }: Violation,
  tools: Tools,
): Promise<Verdict> {
  if (lacks) return { kind: 'refused', lacks };
  const { from, entries, seal } = offer;
  const sealer = from ? await sealerOf(branch, offer, entry, tools.checker) : undefined;
  const proof: Proof | undefined = sealer && {
    kind: 'refused',
    key: sealer.key,
    from,
    base: branch.headAt(from)!,
    entries,
    seal,
  };
  return { kind: 'refused', reason, caught: proof && { proof, reason } };
}

const sideOf = (branch: Branch, seal: string): Side => ({
  offices: branch.offices,
  entries: branch.lines.map(({ entry }) => entry),
  seal,
  headAt: (length) => branch.headAt(length),
});

async function stateAfter(ledger: Ledger, from: number, lines: Line[]): Promise<TableState> {
  const branch = await ledger.branch(from);
  for (const line of lines) await branch.add(line.entry, line);
  return branch.state!;
}

/** The devices that are in and have yet to be heard, as if they held this log. */
function unheard(state: TableState, stands: Stand[], me: string): Stand[] {
  const { term, length, head } = state;
  return devicesIn(state)
    .map((device) => state.devices[device].key)
    .filter((key) => key !== me && stands.every((stand) => stand.key !== key))
    .map((key) => ({ key, term, length, head, duty: 'none', steady: true }));
}

/** For a branch that is sound in itself. `before` is the table where it parts from the ledger. */
export async function weigh(
  ledger: Ledger,
  branch: Branch,
  before: TableState,
  offer: Offer,
  me: string,
): Promise<Verdict> {
  const [{ from }, next] = [branch, branch.state!];
  const dropped = ledger.lines(from);
  let caught: Caught | undefined;
  const own = await ledger.branch(from);
  for (const line of dropped) await own.add(line.entry, line);
  if (dropped.length) {
    const proof = twoHistories(from, sideOf(own, ledger.seal!), sideOf(branch, offer.seal));
    caught = proof && { proof, reason: 'histories' };
    // Only the later side gives way to a poll, or the two could change places.
    if (offer.poll && !isLater(ledger.state!, next) && isDenied(ledger, branch, before, offer.poll))
      return { kind: 'adopted', branch, dropped, before, caught };
    if (!prevails(ledger.state!, next, before, offer.sender, standsToReturn(branch, own, before, offer.stands)))
      return { kind: 'refused', caught };
  }

  const forcedAt = branch.lines.findIndex(({ entry }) => isForced(entry));
  const forced = branch.lines[forcedAt]?.entry as Extract<Logged, { by: number }> | undefined;
  const dropsElection = dropped.some(({ entry }) => entry.type === 'host');
  // Whatever it drops, that outdates the requests under way, and a stock of votes would let it do so again and again.
  const isRevised = dropped.length > 0 && next.term > ledger.state!.term && hostKey(next) === hostKey(ledger.state!);
  const isRewind = takesBack(dropped, branch) || dropsElection || isRevised;
  const key = forced ? next.devices[forced.by].key : isRewind && hostKey(next);
  // A vote for the host that a device already had, or for the last term in reach, does not bind it and can be kept.
  const isKept =
    branch.offices.slice(1).some(({ device }) => device === before.host) ||
    (dropsElection && next.term >= before.term + LIMITS.termStep);
  const stands = forced
    ? offer.stands
    : isKept
      ? withoutOldHost(branch, before, offer.stands)
      : standsToStay(own, branch, before, offer.stands);
  // The same entries may first change who sits at the table, so a majority of either company counts.
  const tables = [ledger.state!, ...(forced ? [await stateAfter(ledger, from, branch.lines.slice(0, forcedAt))] : [])];
  const index = from + Math.max(0, forcedAt);
  // Another can keep a branch that its author has long given up. A status alone could be told to one side only, so
  // the author of an election counts against it only where every player has signed in a game that began since.
  const isGivenUp = (author: string): boolean =>
    author !== offer.sender &&
    (!!forced || hasNewGame(own)) &&
    (author === me || stands.some((stand) => stand.key === author && stand.steady && !goesAlong(branch, index, stand)));
  const against = key && !isGivenUp(key) ? key : undefined;
  const point = { length: index + 1, head: branch.headAt(index + 1)! };
  // Whoever would not sign against it no longer counts.
  const deniers = offer.poll?.head === point.head ? offer.poll.deniers : undefined;
  const isRefusedWith = (all: Stand[]): boolean => {
    const counted = all.map((stand) => (deniers ? { ...stand, steady: deniers.includes(stand.key) } : stand));
    return tables.some((table) => isUpheld(ledger, branch, index, counted, me, against, table));
  };
  if (key && isRefusedWith(stands))
    return { kind: 'overruled', point, key: key === me ? undefined : key, forced: !!forced, caught };
  if (forced) {
    // A forced act cannot slip in just as a device returns. Nobody is blamed on the word of those who have just come.
    const present = stands.map((stand) => ({ ...stand, steady: true }));
    if (isRefusedWith(present)) return { kind: 'overruled', point, forced: true, caught };
    if (offer.patient && isRefusedWith([...present, ...unheard(ledger.state!, stands, me)]))
      return { kind: 'ignored', caught };
  }
  return { kind: 'adopted', branch, dropped, before, caught, isRevised: isRevised && hostKey(next) !== me };
}
