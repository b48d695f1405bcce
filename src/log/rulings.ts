// Rulings on a device, and changes of host. Without a majority they are possible only as a marked act.
import { dueFrom } from './due.ts';
import type { EntryOf, Logged, Ruling } from './entry.ts';
import { LIMITS } from './limits.ts';
import { withMark } from './marks.ts';
import { redeal } from './play.ts';
import { back, handToBots } from './seats.ts';
import {
  devicesIn,
  isMajority,
  need,
  othersOf,
  people,
  seatOf,
  weight,
  withDevice,
  type Motion,
  type Signatures,
  type TableState,
} from './state.ts';
import { demand } from './violation.ts';

export const isPlaying = (state: TableState): boolean => (need(state)?.kind ?? 'over') !== 'over';

export const isForced = (entry: Logged): boolean =>
  entry.type === 'host' ? entry.without.length > 0 : entry.type === 'rule' && !!entry.force;

export const motionOn = (state: TableState, ruling: Ruling, device: number): Motion | undefined =>
  state.motions.find((motion) => motion.ruling === ruling && motion.device === device);

export const withoutMotions = (state: TableState, isOver: (motion: Motion) => boolean): TableState =>
  state.motions.some(isOver) ? { ...state, motions: state.motions.filter((motion) => !isOver(motion)) } : state;

/** More than half of the devices that are in, and never one alone. */
export function carries(state: TableState, signers: number[]): boolean {
  const present = devicesIn(state);
  const count = present.filter((device) => signers.includes(device)).length;
  return count > 1 && count * 2 > present.length;
}

const isOwingLink = ({ roll }: TableState, device: number): boolean =>
  !!roll && !roll.excused.includes(device) && othersOf(roll).some((witness) => witness.device === device);

const excuse = (state: TableState, device: number): TableState =>
  isOwingLink(state, device)
    ? { ...state, roll: { ...state.roll!, excused: [...state.roll!.excused, device] } }
    : state;

const sendAway = (state: TableState, device: number): TableState =>
  withDevice(state, device, { away: true, chain: undefined });

function demandGrounds(state: TableState, { ruling, device, at, force }: EntryOf<'rule'>): void {
  if (ruling === 'seat') return demand(!force && state.moveRules?.maySeat(state, device, at), 'forbidden');
  if (ruling === 'void') {
    demand(dueFrom(state, device)?.kind === 'key', 'forbidden');
    return demand(at >= state.stepAt, 'stale');
  }
  demand(
    seatOf(state, device) >= 0 || (isOwingLink(state, device) && ruling !== 'replace' && ruling !== 'remove'),
    'forbidden',
  );
  const { away, leftOut, alive } = state.devices[device];
  const grounds = {
    away: force ? isPlaying(state) && (!leftOut || isOwingLink(state, device)) : weight(state, device) > 0 && !away,
    drop: isOwingLink(state, device) && !force,
    replace: isPlaying(state) && weight(state, device) > 0,
    remove: !!state.play,
  };
  demand(grounds[ruling], 'forbidden');
  // Whoever forces a ruling answers for it, so the device cannot dodge that by a sign of life.
  const isFresh = {
    away: at > alive,
    drop: at >= state.stepAt,
    replace: at > alive || at >= state.stepAt,
    remove: true,
  };
  demand(force || isFresh[ruling], 'stale');
}

const EFFECTS: Record<Ruling, (state: TableState, device: number, signed: Signatures) => TableState> = {
  away: sendAway,
  drop: (state, device) => sendAway(excuse(state, device), device),
  replace: (state, device, signed) =>
    withDevice(handToBots(state, device, true, signed), device, {
      benched: !state.devices[device].away,
      replaced: true,
    }),
  remove: (state, device, signed) => withDevice(handToBots(state, device, false, signed), device, { removed: true }),
  seat: (state, device, { signers }) => state.moveRules!.giveSeat(state, device, signers),
  void: (state, device) => redeal(state, { kind: 'withheld', device, against: [device] }),
};

const markForced = (state: TableState, device: number, by: number): TableState =>
  withMark(state, { kind: 'forced', device, against: [by] });

const leaveOut = (state: TableState, device: number): TableState =>
  withDevice(excuse(state, device), device, { leftOut: true, benched: false });

/** The devices whose cards cannot pass to a bot until this one has signed for that too. */
export const awaitingConsent = ({ tasks = [], devices }: TableState, by: number): number[] =>
  tasks.flatMap(({ task, device }) =>
    task.type === 'part' && device === by && devices[task.of].agreed?.includes(by) === false ? task.of : [],
  );

