// What the other devices owe the table, how long this one waits for it, and what it does then. Pure.
import { hasChoresToSpare } from '../../src/log/chores.ts';
import { due, dueFrom } from '../../src/log/due.ts';
import { FORMAT_VERSION, type Body, type Ruling } from '../../src/log/entry.ts';
import { awaitingConsent, carries, motionOn } from '../../src/log/rulings.ts';
import { isMajority, isShared, playingDevices, seatOf, type TableState } from '../../src/log/state.ts';
import { lacksWitness, withoutChains } from '../../src/log/witnesses.ts';
import type { Deadline } from './deadline.ts';
import { couldComplete, isAutomatic, neededMotions } from './signatures.ts';
import { hasHost, isHost, type Situation } from './situation.ts';

/** The wait goes on for as long as a debt of this name stands. Once it is over, the screen names the device. */
export interface Debt extends Deadline {
  device: number;
  /** The ruling that this device then signs. */
  ruling?: Body;
  /** Or it then wants another host. */
  passOver?: boolean;
  /** Or the debt is the host's, and this device's own waits begin again. */
  excuses?: boolean;
  /** A move, a call for a roll or a dealer's step pays it, also one that the host has yet to log. */
  isTurn?: boolean;
  /** It is this device that owes, so the other is not late. */
  isOwn?: boolean;
  /** It is for a whole step of the game, and counts where no other debt explains the wait. */
  stalls?: boolean;
}

/** For what a device does by itself. It outlasts a phone's short sleep. */
export const DEVICE_PATIENCE = 15_000;
/** Shorter, so that a host which holds a request back is gone before the request's author is ruled on. */
export const HOST_PATIENCE = 8000;
/** For a candidate, which may first have to lose its own patience with the host. */
const CANDIDATE_PATIENCE = 12_000;
/** For one that too few want yet. */
const EARLY_PATIENCE = 20_000;
/** What two devices said a moment ago may be out of date. */
const CATCHING_UP = 1500;
/** A request that the host holds for this long is not its author's delay. */
const HELD = 3000;
/** For a person's move, where no timer is set. */
const PLAYER_PATIENCE = 20_000;
/** For the move that replaces one taken back. */
const REDO_PATIENCE = 8000;
/** For each of a dealer's four steps, until it is named for the whole deal. */
const DEALER_PATIENCE = 6000;

/** How long the turn timer waits for a player who reads a round's summary. */
export const READING = 60_000;

const SHORTEST_TIMER = 15;

/** In milliseconds, or 0. Whatever the host has set, it cannot hurry other devices' players more than a lobby offers. */
export function turnTimer(state: TableState): number {
  const { timer } = state.settings;
  return 1000 * (timer && isShared(state) ? Math.max(timer, SHORTEST_TIMER) : timer);
}

/** Most turns are over sooner than this, and are never timed. */
export const STILL = 3000;

/** Tells one turn, or one step of a deal, from the next. */
export const turnOf = ({ state }: Situation): string =>
  `${state?.step} ${state?.cardsDue?.kind === 'deck' ? state.cardsDue.stage : ''}`;

/** A device could keep the table waiting for an absent one by not signing. The wait outlasts its own for that one. */
function signaturesOn({ me, reached }: Situation, state: TableState, absent: number): Debt[] {
  return neededMotions(state, absent).flatMap((motion) =>
    playingDevices(state).flatMap((device): Debt[] => {
      const isThere = !state.devices[device].away || reached.includes(device) || device === state.host;
      if (device === me || !isThere || !couldComplete(state, motion, device)) return [];
      const debt = { name: `${motion.ruling} ${absent}`, device, delay: PLAYER_PATIENCE };
      return device === state.host && isAutomatic(motion) ? [debt, { ...debt, passOver: true }] : [debt];
    }),
  );
}

