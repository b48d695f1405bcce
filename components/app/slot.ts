// Which table an element is at, as far as its page can tell.
import { hasInvite, readInvite, type Invite } from '../../src/net/invite.ts';

/** The element's number among its page's tables. */
export function slotOf(view: Element): number {
  const shell = (view.getRootNode() as ShadowRoot).host;
  return shell
    ? Math.max(0, [...(shell.getRootNode() as ParentNode).querySelectorAll<Element>('dicelink-table')].indexOf(shell))
    : 0;
}

/** The invite in the page's address, if it is for this element. A broken one goes to the page's first table. */
export function inviteInAddress(slot: number): Invite | 'broken' | undefined {
  if (!hasInvite(location.href)) return undefined;
  const invite = readInvite(location.href);
  const tables = Math.max(1, document.querySelectorAll('dicelink-table').length);
  const wanted = invite?.slot && invite.slot < tables ? invite.slot : 0;
  return wanted === slot ? (invite ?? 'broken') : undefined;
}

const memoryKey = (slot: number | string): string => `dicelink ${location.pathname}${location.search} ${slot}`;

/** A post's address is not ours to change, so the tab remembers the open table, pad or guide across a reload. */
export function remember(slot: number | string, url: string | null | undefined): void {
  try {
    if (url) sessionStorage.setItem(memoryKey(slot), url);
    else sessionStorage.removeItem(memoryKey(slot));
  } catch {
    // Without storage there is no seat to come back to either.
  }
}

export function remembered(slot: number | string): string {
  try {
    return sessionStorage.getItem(memoryKey(slot)) ?? '';
  } catch {
    return '';
  }
}
