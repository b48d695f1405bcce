// Whose signatures the table waits for, to go on without a device. Pure.
import { dueFrom } from '../../src/log/due.ts';
import type { Ruling } from '../../src/log/entry.ts';
import type { Motion, TableState } from '../../src/log/state.ts';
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

/** Those of these devices that have yet to sign such a ruling. */
export const yetToSign = (state: TableState, devices: readonly number[], device: number): number[] =>
  devices.filter(
    (other) => other !== device && neededMotions(state, device).some(({ signers }) => !signers.includes(other)),
  );
