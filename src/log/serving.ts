// Cutting the page that another device asks for.
import type { Logged } from './entry.ts';
import type { Ledger } from './ledger.ts';
import { LIMITS } from './limits.ts';
import { PAGE_BYTES, bytesOf, type Page, type Probe } from './pages.ts';

export const lastShared = (ledger: Ledger, probes: Probe[]): number =>
  probes.find(([length, head]) => ledger.headAt(length) === head)?.[0] ?? 0;

export function pageFrom(ledger: Ledger, from: number): Page {
  let size = 0;
  const fits = (entry: Logged): boolean => (size += bytesOf(entry)) < PAGE_BYTES;
  const entries = ledger
    .lines(from, from + LIMITS.pageEntries)
    .map(({ entry }) => entry)
    .filter(fits);
  const seal = from + entries.length === ledger.length ? ledger.seal : undefined;
  return { from, base: ledger.headAt(from)!, entries, seal };
}
