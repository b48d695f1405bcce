// What each guest owes the table, how long the host waits for it, and what it rules then. Pure.
import { dueFrom } from '../../src/log/due.ts';
import type { Body } from '../../src/log/entry.ts';
import { hasLinks, seatedDevices, weight, type TableState } from '../../src/log/state.ts';
import { SILENCE } from '../../src/net/mesh.ts';
import type { Situation } from './situation.ts';

export interface Debt {
  /** The wait goes on for as long as a debt of this name stands. */
  name: string;
  delay: number;
  ruling: Body;
}

/** How long a device in touch may keep its deck key back before the round is void. */
const KEY_PATIENCE = 10_000;

function debtOf({ heard, patient }: Situation, state: TableState, device: number): Debt | undefined {
  const { key, away } = state.devices[device];
  const wanted = dueFrom(state, device);
  const { timer } = state.settings;
  if (away) {
    return timer && wanted && wanted.kind !== 'links' && weight(state, device)
      ? { name: `turn ${state.stepAt}`, delay: timer * 1000, ruling: { type: 'replace', device } }
      : undefined;
  }
  if (!patient && !heard.some((peer) => peer.key === key))
    return { name: 'heartbeat', delay: 0, ruling: { type: 'away', device } };
  if (!hasLinks(state.devices[device])) return { name: 'chain', delay: SILENCE, ruling: { type: 'away', device } };
  return wanted?.kind === 'key'
    ? { name: `key ${state.dealCount}`, delay: KEY_PATIENCE, ruling: { type: 'void', device } }
    : undefined;
}

/** The links of an open roll are the roll's own concern. */
export function debtsOf(situation: Situation): Debt[] {
  const state = situation.state!;
  return seatedDevices(state).flatMap((device) => {
    const debt = device === state.host ? undefined : debtOf(situation, state, device);
    return debt ? { ...debt, name: `${debt.name} of ${device} since waking ${situation.wakes}` } : [];
  });
}
