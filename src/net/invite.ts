// The invite: a secret and a route in a URL's fragment, which browsers send to no server.
import { bytesToHex } from '@noble/hashes/utils.js';
import { digest, digestBytes, randomText, toBytes, toText, utf8 } from '../fair/digest.ts';
import { readBroker, toIceServers, type Route } from './route.ts';

export interface Invite extends Route {
  secret: string;
  /** The origin of a `dicelink serve` that is broker and STUN server. The link's own origin says which. */
  server?: string;
  /** Which table of its page, where a post has several. */
  slot?: number;
}

const DOORS = 4;
const IDS_PER_DEVICE = 3;
const SECRET_LENGTH = 22;
const CHECK_LENGTH = 4;
const MAX_LENGTH = 4000;
const IN_FRAGMENT = /[#&?]dicelink(?:=|%3D)([^&]*)/i;

export const newSecret = (): string => randomText(16);

export const tableId = (secret: string): string => digest('table', secret);

const series = (count: number, ...parts: string[]): string[] =>
  Array.from({ length: count }, (_, index) => bytesToHex(digestBytes('peer', ...parts, index).subarray(0, 16)));

/** Where newcomers find the host. There are several because the broker keeps a dead peer's id for a while. */
export const doorIds = (secret: string): string[] => series(DOORS, secret);

export const deviceIds = (secret: string, key: string): string[] => series(IDS_PER_DEVICE, secret, key);

// In hex, so that a link never ends in a character that a chat app takes for punctuation.
const check = (body: string): string => bytesToHex(digestBytes('invite', body)).slice(0, CHECK_LENGTH);

export function inviteCode({ secret, broker, iceServers, server, slot }: Invite): string {
  const extras = JSON.stringify({
    b: broker,
    i: iceServers,
    l: server === undefined ? undefined : 1,
    s: slot || undefined,
  });
  const body = secret + (extras === '{}' ? '' : toText(utf8(extras)));
  return body + check(body);
}

export const withoutInvite = (href: string): string =>
  href.replace(/(#.*?)[&?]?dicelink=[^&]*/, '$1').replace(/#$/, '');

/** Keeps the page's own query and fragment. */
export function inviteUrl(page: string, invite: Invite): string {
  const base = withoutInvite(page);
  // A fragment that is a router's path takes a query; any other takes one more parameter.
  const joint = !base.includes('#') ? '#' : /#[/!][^?]*$/.test(base) ? '?' : '&';
  return `${base}${joint}dicelink=${inviteCode(invite)}`;
}

export const hasInvite = (href: string): boolean => /#(.*[&?])?dicelink/i.test(href);

/** Takes a link or its bare code. Gives nothing for one that is wrong or cut off. */
export function readInvite(typed: string): Invite | undefined {
  const text = typed.slice(0, MAX_LENGTH).replace(/\s|%20/g, '');
  const code = /^[\w-]*/.exec(IN_FRAGMENT.exec(text.slice(Math.max(0, text.indexOf('#'))))?.[1] ?? text)![0];
  const body = code.slice(0, -CHECK_LENGTH);
  if (body.length < SECRET_LENGTH || check(body) !== code.slice(-CHECK_LENGTH)) return undefined;
  try {
    const { b, i, l, s } = JSON.parse(new TextDecoder().decode(toBytes(body.slice(SECRET_LENGTH))) || '{}') as Record<
      string,
      unknown
    >;
    return {
      secret: body.slice(0, SECRET_LENGTH),
      broker: typeof b === 'string' ? readBroker(b) : undefined,
      iceServers: i ? toIceServers(i) : undefined,
      server: l ? (/https?:\/\/[^/?#]+/i.exec(text)?.[0] ?? '') : undefined,
      slot: Number(s) || 0,
    };
  } catch {
    return undefined;
  }
}
