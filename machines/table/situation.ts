// What this device knows at one moment. The charts' guards read this, and nothing that can change under them.
import { isDealt, latestPoints } from '../../src/log/deals.ts';
import { deviceOf, seatOf, type TableState } from '../../src/log/state.ts';
import type { Heard } from '../../src/net/mesh.ts';
import { survey, type Survey } from './survey.ts';

/** What the replica and the mesh report. */
export interface Facts {
  key: string;
  state?: TableState;
  seal?: string;
  votedTerm: number;
  heard: Heard[];
}

/** The cards that this device has decrypted, by seat, and the points that they came from. */
export interface OpenedHands {
  points: string[];
  hands: (number[] | undefined)[];
}

export interface Knowledge extends Facts {
  /** Just started or woken: silence proves nothing yet. */
  patient: boolean;
  /** How often the page has woken. A wait that names this number starts again with each sleep. */
  wakes: number;
  opened?: OpenedHands;
}

export interface Situation extends Knowledge, Survey {
  /** This device's index in the log, or -1. */
  me: number;
  /** By seat: the cards of the present deal, where this device holds them. */
  hands: (number[] | undefined)[];
}

const NO_HANDS: Situation['hands'] = [];

export const dealtPoints = (state: TableState | undefined): string[] | undefined =>
  state?.deal && isDealt(state.deal) ? latestPoints(state.deal) : undefined;

export function situationOf(known: Knowledge): Situation {
  const { state, key, opened } = known;
  return {
    ...known,
    ...survey(known),
    me: state ? deviceOf(state, key) : -1,
    hands: opened && opened.points === dealtPoints(state) ? opened.hands : NO_HANDS,
  };
}

export const isHost = ({ standing }: Situation): boolean => standing === 'host';

/** Somebody puts requests in order: this device, or a host that it follows. */
export const hasHost = ({ standing }: Situation): boolean => standing === 'host' || standing === 'guest';

/** The first seat of the device with this key, or -1. */
export const seatOfKey = (state: TableState | undefined, key: string): number =>
  state ? seatOf(state, deviceOf(state, key)) : -1;
