// A saved game: the log and its seal. It holds no secret. docs/record.md is the specification.
import { EMPTY_HEAD, FORMAT_VERSION, canonical, nextHead, type Entry, type Tip } from './entry.ts';

export const RECORD_FORMAT = 'dicelink-record';

/** A second history that the host sealed. */
export interface Rival extends Tip {
  seal: string;
}

/** One entry a line, with its keys in order, so that every device saves the same file. */
export function writeRecord(entries: readonly Entry[], seal: string, rival?: Rival): string {
  let hash = EMPTY_HEAD;
  const lines = entries.map(
    (entry) =>
      `  ${JSON.stringify({ type: entry.type, ...(JSON.parse(canonical(entry)) as object), hash: (hash = nextHead(hash, entry)) })}`,
  );
  const header = JSON.stringify({ format: RECORD_FORMAT, version: FORMAT_VERSION, seal, rival }).slice(0, -1);
  return `${header},"entries":[\n${lines.join(',\n')}\n]}\n`;
}
