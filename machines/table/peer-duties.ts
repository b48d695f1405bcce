// What a device does for the others in any role.
import { fromCallback, type EventObject } from 'xstate';
import { seatedDevices } from '../../src/log/state.ts';
import type { Ports } from './ports.ts';
import type { Situation } from './situation.ts';

/** Calls the seated devices, and waits where invites look: at the main door while it is the choice for host. */
export const stayInTouch = fromCallback<EventObject, Ports>(({ input: { mesh, replica, start, watch, situation } }) => {
  let { privateIds } = start;
  const privateIdOf = (key: string): string | undefined => privateIds?.[key] ?? mesh.direct(key)?.privateId;
  const adjust = ({ state, key, choice, standing, hostIsReady }: Situation): void => {
    const seated = state ? seatedDevices(state).map((device) => state.devices[device].key) : [];
    const leads = standing === 'host' || (choice === key && standing !== 'guest');
    mesh.holdDoor(leads ? 'main' : seated.includes(key) ? 'side' : undefined);
    if (seated.some((other) => privateIdOf(other) !== privateIds?.[other])) {
      privateIds = Object.fromEntries(state!.devices.map((device) => [device.key, privateIdOf(device.key)]));
      void replica.note({ privateIds });
    }
    mesh.reach(
      seated.filter((other) => other !== key),
      standing !== 'host' && !hostIsReady,
      privateIds,
    );
  };
  adjust(situation());
  return watch(adjust);
});
