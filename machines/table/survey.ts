// Who should host, going by the log and by what the devices in touch last said. Pure.
import { deviceOf, hostKey, people, seatOf, seatedDevices, weight, type TableState } from '../../src/log/state.ts';
import type { Heard } from '../../src/net/mesh.ts';
import type { Status } from '../../src/net/messages.ts';
import { sum } from '../../src/util/lists.ts';
import type { Knowledge } from './situation.ts';

export interface Survey {
  standing: 'host' | 'guest' | 'candidate' | 'adrift';
  choice?: string;
  /** This device is its own choice. */
  chosen: boolean;
  rank: number;
  backing: Status['backing'];
  /** A term above every one that those in touch have voted for. */
  nextTerm: number;
  /** Devices with people on them that are not in touch. */
  missing: number[];
}

/** The host, then the devices with people on them, clockwise from it. */
function succession(state: TableState): number[] {
  const devices = seatedDevices(state).filter((device) => weight(state, device) > 0);
  const start = devices.indexOf(state.host);
  return [...devices.slice(start), ...devices.slice(0, start)];
}

type Claimant = { key: string } & Pick<Status, 'term' | 'length' | 'rank'>;

/** The latest log wins, so that a new host never lacks an entry that its voters hold. */
const byClaim = (a: Claimant, b: Claimant): number =>
  b.term - a.term ||
  Number(b.rank === 0) - Number(a.rank === 0) ||
  b.length - a.length ||
  a.rank - b.rank ||
  (a.key < b.key ? -1 : 1);

export function survey({ state, key: me, votedTerm, heard, patient }: Knowledge): Survey {
  if (!state)
    return { standing: 'adrift', choice: undefined, chosen: false, rank: -1, backing: 'few', nextTerm: 0, missing: [] };
  const host = hostKey(state);
  const order = succession(state);
  const rank = order.indexOf(deviceOf(state, me));
  const seated = heard.filter(({ key }) => seatOf(state, deviceOf(state, key)) >= 0);
  const missing = order.filter((device) => ![me, ...heard.map(({ key }) => key)].includes(state.devices[device].key));

  const backers = seated.filter(({ status }) => status.choice === me);
  const share = (others: Heard[]): Status['backing'] => {
    const twice = 2 * sum([me, ...others.map(({ key }) => key)].map((key) => weight(state, deviceOf(state, key))));
    return twice > people(state) ? 'most' : twice === people(state) ? 'half' : 'few';
  };
  const support = share(backers);
  const backing = host === me ? support : 'few';

  const hostStatus = heard.find(({ key }) => key === host)?.status;
  const hostBacking = host === me ? backing : hostStatus?.rank === 0 && hostStatus.backing;
  // Half is not enough against a later term, or two halves could each hold to their own host for ever.
  const hostIsBacked =
    hostBacking === 'most' || (hostBacking === 'half' && seated.every(({ status }) => status.term <= state.term));
  // A device that sat down after this log ends counts once a seated one vouches for it.
  const known = heard.filter(
    (peer) => seated.includes(peer) || seated.some(({ status }) => status.choice === peer.key),
  );
  const claimants = [
    { key: me, term: state.term, length: state.length, rank },
    ...known.map(({ key, status }) => ({ ...status, key })),
  ];
  const keepsHost = hostIsBacked || (patient && !hostStatus && host !== me);
  const choice = keepsHost ? host : claimants.filter((claimant) => claimant.rank >= 0).sort(byClaim)[0]?.key;

  // A seat that has voted past this term follows only a later one. Those left behind on purpose are not chased.
  const isPast = ({ key, status }: Heard): boolean =>
    (status.promise > state.term || (status.term === state.term && !!status.host && status.host !== me)) &&
    (status.term < state.term || !state.devices[deviceOf(state, key)].leftOut);
  const outvoted = votedTerm > state.term || seated.some(isPast);
  // Storage may have lost the end of this host's log. Adding to it then would make two histories.
  const mayBeBehind =
    patient &&
    (missing.some((device) => !state.devices[device].away) ||
      heard.some(
        ({ status }) => status.term > state.term || (status.term === state.term && status.length > state.length),
      ));

  let standing: Survey['standing'] = 'adrift';
  if (choice !== me) standing = hostIsBacked && votedTerm <= state.term ? 'guest' : 'adrift';
  else if (support === 'most' && (host !== me || outvoted)) standing = 'candidate';
  else if (
    host === me &&
    votedTerm <= state.term &&
    !mayBeBehind &&
    share(backers.filter((peer) => !isPast(peer))) !== 'few'
  )
    standing = 'host';

  const nextTerm = 1 + Math.max(state.term, votedTerm, ...seated.map(({ status }) => status.promise));
  return { standing, choice, chosen: choice === me, rank, backing, nextTerm, missing };
}
