// The invite: a secret and a route in a URL's fragment, which browsers send to no server.
import { bytesToHex } from '@noble/hashes/utils.js';
import { digest, digestBytes, randomText, toBytes, toText, utf8 } from '../fair/digest.ts';
import { LIMITS } from '../log/limits.ts';
import { bodyIn, tidied, withCheck } from './checked-text.ts';
import { MARKER, withoutInvite } from './invite-address.ts';
import { SPARE_BROKER, readBroker, toIceServers, type Routes } from './route.ts';

export interface Invite extends Routes {
  secret: string;
  /** The origin of a `dicelink serve` that is broker and STUN server. The link's own origin says which. */
  server?: string;
  /** Which table of its page, where a post has several. */
  slot?: number;
  /** Set once the host has renewed the invite. */
  pass?: string;
  /** In a seat link: the secret under which the seat's device hands it over. */
  seat?: string;
}

const DOORS = 4;
const IDS_PER_DEVICE = 3;
const SECRET_LENGTH = 22;

export const newSecret = (): string => randomText(16);

export const tableId = (secret: string): string => digest('table', secret);

const series = (count: number, ...parts: string[]): string[] =>
  Array.from({ length: count }, (_, index) => bytesToHex(digestBytes('peer', ...parts, index).subarray(0, 16)));

/** Where newcomers find the host. There are several because the broker keeps a dead peer's id for a while. */
export const doorIds = (secret: string): string[] => series(DOORS, secret);

/** Where newcomers who cannot reach the host find the other players. */
export const sideDoorIds = (secret: string): string[] => series(LIMITS.seats, secret, 'side');

export const deviceIds = (secret: string, key: string): string[] => series(IDS_PER_DEVICE, secret, key);

/** Where the device with this seed waits for the one with this key. Nobody else can work it out. */
export const privateId = (seed: string, key: string): string => `p${series(1, seed, key)[0]}`;

export function inviteCode({ secret, broker, spares, iceServers, server, slot, pass, seat }: Invite): string {
  const extras = JSON.stringify({
    b: broker,
    m: spares,
    i: iceServers,
    l: server === undefined ? undefined : 1,
    s: slot || undefined,
    p: pass,
    k: seat,
  });
  const body = secret + (extras === '{}' ? '' : toText(utf8(extras)));
  return withCheck(body);
}

/** The newest spare brokers come first, and push the oldest out. */
export function withSpares(invite: Invite, brokers: unknown): Invite {
  const added = [brokers ?? []].flat().flatMap((broker) => readBroker(String(broker)) ?? []);
  const spares = [...new Set([...added, ...(invite.spares ?? [])])].filter(
    (spare) => spare !== invite.broker && SPARE_BROKER.test(spare),
  );
  return spares.length ? { ...invite, spares: spares.slice(0, LIMITS.spareBrokers) } : invite;
}

/** Keeps the page's own query and fragment. */
export function inviteUrl(page: string, invite: Invite): string {
  const base = withoutInvite(page);
  // A fragment that is a router's path takes a query; any other takes one more parameter.
  const joint = !base.includes('#') ? '#' : /#[/!][^?]*$/.test(base) ? '?' : '&';
  return `${base}${joint}dicelink=${inviteCode(invite)}`;
}

/** Takes a link, a message with one in it, or the bare code. Gives nothing for one that is wrong or cut off. */
export function readInvite(typed: string): Invite | undefined {
  const parts = tidied(typed).split(MARKER);
  const bodies = parts.map(bodyIn);
  const found = bodies.findLastIndex(Boolean);
  const body = bodies[found];
  if (!body) return undefined;
  try {
    const extras = new TextDecoder().decode(toBytes(body.slice(SECRET_LENGTH)));
    const { b, m, i, l, s, p, k } = JSON.parse(extras || '{}') as Record<string, unknown>;
    // A mail filter wraps the link in one of its own.
    const page = (parts[found - 1] ?? '').replace(/%(?:25)*(3A|2F)/gi, (_, code) => decodeURIComponent(`%${code}`));
    const invite = {
      secret: body.slice(0, SECRET_LENGTH),
      broker: typeof b === 'string' ? readBroker(b) : undefined,
      iceServers: i ? toIceServers(i) : undefined,
      server: l ? (page.match(/https?:\/\/[^/?#]+/gi)?.at(-1) ?? '') : undefined,
      slot: Number(s) || 0,
      ...(typeof p === 'string' && { pass: p }),
      ...(typeof k === 'string' && /^[\w-]{22}$/.test(k) && { seat: k }),
    };
    return withSpares(invite, m);
  } catch {
    return undefined;
  }
}