function debtsOfDevice(situation: Situation, state: TableState, device: number, turn?: string): Debt[] {
  const { heard, reached, patient, me } = situation;
  const debts: Debt[] = [];
  let isTurn = false;
  const isIn = !state.devices[device].away;
  const isGone = !patient && !reached.includes(device);
  const owes = (name: string, delay: number, ruling?: Ruling, force?: true): void => {
    const missed = ((isGone || !isIn) && ruling === 'replace') || undefined;
    debts.push({ name, delay, device, isTurn, ruling: ruling && { type: 'rule', ruling, device, force, missed } });
  };

  const misses = (other: number): boolean =>
    other === me || heard.some(({ key, status }) => key === state.devices[other].key && status.misses.includes(device));
  if (isIn && isGone && hasChoresToSpare(state, me) && carries(state, reached.filter(misses)))
    owes('heartbeat', 0, 'away');
  const isBack = reached.includes(device) && (isIn || !!state.game.deck);
  if (isBack && motionOn(state, 'replace', device)?.missed.includes(me))
    debts.push({ name: 'retraction', delay: 0, device, ruling: { type: 'retract', device }, isOwn: true });
  if (isGone || !isIn) debts.push(...signaturesOn(situation, state, device));
  const lackChains = withoutChains(state);
  if (lackChains.includes(device)) {
    owes('chain', DEVICE_PATIENCE, 'away');
    // A host can put a ruling off by seeming to leave its office for a moment, but not this.
    debts.push({ name: 'first link', delay: DEVICE_PATIENCE, device, passOver: device === state.host });
  }

  const wanted = dueFrom(state, device);
  if (!turn || !wanted || wanted.kind === 'links') return debts;
  if (wanted.kind === 'key') owes(`key ${state.dealCount}`, DEVICE_PATIENCE - STILL, 'void');
  // Nobody can roll until every witness has a chain.
  if (wanted.kind === 'move' && (wanted.automatic || !state.dealt) && lackChains.some((other) => other !== device))
    return debts;
  isTurn = wanted.kind === 'move' || wanted.kind === 'deck';
  const isChoice = wanted.kind === 'move' && !wanted.bot && !wanted.automatic;
  const needsTap = awaitingConsent(state, device).length > 0;
  const dealing = needsTap ? PLAYER_PATIENCE : situation.stalling.includes(device) ? STILL : DEALER_PATIENCE;
  const thinking = isChoice && state.redoer === wanted.seat ? REDO_PATIENCE : PLAYER_PATIENCE;
  owes(turn, (isChoice ? thinking : wanted.kind === 'deck' ? dealing : DEVICE_PATIENCE) - STILL);
  // Taking its seat back before the bot has moved does not start the wait afresh.
  if (state.devices[device].replaced && situation.stalling.includes(device))
    owes(`again ${turn}`, REDO_PATIENCE - STILL);
  const timer = turnTimer(state);
  // Signing for a bot also hands cards on, which takes a tap for as long as their player is heard.
  if (!timer || (state.game.deck && !isGone)) return debts;
  // A device that is there runs its player's timer itself, and from the start once it has returned.
  const reading = isChoice && state.rules!.followsSummary?.(state.play!) ? READING : 0;
  if (!needsTap) owes(`late ${turn} ${isIn && !isGone}`, reading + timer + DEVICE_PATIENCE - STILL, 'replace');
  if (!isIn || isGone)
    owes(
      `absent ${turn}`,
      timer - STILL,
      'replace',
      (isHost(situation) &&
        !carries(
          state,
          reached.filter((other) => other !== device),
        )) ||
        undefined,
    );
  return debts;
}

export interface Oversight {
  /** Requests that the host has to log. */
  pleas: { by: number; sig: string }[];
  /** By device: how often the host has kept it waiting. */
  excuses: Readonly<Record<number, number>>;
  /** The present turn has lasted long enough to be timed. */
  isStill: boolean;
}

const ofHost = (name: string, device: number): Debt => ({ name, device, delay: HOST_PATIENCE, passOver: true });

function debtsOfHost(situation: Situation, state: TableState, { pleas, isStill }: Oversight): Debt[] {
  const { host } = state;
  const debts: Debt[] = [];
  const wanted = due(state);
  const isDealing = wanted?.kind === 'deck' && wanted.progress !== undefined;
  // A guest may have been the slow one in a long deal, so only a request that the host then holds costs it its office.
  const isLate = [...situation.late, ...situation.stalling].includes(host);
  for (const { by, sig } of pleas) {
    debts.push(ofHost(sig, host), { name: sig, device: by, delay: HELD, excuses: true });
    if (isDealing && isLate) debts.push({ ...ofHost(`late ${sig}`, host), delay: CATCHING_UP });
  }
  // Only a host can choose to roll alone, so the office should pass to the one device that is in.
  if (wanted && state.devices[host].away && lacksWitness(state)) debts.push(ofHost('witness', host));
  if (state.format < FORMAT_VERSION) debts.push(ofHost('upgrade', host));
  if (isStill && wanted?.kind === 'move' && wanted.bot && !state.dealt && state.rosters.at(-1)!.witnesses)
    debts.push({ ...ofHost(`bot ${state.step}`, host), delay: DEVICE_PATIENCE - STILL });
  return debts;
}

