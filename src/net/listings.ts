// The list of tables that `dicelink serve` keeps for its network.
import * as v from 'valibot';
import { randomText } from '../fair/digest.ts';
import { LIMITS } from '../log/limits.ts';
import { NAME_UNITS, displayNames, tidyText } from '../log/name.ts';
import { integer, text } from '../util/schemas.ts';
import { listingKey, listingToken } from './lan.ts';

export const ListingSchema = v.object({
  name: v.pipe(
    v.string(),
    v.maxLength(NAME_UNITS),
    v.transform((name) => displayNames([tidyText(name)])[0]),
  ),
  game: text(/^[\w-]{1,24}$/),
  seats: integer(1, LIMITS.seats),
  /** Its game has begun or its seats are taken, so a newcomer can only watch. */
  closed: v.optional(v.boolean()),
  invite: text(/^[\w-]{1,2000}$/),
});
export type Listing = v.InferOutput<typeof ListingSchema>;

/** A bad listing costs only itself. */
export async function listedTables(): Promise<Listing[]> {
  try {
    const all = (await (await fetch('/tables')).json()) as unknown[];
    return all.map((each) => v.safeParse(ListingSchema, each)).flatMap((read) => (read.success ? read.output : []));
  } catch {
    return [];
  }
}

const tokens = new Map<string, string>();

/** Lists a table for `LISTING_LIFETIME`, or takes it off the list. Only who knows its token can change the entry. */
export function listTable(table: string, listing?: Listing): void {
  const token = tokens.get(table) ?? listingToken(table) ?? randomText(16);
  tokens.set(table, token);
  try {
    if (listing) sessionStorage.setItem(listingKey(table), token);
    else sessionStorage.removeItem(listingKey(table));
  } catch {
    // The listing then ends with this page.
  }
  const request = listing
    ? { method: 'PUT', headers: { 'content-type': 'application/json' }, body: JSON.stringify(listing) }
    : { method: 'DELETE' };
  fetch(`/tables/${token}`, request).catch(() => {});
}
