// The servers that introduce browsers to each other, as people type them.

export interface IceServer {
  urls: string | string[];
  username?: string;
  credential?: string;
}

/** Whatever is left out is the page's default. */
export interface Route {
  broker?: string;
  iceServers?: IceServer[];
}

const LOCAL = /^(localhost|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+|[\w-]+\.local|\[::1\])(:|\/|$)/i;
const ICE_URL = /^(stun|turn)s?:[^\s/?]+(\?transport=(udp|tcp))?$/i;

/** A broker's address as a URL, or nothing if it is none. Without a scheme, only local addresses go unencrypted. */
export function readBroker(typed: string): string | undefined {
  const text = typed.trim().replace(/^ws(s?):/i, 'http$1:');
  try {
    const url = text.startsWith('/')
      ? new URL(text, location.href)
      : new URL(text.includes('://') ? text : `${LOCAL.test(text) ? 'http' : 'https'}://${text}`);
    return /^https?:$/.test(url.protocol) && !/\s/.test(text) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

export function toIceServers(value: unknown): IceServer[] | undefined {
  const servers: IceServer[] = [];
  for (const item of [value].flat()) {
    const {
      url,
      urls = url,
      username,
      credential,
    } = (typeof item === 'string' ? { urls: item } : Object(item)) as Record<string, unknown>;
    const all = [urls].flat();
    if (!all.length || !all.every((one): one is string => typeof one === 'string' && ICE_URL.test(one)))
      return undefined;
    if (!all.some((one) => /^turn/i.test(one))) servers.push({ urls: all });
    // A browser refuses every connection if one TURN server lacks these.
    else if (typeof username === 'string' && typeof credential === 'string' && username && credential)
      servers.push({ urls: all, username, credential });
    else return undefined;
  }
  return servers;
}

/** JSON as `RTCPeerConnection` takes it, or one server a line: `turn:host:3478 name password`. */
export function readIceServers(typed: string): IceServer[] | undefined {
  const text = typed
    .replace(/[“”„‘’]/g, '"')
    .replace(/\u00a0/g, ' ')
    .trim();
  if (!/^[[{]/.test(text)) {
    const lines = text
      .split(/\s*(?:\n|,\s*(?=stun|turn))\s*/i)
      .filter(Boolean)
      .map((line) => line.split(/\s+/));
    return toIceServers(lines.map(([urls, username, credential]) => ({ urls, username, credential })));
  }
  for (const json of [text, text.replace(/'/g, '"')]) {
    try {
      const value = JSON.parse(json) as { iceServers?: unknown };
      return toIceServers(value.iceServers ?? value);
    } catch {
      // Try the next spelling.
    }
  }
  return undefined;
}

export const hasRelay = ({ iceServers }: Route): boolean =>
  !iceServers || iceServers.some(({ urls }) => [urls].flat().some((url) => /^turn/i.test(url)));

/** `dicelink serve` answers STUN on the port that it serves on. */
export function stunAt(origin: string): IceServer {
  const { hostname, port, protocol } = new URL(origin);
  return { urls: `stun:${hostname}:${port || (protocol === 'https:' ? 443 : 80)}` };
}

/** A table on a local broker asks no outside STUN server unless it is told to. */
export const withLocalStun = (route: Route): Route =>
  route.broker && !route.iceServers && LOCAL.test(new URL(route.broker).host)
    ? { ...route, iceServers: [stunAt(route.broker)] }
    : route;
