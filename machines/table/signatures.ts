// Whose signatures the table waits for, to go on without a device. Pure.
import { dueFrom } from '../../src/log/due.ts';
import type { Ruling } from '../../src/log/entry.ts';
import { carries } from '../../src/log/rulings.ts';
import { withDevice, type Motion, type TableState } from '../../src/log/state.ts';
import { lacksWitness, withoutChains } from '../../src/log/witnesses.ts';

/** The standing rulings on a device that would end the table's wait for it. */
export function neededMotions(state: TableState, device: number): Motion[] {
  const helps: Partial<Record<Ruling, unknown>> = {
    drop: true,
    away: withoutChains(state).includes(device),
    replace: dueFrom(state, device) || lacksWitness(state),
  };
  return state.motions.filter((motion) => motion.device === device && helps[motion.ruling]);
}

/** Whether the ruling lacks only one signature, which this device could give once it is in. */
export const couldComplete = (state: TableState, { device, signers }: Motion, by: number): boolean =>
  by !== device && !signers.includes(by) && carries(withDevice(state, by, { away: false }), [...signers, by]);

/** Those of these devices that have yet to sign such a ruling. */
export const yetToSign = (motions: Motion[], devices: readonly number[]): number[] =>
  devices.filter((other) => motions.some(({ device, signers }) => other !== device && !signers.includes(other)));

/** A player may decline a bot. The other rulings take no tap, so an honest device signs them in time. */
export const isAutomatic = ({ ruling }: Motion): boolean => ruling !== 'replace';
