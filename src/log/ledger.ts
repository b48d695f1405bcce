// The log that a device holds: checked, sealed, and in memory from the present game on.
import * as v from 'valibot';
import { Branch, type Line, type Tools } from './branch.ts';
import { Bytes64, EMPTY_HEAD, Unchecked } from './entry.ts';
import type { TableState } from './state.ts';
import { Violation } from './violation.ts';

/** Lines that were committed together. They replace whatever stood at `from` and after. */
export interface Batch {
  from: number;
  lines: Line[];
  seal: string;
}

const StoredBatch = v.object({
  from: v.number(),
  lines: v.pipe(v.array(v.object({ entry: Unchecked, head: v.string() })), v.minLength(1)),
  seal: Bytes64,
});

export class Ledger {
  state: TableState | undefined;
  seal: string | undefined;
  readonly #tools: Tools;
  /** The state after the lines that are no longer in memory. */
  #base: TableState | undefined;
  #lines: Line[] = [];

  constructor(tools: Tools) {
    this.#tools = tools;
  }

  get length(): number {
    return this.state?.length ?? 0;
  }

  /** Index of the first line in memory. */
  get offset(): number {
    return this.#base?.length ?? 0;
  }

  headAt(length: number): string | undefined {
    if (length === 0) return EMPTY_HEAD;
    return length === this.offset ? this.#base?.head : this.#lines[length - this.offset - 1]?.head;
  }

  lines(from: number, to = this.length): Line[] {
    return this.#lines.slice(from - this.offset, to - this.offset);
  }

  /** A branch that continues from `from`, which must not be before `offset`. */
  async branch(from = this.length): Promise<Branch> {
    const headAt = (length: number): string | undefined => this.headAt(length);
    if (from === this.length) return new Branch(this.#tools, this.state, headAt);
    const replay = new Branch(this.#tools, this.#base, headAt);
    for (const line of this.lines(this.offset, from)) await replay.add(line.entry, line);
    return new Branch(this.#tools, replay.state, headAt);
  }

  copy(tools: Tools): Ledger {
    const copy = new Ledger(tools);
    [copy.state, copy.#base, copy.#lines] = [this.state, this.#base, [...this.#lines]];
    return copy;
  }

  commit(branch: Branch, seal: string): void {
    this.#lines.length = branch.from - this.offset;
    for (const line of branch.lines) this.#lines.push(line);
    this.state = branch.state;
    this.seal = seal;
  }

  /** Forgets the lines so far. Only at a fresh lobby, since no later request refers to them. */
  trim(): void {
    this.#base = this.state;
    this.#lines = [];
  }

  /** Rebuilds the log from storage, as far as that is intact. A game that this device lacks is no damage, and throws. */
  static async restore(tools: Tools, batches: readonly unknown[]): Promise<{ ledger: Ledger; whole: boolean }> {
    const ledger = new Ledger(tools);
    for (const stored of batches) {
      if (!v.is(StoredBatch, stored) || !(stored.from >= 0 && stored.from <= ledger.length))
        return { ledger, whole: false };
      const { from, lines, seal } = stored as Batch;
      const branch = await ledger.branch(from);
      try {
        for (const line of lines) await branch.add(line.entry, line);
      } catch (error) {
        if (error instanceof Violation && !error.lacks) return { ledger, whole: false };
        throw error;
      }
      if (branch.state?.head !== lines[lines.length - 1].head) return { ledger, whole: false };
      ledger.commit(branch, seal);
    }
    return { ledger, whole: true };
  }
}
