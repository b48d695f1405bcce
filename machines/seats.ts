// What a session's view says of the seats.
import { choiceDue } from '../src/log/due.ts';
import { displayNames } from '../src/log/name.ts';
import { controller, seatOf, type TableState } from '../src/log/state.ts';
import type { TableView } from './table/view.ts';

const knownNames = new WeakMap<TableState['seats'], string[]>();

export function namesOf(state: TableState | undefined): string[] {
  if (!state) return [];
  const { seats } = state;
  if (!knownNames.has(seats)) knownNames.set(seats, displayNames(seats.map(({ name }) => name)));
  return knownNames.get(seats)!;
}

export const seatsOf = (state: TableState): number[] => state.seats.map((_, seat) => seat);

/** Whether this device is one that everybody looks at, and nobody plays on. */
export const isScreen = ({ state, me, keys, wishes }: TableView): boolean =>
  wishes[keys[0]]?.role === 'screen' && !!state && seatOf(state, me) < 0;

/** A guest may have no connection to another guest, so it goes by the log. */
export function awaySeats({ state, me, role, present }: TableView): number[] {
  const isAway = (device: number): boolean =>
    device !== me && (!!state!.devices[device].away || (role === 'recovering' && !present.includes(device)));
  return seatsOf(state!).filter((seat) => isAway(controller(state!, seat)));
}

/** The seat of a person on this device whose move it is. */
export function seatToPlay({ state, me }: TableView): number | undefined {
  const wanted = choiceDue(state, me);
  return wanted && !wanted.bot ? wanted.seat : undefined;
}
