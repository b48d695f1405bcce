// The list of tables that `dicelink serve` keeps for its network.
import * as v from 'valibot';

const short = (length: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(length));
export const ListingSchema = v.object({ name: short(400), game: short(24), seats: v.number(), invite: short(2000) });
export type Listing = v.InferOutput<typeof ListingSchema>;

export async function listedTables(): Promise<Listing[]> {
  try {
    return v.parse(v.array(ListingSchema), await (await fetch('/tables')).json());
  } catch {
    return [];
  }
}

/** Lists a table for `LISTING_LIFETIME`, or takes it off the list. Only who knows `token` can change the entry. */
export function listTable(token: string, listing?: Listing): void {
  const request = listing
    ? { method: 'PUT', headers: { 'content-type': 'application/json' }, body: JSON.stringify(listing) }
    : { method: 'DELETE' };
  fetch(`/tables/${token}`, request).catch(() => {});
}
