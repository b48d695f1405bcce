// Whose word counts where two logs part at an election. A voter could tell each side that it makes their majority, so
// it is taken by what it has signed since.
import type { Stand } from './adoption.ts';
import type { Branch, Line } from './branch.ts';
import { votersIn } from './review.ts';
import { hostKey, playingDevices, type TableState } from './state.ts';

/** The devices that have signed something which only this branch can hold. */
function activeIn({ from, lines, rolls }: Branch): number[] {
  const isOwn = ({ entry }: Line): boolean => entry.type !== 'links' && entry.at > from;
  const finished = lines.flatMap(({ entry }, index) =>
    entry.type === 'links' ? [lines.slice(0, index).findLast((line) => line.entry.type === 'move')] : [],
  );
  const witnesses = rolls.flatMap(([roll], index) => (finished[index] && isOwn(finished[index]) ? roll.witnesses : []));
  return [
    ...lines.filter(isOwn).flatMap(({ entry }) => ('by' in entry ? entry.by : [])),
    ...witnesses.flatMap(({ device, signed }) => (signed ? device : [])),
  ];
}

/** Whether a game has begun in this branch, and all its players have signed something there. */
export function hasNewGame(branch: Branch): boolean {
  const active = activeIn(branch);
  const hasBegun = branch.lines.some(({ entry }) => entry.type === 'start');
  return hasBegun && playingDevices(branch.state!).every((device) => active.includes(device));
}

/** An old host that has voted has no honest reason to go on with its term. */
export const withoutOldHost = (elected: Branch, before: TableState, stands: Stand[]): Stand[] =>
  votersIn(elected.lines).includes(before.host) ? stands.filter(({ key }) => key !== hostKey(before)) : stands;

/** For each voter in `elected`, by key: whether it has since signed for `old` alone. `before` is where the two part. */
function returnsOf(old: Branch, elected: Branch, before: TableState): Map<string, boolean> {
  // In a branch, a device's number may have passed to another key.
  const isSameIn =
    ({ state }: Branch) =>
    (device: number): boolean =>
      device < before.devices.length && state!.devices[device].since < before.length;
  const voters = votersIn(elected.lines).filter(isSameIn(elected));
  const [stayed, went] = voters.length ? [activeIn(old).filter(isSameIn(old)), activeIn(elected)] : [];
  const isBack = (device: number): boolean =>
    device !== before.host && stayed!.includes(device) && !went!.includes(device);
  return new Map(voters.map((device) => [before.devices[device].key, isBack(device)]));
}

/** The stands that may keep this device on its own branch. */
export function standsToStay(own: Branch, other: Branch, before: TableState, stands: Stand[]): Stand[] {
  const [toOwn, toOther] = [returnsOf(own, other, before), returnsOf(other, own, before)];
  return stands.filter(({ key }) => toOwn.get(key) ?? !toOther.get(key));
}

/** Those that may take it back to an old one. A voter that has returned counts so, whatever it tells this device. */
export function standsToReturn(old: Branch, elected: Branch, before: TableState, stands: Stand[]): Stand[] {
  const returns = returnsOf(old, elected, before);
  const following = { term: old.state!.term, host: hostKey(old.state!), duty: 'follows' };
  return stands.flatMap((stand) =>
    !returns.has(stand.key) ? stand : returns.get(stand.key) ? { ...stand, ...following } : [],
  );
}
