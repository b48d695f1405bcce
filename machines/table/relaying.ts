// Other ways to the table: through a seated device, and through brokers that the host has added.
import { fromCallback, type EventObject } from 'xstate';
import { hostKey, seatedDevices } from '../../src/log/state.ts';
import { allowance } from '../../src/net/allowance.ts';
import { Relays } from '../../src/net/relays.ts';
import type { Ports } from './ports.ts';

export const relayTraffic = fromCallback<EventObject, Ports>(({ input: { mesh, clock, vault, replica, tap } }) => {
  const seated = (): string[] => {
    const { state, key } = replica;
    const keys = state ? seatedDevices(state).map((device) => state.devices[device].key) : [];
    return keys.filter((other) => other !== key);
  };
  mesh.relays = new Relays({
    mesh,
    clock,
    seated,
    me: { key: replica.key, vault },
    connected: (connection, key) => mesh.accept(tap?.(connection, key) ?? connection),
  });
  return () => (mesh.relays = undefined);
});

/** The host chose the table's brokers, so only the host can name more. The first always stays. */
export const followBrokers = fromCallback<EventObject, Ports>(({ input: { inbox, replica, clock, addBrokers } }) => {
  const mayMove = allowance(1 / 10, 3);
  return inbox.on('brokers', (sender, { spares }) => {
    if (replica.state && sender === hostKey(replica.state) && mayMove(clock.now())) addBrokers(spares);
  });
});
