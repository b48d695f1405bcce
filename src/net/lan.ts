// The page's side of `dicelink serve`: its broker, and its address on the LAN.
import type { Invite } from './invite.ts';
import { stunAt, withLocalStun, type Route } from './route.ts';

/** The server puts this tag in its pages; its content is the server's likeliest LAN address, if it has one. */
export const SERVER_META = 'dicelink-server';
export const LISTING_LIFETIME = 15_000;

export const listingKey = (table: string): string => `dicelink listing ${table}`;

/** The tab keeps it for as long as the table is to be on the list. */
export function listingToken(table: string): string | undefined {
  try {
    return sessionStorage.getItem(listingKey(table)) ?? undefined;
  } catch {
    return undefined;
  }
}

const lanAddress = (): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="${SERVER_META}"]`)?.content;

export const isServed = (): boolean => lanAddress() !== undefined;

/** This page's address as another device must type it. */
export function publicHref(): string {
  const url = new URL(location.href);
  const address = lanAddress();
  if (address && /^(localhost|127\.|\[::1?\]|0\.0\.0\.0)/.test(url.hostname)) url.hostname = address;
  return url.href;
}

function routeFor({ broker, iceServers, server }: Omit<Invite, 'secret'>): Route {
  const origin = isServed() ? location.origin : server;
  if (broker || !origin) return withLocalStun({ broker, iceServers });
  // Asked at localhost, STUN would only report the loopback address, which no phone can reach.
  return {
    broker: `${origin}/peerjs`,
    iceServers: [stunAt(isServed() ? publicHref() : origin), ...(iceServers ?? [])],
  };
}

/** One for each of the table's brokers. */
export const routesFor = (invite: Omit<Invite, 'secret'>): Route[] =>
  [invite.broker, ...(invite.spares ?? [])].map((broker) => routeFor({ ...invite, broker }));
