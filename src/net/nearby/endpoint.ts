// One end of a data channel, cut down to what the other end needs, and grown back into a session description.
// Browsers are ending the editing of their own descriptions, so the ICE credentials are carried and not derived.

export interface Candidate {
  /** IPv4, IPv6 in eight groups, or an mDNS name. */
  address: string;
  port: number;
}

export interface Endpoint {
  /** SHA-256 of the DTLS certificate, in hex. */
  fingerprint: string;
  ufrag: string;
  password: string;
  /** The likeliest first. */
  candidates: Candidate[];
}

export const MDNS_NAME = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.local$/;
const IPV4 = /^\d+(\.\d+){3}$/;

function inFull(address: string): string {
  if (!address.includes(':')) return address;
  const [head, tail = []] = address.split('::').map((part) => part.split(':').filter(Boolean));
  const zeros = Array<string>(8 - head.length - tail.length).fill('0');
  return [...head, ...zeros, ...tail].map((group) => group.padStart(4, '0')).join(':');
}

/**
 * One of each kind comes before a second of any, since a code has room for few. Among IPv4 addresses, that of a
 * Wi-Fi comes before a mobile network's or a VPN's.
 */
function candidatesIn(sdp: string): Candidate[] {
  const lines = [...sdp.toLowerCase().matchAll(/^a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ (\w+)/gm)];
  const usable = lines.filter(
    ([, address]) => IPV4.test(address) || MDNS_NAME.test(address) || /^[\da-f:]+$/.test(address),
  );
  const seen: Record<string, number> = {};
  const ranked = usable.map(([, address, port, type]) => {
    const isShort = IPV4.test(address);
    const kind = `${type} ${isShort}`;
    const repeats = (seen[kind] = (seen[kind] ?? -1) + 1);
    const rank = /^(192\.168|172\.)/.test(address)
      ? 0
      : isShort
        ? 1 + repeats
        : MDNS_NAME.test(address)
          ? 2.5 + 3 * repeats
          : 3.5 + 3 * repeats;
    return { address: inFull(address), port: Number(port), rank };
  });
  const byName = new Map(
    ranked.sort((a, b) => a.rank - b.rank).map(({ address, port }) => [`${address} ${port}`, { address, port }]),
  );
  return [...byName.values()];
}

export function endpointOf(sdp: string): Endpoint {
  const field = (name: string): string => new RegExp(`^a=${name}(\\S+)`, 'im').exec(sdp)![1];
  return {
    fingerprint: field('fingerprint:sha-256 ').replace(/:/g, '').toLowerCase(),
    ufrag: field('ice-ufrag:'),
    password: field('ice-pwd:'),
    candidates: candidatesIn(sdp),
  };
}

/** Whether the browser has shown an address of its own. Without the camera's permission it gives a name, or nothing. */
export const showsOwnAddress = (sdp: string): boolean => /^a=candidate:\S+ 1 udp \d+ [\d.]+ \d+ typ host/im.test(sdp);

/** The type of the other end's candidate matters only for its priority. `round` makes a repeat differ. */
export const candidateLine = ({ address, port }: Candidate, index: number, round = 0): string =>
  `candidate:${round * 100 + index + 1} 1 udp ${2_122_260_223 - 256 * index} ${address} ${port} typ host`;

/**
 * The caller begins the DTLS handshake, since it is the last to learn of the other. The answerer would send its first
 * message while nobody has scanned its code, and by then be waiting ever longer to repeat it.
 */
export function descriptionOf(type: 'offer' | 'answer', endpoint: Endpoint): RTCSessionDescriptionInit {
  const { fingerprint, ufrag, password, candidates } = endpoint;
  const lines = [
    'v=0',
    'o=- 1 1 IN IP4 0.0.0.0',
    's=-',
    't=0 0',
    'a=group:BUNDLE 0',
    'm=application 9 UDP/DTLS/SCTP webrtc-datachannel',
    'c=IN IP4 0.0.0.0',
    'a=mid:0',
    'a=sctp-port:5000',
    'a=max-message-size:262144',
    'a=ice-options:trickle',
    `a=ice-ufrag:${ufrag}`,
    `a=ice-pwd:${password}`,
    `a=fingerprint:sha-256 ${fingerprint.toUpperCase().match(/../g)!.join(':')}`,
    `a=setup:${type === 'offer' ? 'active' : 'passive'}`,
    ...candidates.map((candidate, index) => `a=${candidateLine(candidate, index)}`),
  ];
  return { type, sdp: `${lines.join('\r\n')}\r\n` };
}