export function rule(state: TableState, entry: EntryOf<'rule'>): TableState {
  const { by, ruling, device, force } = entry;
  demand(device !== by && (force ? by === state.host : devicesIn(state).includes(by)), 'forbidden');
  if (ruling === 'replace' && awaitingConsent(state, by).includes(device)) {
    const { alive, agreed, missedBy = [] } = state.devices[device];
    demand(entry.at > alive || entry.at >= state.stepAt, 'stale');
    return withDevice(state, device, {
      agreed: [...agreed!, by],
      missedBy: entry.missed ? [...missedBy, by] : missedBy,
    });
  }
  demandGrounds(state, entry);
  const standing = motionOn(state, ruling, device);
  const rest = withoutMotions(state, (motion) => motion === standing);
  const ownMiss = entry.missed && ruling === 'replace' ? [by] : [];
  if (force) {
    const next = EFFECTS[ruling](markForced(rest, device, by), device, { signers: [by], missed: ownMiss });
    return ruling === 'void' ? next : leaveOut(next, device);
  }
  const signers = [...new Set([...(standing?.signers ?? []), by])];
  // A device that plays alone has nobody to agree with about a newcomer.
  const isAlone = ruling === 'seat' && weight(state, by) === people(state);
  const missed = [...(standing?.missed ?? []), ...ownMiss];
  if (isAlone || carries(state, signers)) return EFFECTS[ruling](rest, device, { signers, missed });
  demand(!standing?.signers.includes(by), 'repeated');
  return { ...rest, motions: [...rest.motions, { ruling, device, signers, missed }] };
}

/**
 * Takes back a call for a bot, which another device could otherwise complete long after the player's return. Where it
 * has carried already, that still keeps the player's cards from being handed on.
 */
export function retract(state: TableState, { by, device }: EntryOf<'retract'>): TableState {
  const standing = motionOn(state, 'replace', device);
  const { agreed, missedBy } = state.devices[device] ?? {};
  const others = (all: number[] = []): number[] => all.filter((other) => other !== by);
  if (!standing?.missed.includes(by)) {
    demand(missedBy?.includes(by), 'forbidden');
    return withDevice(state, device, { agreed: others(agreed), missedBy: others(missedBy) });
  }
  const [signers, missed] = [others(standing.signers), others(standing.missed)];
  const { motions } = withoutMotions(state, (motion) => motion === standing);
  return { ...state, motions: signers.length ? [...motions, { ...standing, signers, missed }] : motions };
}

/** A device that does what the game waits for has answered every call but that to remove it. */
export const hasAnswered = (state: TableState, device: number): TableState =>
  withoutMotions(
    withDevice(state, device, { alive: state.length }),
    (motion) => motion.device === device && motion.ruling !== 'remove',
  );

export function out(state: TableState, { by }: EntryOf<'out'>): TableState {
  demand(devicesIn(state).includes(by), 'forbidden');
  return withDevice(sendAway(state, by), by, { steppedOut: true });
}

/** `before` is the table under its old host, who may clear a lobby in any case. */
export function goOnWithout(state: TableState, device: number, before: TableState): TableState {
  demand(device !== state.host && weight(state, device) > 0, 'votes');
  const marked = state.play || before.host !== state.host ? markForced(state, device, state.host) : state;
  const next = state.play
    ? handToBots(marked, device, true, { signers: [state.host], missed: [state.host] })
    : { ...marked, seats: state.seats.filter((seat) => seat.device !== device) };
  // It has to commit again, which ends its being left out: in a lobby no mark would answer for that.
  return withDevice(leaveOut(next, device), device, { chain: undefined });
}

/** A request under way outlasts the change, so that the new host finishes the same roll. */
export function host(state: TableState, { by, at, term, votes, without }: EntryOf<'host'>): TableState {
  demand(at === state.length && term > state.term && term <= state.term + LIMITS.termStep, 'stale');
  // The one device that is left may be one that a bot plays for.
  const seated = without.length && !weight(state, by) ? back(state, { by }) : state;
  const next = without.reduce((table, device) => goOnWithout(table, device, state), {
    ...withDevice(seated, state.host, { hostedUntil: at }),
    host: by,
    term,
    alone: false,
  });
  const voters = [by, ...votes.map((vote) => vote.by)];
  demand(weight(next, by) > 0 && voters.every((voter) => voter < state.devices.length), 'votes');
  demand(isMajority({ ...next, host: state.host }, voters), 'votes');
  return next;
}
