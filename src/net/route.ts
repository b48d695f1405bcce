// The servers that introduce browsers to each other, as people type them.
import { LIMITS } from '../log/limits.ts';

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

/** The route for new tables: they wait at the spare brokers as well. */
export interface Routes extends Route {
  spares?: string[];
}

/** PeerJS also lists TURN servers of its own, which have been shut down. */
export const DEFAULT_ICE_SERVERS: IceServer[] = [{ urls: 'stun:stun.l.google.com:19302' }];

/** What a message may name as a broker. A device passes its spare brokers on, so it takes no others. */
export const SPARE_BROKER = /^http\S{1,300}$/;

const LOCAL = /^(localhost|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+|[\w-]+\.local|\[::1\])(:|\/|$)/i;
const ICE_URL = /^(?:stun|turn)s?:(?:[^\s/?:@[\]]+|\[[\da-f:.]+\])(?::(\d+))?(?:\?transport=(?:udp|tcp))?$/i;

function isIceUrl(url: unknown): url is string {
  const [whole, port = 1] = (typeof url === 'string' && ICE_URL.exec(url)) || [];
  return !!whole && +port > 0 && +port < 65536;
}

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

/** One broker, or a few with spaces or commas between them. */
export function readBrokers(typed: string): Routes | undefined {
  const words = typed
    .replace(/^\s*\[(?=\s*["'“])|(?<=["'”]\s*)\]\s*$|["'“”]/g, '')
    .split(/[\s,;]+/)
    .filter(Boolean);
  const isList = words.every((word) => /[.:/]/.test(word));
  const all = [...new Set((isList ? words : [typed]).map(readBroker))];
  const [broker, ...spares] = all as string[];
  if (!broker || all.includes(undefined) || spares.length > LIMITS.spareBrokers) return undefined;
  if (!spares.every((spare) => SPARE_BROKER.test(spare))) return undefined;
  return { broker, spares: spares.length ? spares : undefined };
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
    if (!all.length || !all.every(isIceUrl)) return undefined;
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

export const hasRelay = ({ iceServers = [] }: Route): boolean =>
  iceServers.some(({ urls }) => [urls].flat().some((url) => /^turn/i.test(url)));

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
