// Bringing earlier games back from storage.
import type { Tools } from './branch.ts';
import { Ledger } from './ledger.ts';
import type { TableStore } from './table-store.ts';

/** The same log with all of it in memory. Nothing if storage has lost its start. */
export async function recalled(ledger: Ledger, tools: Tools, store: TableStore): Promise<Ledger | undefined> {
  const { ledger: whole } = await Ledger.restore(tools, await store.batches().catch(() => []));
  if (whole.headAt(ledger.offset) !== ledger.headAt(ledger.offset)) return undefined;
  const rest = await whole.branch(ledger.offset);
  for (const line of ledger.lines(ledger.offset)) await rest.add(line.entry, line);
  whole.commit(rest, ledger.seal!);
  return whole;
}
