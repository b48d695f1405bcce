// What a device does for the others in any role.
import { fromCallback, type EventObject } from 'xstate';
import { seatedDevices } from '../../src/log/state.ts';
import type { Ports } from './ports.ts';
import type { Situation } from './situation.ts';

/** Calls the seated devices, and waits where invites look: at the main door while it is the choice for host. */
export const stayInTouch = fromCallback<EventObject, Ports>(({ input: { mesh, watch, situation } }) => {
  const adjust = ({ state, key, choice, standing, hostIsReady }: Situation): void => {
    const seated = state ? seatedDevices(state).map((device) => state.devices[device].key) : [];
    const leads = standing === 'host' || (choice === key && standing !== 'guest');
    mesh.holdDoor(leads ? 'main' : seated.includes(key) ? 'side' : undefined);
    mesh.reach(
      seated.filter((other) => other !== key),
      standing !== 'host' && !hostIsReady,
    );
  };
  adjust(situation());
  return watch(adjust);
});