/** Of whoever this device wants as host, or has voted for. */
function debtsOfCandidate(situation: Situation, state: TableState): Debt[] {
  const { me, choice, reached, hostIsBacked, patient, alongside, ahead } = situation;
  const debts: Debt[] = [];
  // A host that is taking requests votes for no other.
  const electors = situation.hostIsReady ? reached.filter((device) => device !== state.host) : reached;
  const chosen = state.devices.findIndex(({ key }) => key === choice);
  // As in a view change of PBFT, a device waits for those behind it, and follows two that are ahead, since one of them
  // is honest. Or two camps could go round the table one step apart for good.
  const isEarly = !isMajority(state, [...alongside, ...ahead]);
  const delay = chosen === state.host ? HOST_PATIENCE : isEarly ? EARLY_PATIENCE : CANDIDATE_PATIENCE;
  if (chosen >= 0 && !patient && isMajority(state, electors) && !(hasHost(situation) && hostIsBacked))
    debts.push({ ...ofHost(`office ${delay}`, chosen), delay });
  if (chosen >= 0 && !patient && ahead.length > 1) debts.push({ ...ofHost('left behind', chosen), delay: CATCHING_UP });
  // A pledge shuts other sources out, so no candidate may renew it for long.
  const candidate = state.devices.findIndex(({ key }) => key === situation.pledge);
  if (candidate >= 0 && candidate !== me) debts.push(ofHost('pledge', candidate));
  return debts;
}

/**
 * Agreeing without a tap to hand on the cards of a player whom this device misses too. Those who were in could be
 * a minority that has waited for a phone to lock, so it takes most of the dealers, or else the turn timer.
 */
function consentTo({ heard }: Situation, state: TableState, device: number): Debt[] {
  const { key, leftOut, removed, agreed } = state.devices[device];
  if (leftOut || heard.some((peer) => peer.key === key)) return [];
  const { dealers } = state.tasks!.find(({ task }) => task.type === 'part' && task.of === device)!.deck;
  const isAgreed = dealers.filter((dealer) => agreed!.includes(dealer)).length * 2 > dealers.length;
  const delay = isAgreed ? 0 : turnTimer(state);
  const ruling = { type: 'rule', ruling: 'replace', device, missed: true } as const;
  return isAgreed || (delay && !removed) ? [{ name: `consent ${isAgreed}`, device, delay, ruling }] : [];
}

/** The links of an open roll are the roll's own concern. */
export function debtsOf(situation: Situation, oversight: Oversight): Debt[] {
  const [{ state, me, patient, wakes }, { excuses, isStill }] = [situation, oversight];
  if (!state || seatOf(state, me) < 0) return [];
  const isPlaying = playingDevices(state).includes(me);
  const debts = [
    ...(state.host === me ? [] : debtsOfHost(situation, state, oversight)),
    ...debtsOfCandidate(situation, state),
  ];
  // Time without a host counts towards no ruling.
  const mayRule = isPlaying && hasHost(situation) && !state.devices[me].away;
  for (const device of isPlaying ? playingDevices(state) : [])
    if (device !== me)
      debts.push(
        ...debtsOfDevice(situation, state, device, isStill ? turnOf(situation) : undefined).filter(
          ({ ruling }) => mayRule || !ruling,
        ),
      );
  if (mayRule && !patient)
    debts.push(...awaitingConsent(state, me).flatMap((device) => consentTo(situation, state, device)));
  for (const debt of debts)
    debt.name += ` of ${debt.device} after ${wakes} ${debt.ruling || debt.passOver ? state.host : ''} ${debt.passOver || debt.excuses ? '' : excuses[debt.device]}`;
  return debts;
}
