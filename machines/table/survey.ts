// Who should host, going by the log and by what the devices in touch last said. Pure.
import {
  deviceOf,
  devicesIn,
  hostKey,
  isMajority,
  playingDevices,
  seatOf,
  seatedDevices,
  type TableState,
} from '../../src/log/state.ts';
import type { Status } from '../../src/net/messages.ts';
import type { Knowledge } from './situation.ts';

export interface Survey {
  standing: 'host' | 'guest' | 'candidate' | 'adrift';
  duty: Status['duty'];
  /** The key of the device that this one wants as host. */
  choice?: string;
  /** The seated devices in touch, this one included, if any of them could host. What watchers say counts for nothing. */
  reached: number[];
  /** Devices that a majority needs, and that do not back that choice. */
  missing: number[];
  /** A majority wants the host that the log names. */
  hostIsBacked: boolean;
  /** The host says that it is taking requests. */
  hostIsReady: boolean;
  /** A majority in touch is in this log's term. They hold the host to a request, whatever it says of itself. */
  isInCompany: boolean;
  /** The devices that want the same host as this one, and those that have gone on to a later one. */
  alongside: number[];
  ahead: number[];
}

const NOWHERE: Survey = {
  standing: 'adrift',
  duty: 'none',
  reached: [],
  missing: [],
  hostIsBacked: false,
  hostIsReady: false,
  isInCompany: false,
  alongside: [],
  ahead: [],
};

/** The host, then the devices with people on them, clockwise from it. A screen hosts until somebody sits down. */
function succession(state: TableState): number[] {
  const devices = playingDevices(state);
  if (!devices.length) return [state.host];
  const start = Math.max(0, devices.indexOf(state.host));
  return [...devices.slice(start), ...devices.slice(0, start)];
}

export function survey({
  state,
  key,
  votedTerm,
  heard,
  patient,
  drowsy,
  passedOver,
  proven,
  pledge,
}: Knowledge): Survey {
  if (!state) return NOWHERE;
  const [me, host, order] = [deviceOf(state, key), hostKey(state), succession(state)];
  const keyOf = (device: number): string => state.devices[device].key;
  const statuses = state.devices.map((device) => heard.find((peer) => peer.key === device.key)?.status);
  const isTrusted = (device: number): boolean => !passedOver.includes(keyOf(device)) && !proven.includes(keyOf(device));
  const isInTouch = (device: number): boolean => device === me || !!statuses[device];
  const voters = [...new Set([...order, ...seatedDevices(state)])];
  const reached = order.some(isInTouch) ? voters.filter(isInTouch) : [];

  const isOnThisLog = (status?: Status): boolean => status?.term === state.term && status.host === host;
  const hostIsReady = isOnThisLog(statuses[state.host]) && statuses[state.host]!.duty === 'hosts';
  // A guest that hears the host and wants it passes everything on, whatever the host tells it of itself.
  const isRelayed = order.some((device) => {
    const status = statuses[device];
    return (
      device !== state.host && isOnThisLog(status) && status!.choice === host && !status!.misses.includes(state.host)
    );
  });
  const isThere = (device: number): boolean =>
    reached.includes(device) || (device === state.host && (patient || isRelayed));
  const there = order.filter(isThere);
  const pledged = there.filter((device) => votedTerm > state.term && keyOf(device) === pledge);
  const chosen = [...pledged, ...there].find(isTrusted) ?? there.find((device) => !proven.includes(keyOf(device)));
  const choice = chosen !== undefined ? keyOf(chosen) : seatOf(state, me) >= 0 ? key : undefined;

  const backersOf = (wanted?: string): number[] =>
    reached.filter((device) => (device === me ? choice : statuses[device]!.choice) === wanted);
  const backers = backersOf(choice);
  const electors = [...new Set([...devicesIn(state), ...order.filter((device) => device === state.host)])];
  const missing = electors.filter((device) => !backers.includes(device));

  // Storage may have lost the end of this host's log, or it has slept through an election.
  const mayBeBehind =
    (drowsy && order.length > 2) ||
    (patient &&
      (electors.some((device) => !reached.includes(device)) ||
        order.some((device) => {
          const { term = 0, length = 0 } = statuses[device] ?? {};
          return (term - state.term || length - state.length) > 0;
        })));

  // A host that claims another log and never shows it still gets requests, so that the others see it ignore them.
  const isAnswerable = isOnThisLog(statuses[state.host]) || (reached.includes(state.host) && !isTrusted(state.host));

  let standing: Survey['standing'] = 'adrift';
  if (choice === key && !drowsy && (host !== key || votedTerm > state.term) && isMajority(state, backers))
    standing = 'candidate';
  else if (host === key) {
    const hasHalf = backers.length >= missing.length;
    if (choice === key && votedTerm <= state.term && hasHalf && !mayBeBehind) standing = 'host';
  } else if (hostIsReady || isRelayed || (isAnswerable && isMajority(state, reached))) standing = 'guest';

  const duty = standing === 'host' ? 'hosts' : hostIsReady && choice === host ? 'follows' : 'none';
  const company = reached.filter((device) => device === me || isOnThisLog(statuses[device]));
  const rankOf = (wanted?: string): number => order.findIndex((device) => keyOf(device) === wanted);
  return {
    ...{ standing, duty, choice, reached, missing, hostIsReady },
    hostIsBacked: isMajority(state, backersOf(host)),
    isInCompany: !patient && company.length > 1 && isMajority(state, company),
    alongside: backers,
    ahead: company.filter((device) => device !== me && rankOf(statuses[device]!.choice) > rankOf(choice)),
  };
}
