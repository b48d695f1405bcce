import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import type { Line } from '../../../src/log/branch.ts';
import type { Batch } from '../../../src/log/ledger.ts';
import { writeRecord } from '../../../src/log/record-writer.ts';
import { shelfFor } from '../../../src/store/database.ts';

/** The replay checks every entry, so a damaged table is reported there. */
async function savedRecord(id: string): Promise<Blob> {
  try {
    const batches = (await shelfFor(id).batches()) as Batch[];
    const lines: Line[] = [];
    for (const batch of batches) lines.splice(batch.from, Infinity, ...batch.lines);
    return new Blob([
      writeRecord(
        lines.map(({ entry }) => entry),
        batches[batches.length - 1].seal,
      ),
    ]);
  } catch {
    return new Blob();
  }
}

async function replay(subject?: string | File): Promise<unknown> {
  const [file] = await Promise.all([
    typeof subject === 'string' ? savedRecord(subject) : subject,
    import('../../embeds/replay-view.ts'),
  ]);
  return html`<dicelink-replay-view .file=${file} .style=${'color-scheme:inherit'}></dicelink-replay-view>`;
}

/** `subject` is a saved table's id, a file, or nothing, to ask for a file. */
export const replayPanel = (subject?: string | File): unknown => guard([subject], () => until(replay(subject)));
