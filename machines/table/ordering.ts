// What the host writes into the log: guests' requests, its own, its rulings, and the links that finish a roll.
import type { Branch } from '../../src/log/branch.ts';
import { due } from '../../src/log/due.ts';
import { signRequest, type Body, type Entry, type Unsigned } from '../../src/log/entry.ts';
import { enoughWitnesses, type TableState } from '../../src/log/state.ts';
import { Violation, type Reason } from '../../src/log/violation.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

/** Revealed links, by device. */
export type Links = Readonly<Record<number, string>>;

/** The witnesses that the open roll still waits for. */
export const owingLinks = (state: TableState, links: Links): number[] =>
  due(state)!.devices.filter((device) => device !== state.host && !links[device] && !state.devices[device].away);

export function mayFinishRoll(state: TableState, links: Links): boolean {
  if (!state.roll || owingLinks(state, links).length) return false;
  const revealing = due(state)!.devices.filter((device) => device === state.host || links[device]);
  return enoughWitnesses(state, 1 + revealing.length);
}

/** Adds the entry that finishes the open roll, if these links and the host's own are enough. */
export async function finishRoll({ chains }: Ports, branch: Branch, links: Links = {}): Promise<void> {
  const state = branch.state!;
  if (!mayFinishRoll(state, links)) return;
  const others = state.roll!.witnesses.filter(({ device }) => device !== state.roll!.device);
  const revealed = others.map(async (witness) =>
    witness.device === state.host ? chains.linkAfter(witness) : (links[witness.device] ?? null),
  );
  await branch.add({ type: 'links', links: await Promise.all(revealed) }, {});
}

/** Logs a ruling for the end of the log, if `choose` still finds one there. */
export const rule = ({ replica, vault }: Ports, choose: (state: TableState) => Body | undefined): Promise<void> =>
  replica.append(async (branch) => {
    const state = branch.state!;
    const ruling = state.devices[state.host].key === replica.key && choose(state);
    if (!ruling) return;
    await branch.add(
      await signRequest(vault, { ...ruling, by: state.host, at: state.length } as Unsigned, state.head),
      {},
    );
  });

export async function orderRequest(ports: Ports, sender: string, entry: Entry): Promise<void> {
  const { replica } = ports;
  const refuse = (reason: Reason): void =>
    ports.notify({ kind: 'refused', seat: seatOfKey(replica.state, sender), reason });
  if (entry.type === 'links' || entry.type === 'host') return refuse('forbidden');
  if (('key' in entry ? entry.key : replica.state!.devices[entry.by]?.key) !== sender) return refuse('seat');
  let before = replica.state!;
  try {
    await replica.append(async (branch) => {
      before = branch.state!;
      await branch.add(entry);
      await finishRoll(ports, branch);
    });
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    // A request made from an older or a dropped log may be honest: it lost a race.
    if (entry.at === before.length && (error.reason !== 'signature' || !before.term)) refuse(error.reason);
  }
}
