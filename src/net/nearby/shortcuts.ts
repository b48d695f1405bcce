// Lines between devices that so far only a third one connects. Their codes go through its tunnel, whose ends sign
// every message, so the carrier cannot put itself in the middle.
import type { IceServer } from '../route.ts';
import { readCode, tagOf, writeCode } from './code.ts';
import { Line } from './line.ts';

const PATIENCE = 12_000;
const NO_TABLE = tagOf('0'.repeat(64));

export interface ShortcutParts {
  key: string;
  iceServers(): IceServer[];
  send(key: string, code: string): void;
  opened(line: Line): void;
}

export class Shortcuts {
  readonly #parts: ShortcutParts;
  /** By the other end's key. */
  readonly #pending = new Map<string, { isCaller: boolean; line: Promise<Line> }>();

  constructor(parts: ShortcutParts) {
    this.#parts = parts;
  }

  call(key: string): void {
    if (!this.#pending.has(key)) this.#open(key);
  }

  /** Where both have called, the lower key's call stands. */
  take(key: string, text: string): void {
    const code = readCode(text);
    const pending = this.#pending.get(key);
    if (typeof code === 'string') return;
    if (code.answers)
      pending?.line
        .then((line) => (tagOf(line.endpoint.fingerprint) === code.answers ? line.accept(code) : undefined))
        .catch(() => {});
    else if (!pending?.isCaller || key < this.#parts.key) this.#open(key, code);
  }

  close(): void {
    for (const key of this.#pending.keys()) this.#giveUp(key);
  }

  #giveUp(key: string): void {
    this.#pending.get(key)?.line.then(
      (line) => line.close(),
      () => {},
    );
    this.#pending.delete(key);
  }

  #open(key: string, offer?: Line['endpoint']): void {
    this.#giveUp(key);
    const attempt = { isCaller: !offer, line: Line.open(this.#parts.iceServers(), offer) };
    const stands = (): boolean => this.#pending.get(key) === attempt;
    this.#pending.set(key, attempt);
    setTimeout(() => stands() && this.#giveUp(key), PATIENCE);
    const finish = async (line: Line): Promise<void> => {
      if (!stands()) return;
      this.#parts.send(
        key,
        writeCode({ ...line.endpoint, table: NO_TABLE, answers: offer && tagOf(offer.fingerprint) }),
      );
      await line.opened;
      if (stands() && this.#pending.delete(key)) this.#parts.opened(line);
    };
    attempt.line.then(finish).catch(() => {});
  }
}
