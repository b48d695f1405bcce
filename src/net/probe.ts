// "Test my connection": each server by itself, and then a data channel through the first broker that answers.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { Connection } from './network.ts';
import { peerNetwork } from './peerjs.ts';
import { DEFAULT_ICE_SERVERS, type IceServer, type Route } from './route.ts';

export type ProbeStep = 'webrtc' | 'broker' | 'stun' | 'turn' | 'channel';

export interface Finding {
  step: ProbeStep;
  result: 'ok' | 'failed' | 'unset';
  /** The address that was tried. */
  server?: string;
}

const PUBLIC_BROKER = 'https://0.peerjs.com/';
const TIMEOUT = 6000;
const BROKER_TIMEOUT = 30_000;

function within(start: (settle: (ok: boolean) => void) => void, timeout = TIMEOUT): Promise<Finding['result']> {
  return new Promise<boolean>((resolve) => {
    setTimeout(() => resolve(false), timeout);
    start(resolve);
  }).then(
    (ok) => (ok ? 'ok' : 'failed'),
    () => 'failed',
  );
}

async function gathers(server: IceServer, type: RTCIceCandidateType): Promise<Finding['result']> {
  let rtc: RTCPeerConnection | undefined;
  const result = await within((settle) => {
    rtc = new RTCPeerConnection({ iceServers: [server] });
    rtc.onicecandidate = ({ candidate }) =>
      (!candidate || candidate.candidate.includes(`typ ${type}`)) && settle(!!candidate);
    rtc.createDataChannel('probe');
    rtc.setLocalDescription().catch(() => settle(false));
  });
  rtc?.close();
  return result;
}

async function probeIce(servers: IceServer[], step: 'stun' | 'turn'): Promise<Finding[]> {
  const each = new Map(servers.flatMap((server) => [server.urls].flat().map((urls) => [urls, { ...server, urls }])));
  const findings = [...each]
    .filter(([url]) => url.toLowerCase().startsWith(step))
    .map(async ([url, server]) => ({
      step,
      server: url,
      result: await gathers(server, step === 'stun' ? 'srflx' : 'relay'),
    }));
  return findings.length ? Promise.all(findings) : [{ step, result: 'unset' }];
}

/** Two stations at one broker. */
function stationsAt(route: Route) {
  const connections: Connection[] = [];
  const ids = [0, 1].map(() => bytesToHex(randomBytes(16)));
  const started = performance.now();
  let connected = (): void => {};
  const ends = ids.map((id) => {
    let settle: (up: boolean) => void;
    const registered = within((resolve) => (settle = resolve), BROKER_TIMEOUT);
    const station = peerNetwork(route)([id], {
      // A later report of silence may still be followed by an answer.
      broker: (up) => (up || performance.now() - started < TIMEOUT) && settle(up),
      unsupported: () => settle(false),
      connection: (connection) => (connections.push(connection), connected()),
      unreachable: () => {},
    });
    return { station, registered };
  });
  return {
    broker: Promise.all(ends.map(({ registered }) => registered)).then((results): Finding => ({
      step: 'broker',
      server: route.broker ?? PUBLIC_BROKER,
      result: results.includes('failed') ? 'failed' : 'ok',
    })),
    call: () =>
      within((settle) => {
        connected = () => settle(true);
        ends[0].station.dial(ids[1]);
      }),
    close: () => [...connections, ...ends.map(({ station }) => station)].forEach((each) => each.close()),
  };
}

function hasWebRtc(): boolean {
  try {
    new RTCPeerConnection().close();
    return true;
  } catch {
    return false;
  }
}

/** `servers` are the STUN and TURN servers to try, where those are not all that the routes use. */
export async function* probe(routes: Route[], servers?: IceServer[]): AsyncGenerator<Finding> {
  if (!hasWebRtc()) return yield { step: 'webrtc', result: 'failed' };
  const pairs = routes.map(stationsAt);
  const tried = servers ?? routes.flatMap(({ iceServers = DEFAULT_ICE_SERVERS }) => iceServers);
  const ice = [probeIce(tried, 'stun'), probeIce(tried, 'turn')];
  try {
    let working: (typeof pairs)[number] | undefined;
    for (const pair of pairs) {
      const finding = await pair.broker;
      if (finding.result === 'ok') working ??= pair;
      yield finding;
    }
    for (const findings of ice) yield* await findings;
    if (working) yield { step: 'channel', result: await working.call() };
  } finally {
    for (const pair of pairs) pair.close();
  }
}
