// "Test my rtc": each step that a table needs, in order.
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import type { Connection } from './network.ts';
import { peerNetwork } from './peerjs.ts';
import type { IceServer, Route } from './route.ts';

export type ProbeStep = 'broker' | 'stun' | 'turn' | 'channel';
export type ProbeResult = 'ok' | 'failed' | 'unset';

const TIMEOUT = 6000;

const within = (start: (settle: (ok: boolean) => void) => void): Promise<ProbeResult> =>
  new Promise<boolean>((resolve) => {
    setTimeout(() => resolve(false), TIMEOUT);
    start(resolve);
  }).then(
    (ok) => (ok ? 'ok' : 'failed'),
    () => 'failed',
  );

async function gathers(servers: IceServer[], scheme: string, type: RTCIceCandidateType): Promise<ProbeResult> {
  const iceServers = servers.filter(({ urls }) => [urls].flat().some((url) => url.toLowerCase().startsWith(scheme)));
  if (!iceServers.length) return 'unset';
  let rtc: RTCPeerConnection | undefined;
  const result = await within((settle) => {
    rtc = new RTCPeerConnection({ iceServers });
    rtc.onicecandidate = ({ candidate }) =>
      (!candidate || candidate.candidate.includes(`typ ${type}`)) && settle(!!candidate);
    rtc.createDataChannel('probe');
    rtc.setLocalDescription().catch(() => settle(false));
  });
  rtc?.close();
  return result;
}

export async function probe(route: Route, report: (step: ProbeStep, result: ProbeResult) => void): Promise<void> {
  const connections: Connection[] = [];
  const ids = [0, 1].map(() => bytesToHex(randomBytes(16)));
  let connected = (): void => {};
  const ends = ids.map((id) => {
    let settle: (up: boolean) => void;
    const registered = within((resolve) => (settle = resolve));
    const station = peerNetwork(route)([id], {
      broker: (up) => settle(up),
      connection: (connection) => (connections.push(connection), connected()),
      unreachable: () => {},
    });
    return { station, registered };
  });
  const broker = (await Promise.all(ends.map(({ registered }) => registered))).includes('failed') ? 'failed' : 'ok';
  report('broker', broker);
  const servers =
    route.iceServers ??
    (await import('peerjs').then(
      ({ util }) => util.defaultConfig.iceServers,
      () => [],
    ));
  const [stun, turn] = [gathers(servers, 'stun', 'srflx'), gathers(servers, 'turn', 'relay')];
  report('stun', await stun);
  report('turn', await turn);
  if (broker === 'ok') {
    report(
      'channel',
      await within((settle) => {
        connected = () => settle(true);
        ends[0].station.dial(ids[1]);
      }),
    );
  }
  for (const each of [...connections, ...ends.map(({ station }) => station)]) each.close();
}
