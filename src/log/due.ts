// Who must act. The log, the charts and the screens all ask here.
import { dealers } from '../fair/deck.ts';
import type { Move } from '../game/game.ts';
import { controller, isBot, need, othersOf, type Deal, type TableState } from './state.ts';

export type DealStep = 'lock' | 'shuffle' | 'unseal' | 'key';

export interface MoveDue {
  kind: 'move';
  devices: [number];
  seat: number;
  /** A bot moves for the seat. */
  bot: boolean;
  /** The move, where it leaves no choice. */
  automatic?: Move;
}

/** What the table waits for, and from which devices. `links` lists an open roll's witnesses but the roller. */
export type Due = MoveDue | { kind: 'links' | DealStep; devices: number[] };

function nextDealStep(deal: Deal): Due {
  const devices = dealers(deal);
  const unlocked = devices.filter((device) => !deal.locks[device]);
  if (unlocked.length) return { kind: 'lock', devices: unlocked };
  return deal.shuffles.length < devices.length
    ? { kind: 'shuffle', devices: [devices[deal.shuffles.length]] }
    : { kind: 'unseal', devices: [devices[deal.unseals.length]] };
}

function workOut(state: TableState): Due | undefined {
  const { deal, roll } = state;
  const wanted = need(state);
  if (!wanted) return undefined;
  if (deal && (deal.challenge || wanted.kind === 'audit'))
    return { kind: 'key', devices: dealers(deal).filter((device) => !deal.keys[device]) };
  if (deal && wanted.kind === 'deal') return nextDealStep(deal);
  if (roll) return { kind: 'links', devices: othersOf(roll).map(({ device }) => device) };
  if (wanted.kind !== 'move') return undefined;
  const { seat, automatic } = wanted;
  return { kind: 'move', devices: [controller(state, seat)], seat, automatic, bot: isBot(state, seat) };
}

const known = new WeakMap<TableState, Due | undefined>();

/** Nothing in the lobby, or once the game is over. */
export function due(state: TableState | undefined): Due | undefined {
  if (!state) return undefined;
  if (!known.has(state)) known.set(state, workOut(state));
  return known.get(state);
}

/** What is due from this device, if anything. */
export function dueFrom(state: TableState | undefined, device: number): Due | undefined {
  const wanted = due(state);
  return wanted?.devices.includes(device) ? wanted : undefined;
}

/** The move that this device has to choose, for a person or a bot. */
export function choiceDue(state: TableState | undefined, device: number): MoveDue | undefined {
  const wanted = dueFrom(state, device);
  return wanted?.kind === 'move' && !wanted.automatic ? wanted : undefined;
}
