// A log in pages, for a device that catches up.
import { utf8 } from '../fair/digest.ts';
import type { Ledger } from './ledger.ts';
import { LIMITS } from './limits.ts';

/** A length of the log, and its head there. */
export type Probe = [length: number, head: string];

export interface Page {
  from: number;
  /** The head at `from`. */
  base: string;
  entries: object[];
  /** On the last page. */
  seal?: string;
}

/** Leaves room under the message limit for the rest of the message. */
export const PAGE_BYTES = LIMITS.messageBytes - 8192;

export const bytesOf = (value: object): number => utf8(JSON.stringify(value)).length;

/** Any page but the last is. No entry takes half of a page. */
export const isFull = (entries: object[]): boolean => entries.length >= 8 || bytesOf(entries) > PAGE_BYTES / 2;

/** Points ever further back, among which another device finds the last that both logs share. */
export function probesOf(ledger: Ledger): Probe[] {
  const lengths: number[] = [];
  for (let back = 0; ledger.length - back > ledger.offset; back = back * 2 + 1) lengths.push(ledger.length - back);
  return [...lengths, ledger.offset].map((length) => [length, ledger.headAt(length)!]);
}
