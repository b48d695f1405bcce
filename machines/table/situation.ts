// What this device knows at one moment. The charts' guards read this, and nothing that can change under them.
import type { Poll } from '../../src/log/adoption.ts';
import { deviceOf, hostKey, isMajority, seatOf, weight, type TableState } from '../../src/log/state.ts';
import type { Doubt } from '../../src/log/statements.ts';
import type { NamedGame } from '../../src/log/violation.ts';
import type { Heard } from '../../src/net/mesh.ts';
import type { Goodbye, Wish } from '../../src/net/messages.ts';
import type { Later } from './once-loaded.ts';
import { survey, type Survey } from './survey.ts';

/** What the replica and the mesh report. */
export interface Facts {
  key: string;
  state?: TableState;
  seal?: string;
  votedTerm: number;
  closedTerms: number[];
  /** The keys of the devices that this one has proof against. */
  proven: string[];
  /** Changes when this device has something new to say. */
  doubts: readonly Doubt[];
  heard: Heard[];
}

/** The cards that this device has decrypted, by seat, and the table's `dealt` at the time. */
export interface OpenedHands {
  dealt: string;
  hands: (number[] | undefined)[];
}

/** By key. */
export type Wishes = Readonly<Record<string, Wish | undefined>>;

export interface Knowledge extends Facts {
  /** Just started or woken: silence proves nothing yet. */
  patient: boolean;
  /** How often the page has woken. A wait that names this number starts again with each sleep. */
  wakes: number;
  /** Just woken: what it hears may have been said long ago. */
  drowsy: boolean;
  /** Why the host has sent this device away, after it lost its seat. */
  dismissed?: Exclude<Goodbye, 'version'>;
  /** The page expects to be suspended. */
  resting: boolean;
  /** The devices that have kept this one waiting for too long, and the keys of those that it wants no more as host. */
  late: number[];
  passedOver: string[];
  /** The devices that have used much of the time for which the game has stood still. */
  stalling: number[];
  /** The candidate that it has just voted for, and the log's term then. The pledge ends with that term. */
  pledge?: string;
  pledgedIn?: number;
  /** What `later.ts` holds, once that has loaded. */
  later?: Later;
  cards?: typeof import('./cards.ts');
  wishes: Wishes;
  /** By key: the poll between this device and that one, which counts for its next offer. */
  polls: Readonly<Record<string, (Poll & { until: number }) | undefined>>;
  /** Its player is reading a round's summary. */
  reading?: boolean;
  /** When a bot will move for its player. */
  turnEnds?: number;
  opened?: OpenedHands;
  /** The number of a deck in which it was given a false part of a secret. */
  disputed?: number;
  /** A game that the table has gone on to, and the head at which this device was left behind for lack of it. */
  lacks?: NamedGame & { head?: string };
}

export interface Situation extends Knowledge, Survey {
  /** This device's index in the log, or -1. */
  me: number;
  /** By seat: the cards of the present deal, where this device holds them. */
  hands: (number[] | undefined)[];
}

const NO_HANDS: Situation['hands'] = [];

export function situationOf(given: Knowledge): Situation {
  const known = given.pledge && given.pledgedIn !== given.state?.term ? { ...given, pledge: undefined } : given;
  const { state, key, opened } = known;
  return {
    ...known,
    choice: undefined,
    ...survey(known),
    me: state ? deviceOf(state, key) : -1,
    hands: opened && opened.dealt === state?.dealt ? opened.hands : NO_HANDS,
  };
}

export const isHost = ({ standing }: Situation): boolean => standing === 'host';

/** Somebody puts requests in order: this device, or a host that it follows. */
export const hasHost = ({ standing }: Situation): boolean => standing === 'host' || standing === 'guest';

/** A request would reach a host, or else enough players to replace one that ignores it. */
export const mayAsk = (situation: Situation): boolean =>
  hasHost(situation) || (situation.isInCompany && situation.me >= 0);

/** This device's comes first. */
export const keysInTouch = ({ key, heard }: Situation): string[] => [
  key,
  ...heard.flatMap((peer) => (peer.connected ? peer.key : [])),
];

/** The first seat of the device with this key, or -1. */
export const seatOfKey = (state: TableState | undefined, key: string): number =>
  state ? seatOf(state, deviceOf(state, key)) : -1;

/** Whether its player may take the table on without a majority, since no majority can be had. */
export function mayGoOn(situation: Situation): boolean {
  const { state, key, me, choice, patient, reached, late, proven, passedOver } = situation;
  if (!state || patient || isHost(situation)) return false;
  const others = reached.filter((device) => device !== state.host);
  const hasFailed = me !== state.host && (late.includes(state.host) || proven.includes(hostKey(state)));
  if (hasFailed && !isMajority(state, others) && (choice === key || passedOver.includes(key))) return true;
  if (hasHost(situation)) return false;
  // Those in touch may be enough in number, and still fail to elect anyone.
  const isRival = (device: number): boolean =>
    device !== me && weight(state, device) > 0 && !proven.includes(state.devices[device].key);
  if (!isMajority(state, reached)) return choice === key;
  return passedOver.includes(key) && (passedOver.length > 1 || !reached.some(isRival));
}

/** The others may have refused a removal, or been told another history, so this device first listens for their logs. */
export function wasRemoved({ state, me, patient, heard, dismissed }: Situation): boolean {
  const isElsewhere = ({ key, status: { host, head } }: Heard): boolean =>
    deviceOf(state!, key) >= 0 && !!host && (key === hostKey(state!) ? host !== key : head !== state!.head);
  const isOut = state?.devices[me]?.removed || (dismissed && seatOf(state!, me) < 0);
  return !!isOut && !patient && !heard.some(isElsewhere);
}
