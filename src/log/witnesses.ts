// Who witnesses the next roll, and the entry with which a device commits to its links.
import { dueFrom } from './due.ts';
import type { EntryOf } from './entry.ts';
import { withoutMotions } from './rulings.ts';
import { devicesIn, hasLinks, playingDevices, seatOf, withDevice, type TableState, type Witness } from './state.ts';
import { demand } from './violation.ts';

/** Nothing while one of these devices has yet to commit. */
export const asWitnesses = (state: TableState, devices: number[]): Witness[] | undefined =>
  devices.every((device) => hasLinks(state.devices[device]))
    ? devices.map((device) => ({ device, ...state.devices[device].chain! }))
    : undefined;

export const withoutChains = (state: TableState): number[] =>
  state.play ? devicesIn(state).filter((each) => !hasLinks(state.devices[each])) : [];

/** Only one device is in, and the table waits for another. */
export const lacksWitness = (state: TableState): boolean =>
  devicesIn(state).length < 2 && playingDevices(state).length > 1 && !state.alone;

export const witnessesNow = (state: TableState): Witness[] | undefined =>
  lacksWitness(state) ? undefined : asWitnesses(state, devicesIn(state));

export function commit(state: TableState, { by, salt, tip }: EntryOf<'commit'>): TableState {
  demand(seatOf(state, by) >= 0, 'forbidden');
  const next = withDevice(state, by, {
    chain: { salt, tip, used: 0 },
    away: false,
    steppedOut: false,
    leftOut: false,
    alive: state.length,
  });
  // Where the game waits for this device, only its move answers a call for a bot.
  const isBack = !!state.devices[by].away && !dueFrom(state, by);
  return withoutMotions(
    { ...next, alone: state.alone && by === state.host },
    ({ device, ruling }) => device === by && (ruling === 'away' || (ruling === 'replace' && isBack)),
  );
}
