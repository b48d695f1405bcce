// From one game to the next: who calls for it, who sits in it, and when it starts. Pure.
import type { Body } from '../../src/log/entry.ts';
import { isOver, playingDevices, type TableState } from '../../src/log/state.ts';
import { keysInTouch, seatOfKey, type Situation, type Wishes } from './situation.ts';

/** The devices in touch, this one included, and what they wish. */
export interface Company {
  keys: string[];
  wishes: Wishes;
}

export const waitingKeys = (state: TableState, { keys, wishes }: Company): string[] =>
  keys.filter((key) => wishes[key]?.role === 'waiting' && wishes[key].name && seatOfKey(state, key) < 0);

/** The players' devices that call for a rematch. */
export const callers = (state: TableState, { keys, wishes }: Company): number[] =>
  playingDevices(state).filter((device) => {
    const { key } = state.devices[device];
    return keys.includes(key) && wishes[key]?.rematch === state.games.length;
  });

/** The seats of people who have left. */
export const deserted = (state: TableState, { keys }: Company): number[] =>
  state.seats.flatMap(({ device }, seat) =>
    (device === null ? state.games.at(-1)!.seats[seat].device !== null : !keys.includes(state.devices[device].key))
      ? seat
      : [],
  );

/** Bots make room for those who wait. */
export function rematchOf(state: TableState, company: Company): Body {
  const gone = deserted(state, company);
  const surplus = state.seats.length - gone.length + waitingKeys(state, company).length - state.game.seats[1];
  const bots = state.seats.flatMap(({ device }, seat) => (device === null && !gone.includes(seat) ? seat : []));
  return { type: 'rematch', without: [...gone, ...bots.reverse().slice(0, Math.max(0, surplus))] };
}

/** A watcher that waits and never sits down only leaves the start to the host's own tap. */
function hostDuties(state: TableState, company: Company): Body[] {
  if (state.rematching) {
    const isReady = state.seats.length >= state.game.seats[1] || !waitingKeys(state, company).length;
    return isReady ? [{ type: 'start' }] : [];
  }
  const present = playingDevices(state).filter((device) => company.keys.includes(state.devices[device].key));
  return isOver(state) && callers(state, company).length * 2 > present.length ? [rematchOf(state, company)] : [];
}

export function nextGameDuties(situation: Situation): Body[] {
  const { state, key, me, wishes } = situation;
  const company = { keys: keysInTouch(situation), wishes };
  if (!state!.play && waitingKeys(state!, company).includes(key)) {
    const name = wishes[key]!.name!;
    return [me < 0 ? { type: 'join', key, name } : { type: 'sit', name }];
  }
  return me === state!.host ? hostDuties(state!, company) : [];
}
