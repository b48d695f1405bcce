// One device's part in pairing: the codes that it has shown, and what it makes of those that it reads.
// The invite crosses the new line and is in neither code, so a photo of a used code is worth nothing.
import { bytesToHex } from '@noble/hashes/utils.js';
import { digestBytes } from '../../fair/digest.ts';
import { readInvite } from '../invite.ts';
import type { IceServer } from '../route.ts';
import { readCode, tagOf, writeCode, type Code, type CodeFault } from './code.ts';
import { Line } from './line.ts';

export type Refusal = CodeFault | 'other-table' | 'own' | 'used' | 'stale' | 'reply';

export interface Shown {
  /** Absent if the browser has given no address at all. */
  text?: string;
  /** With the camera's permission, the browser would give a better one. */
  hidesAddress: boolean;
}

export interface Paired {
  line: Line;
  invite: string;
}

/** A code that has been replaced may already be on its way through a chat. */
const CODES_KEPT = 3;
/** The tags of the offers that have served this page, and of those that it has made. */
const [used, made] = [new Set<string>(), new Set<string>()];

const tableTag = (invite: string): string =>
  tagOf(bytesToHex(digestBytes('pairing', readInvite(invite)?.secret ?? '')));

export class Pairing {
  onPaired?(paired: Paired): void;
  readonly #iceServers: IceServer[];
  readonly #invite?: string;
  /** By the tag of this end. */
  readonly #waiting = new Map<string, Line>();
  #closed = false;

  /** A device that is at no table has no `invite`, and can only answer. */
  constructor(iceServers: IceServer[], invite?: string) {
    [this.#iceServers, this.#invite] = [iceServers, invite];
  }

  get mayOffer(): boolean {
    return !!this.#invite;
  }

  judge(text: string): Code | Refusal {
    const code = readCode(text);
    if (typeof code === 'string') return code;
    const own = tagOf(code.fingerprint);
    if (used.has(code.answers ?? own)) return 'used';
    if (made.has(own)) return 'own';
    if (!this.#invite) return code.answers ? 'reply' : code;
    if (code.table !== tableTag(this.#invite)) return 'other-table';
    if (!code.answers || this.#waiting.get(code.answers)?.isCaller) return code;
    return 'stale';
  }

  /** Makes an offer, or the answer to one. */
  async show(offer?: Code): Promise<Shown> {
    const line = await Line.open(this.#iceServers, offer);
    const { endpoint } = line;
    const table = offer?.table ?? tableTag(this.#invite!);
    const answers = offer && tagOf(offer.fingerprint);
    made.add(tagOf(endpoint.fingerprint));
    this.#waiting.set(tagOf(endpoint.fingerprint), line);
    for (const tag of [...this.#waiting.keys()].slice(0, this.#closed ? undefined : -CODES_KEPT)) this.#drop(tag);
    if (answers)
      line.onNote = () =>
        readInvite(line.heard.invite ?? '') && tableTag(line.heard.invite!) === table && this.#finish(line, answers);
    const text = endpoint.candidates.length ? writeCode({ ...endpoint, table, answers }) : undefined;
    return { text, hidesAddress: !line.showsOwnAddress };
  }

  /** Resolves once the line is open, which may be never. */
  async connect(answer: Code): Promise<void> {
    const line = this.#waiting.get(answer.answers!)!;
    used.add(answer.answers!);
    await line.accept(answer);
    await line.opened;
    line.tell({ invite: this.#invite });
    this.#finish(line, answer.answers!);
  }

  /** Withdraws every code. A line that is open stays. */
  withdraw(): void {
    for (const tag of this.#waiting.keys()) this.#drop(tag);
  }

  close(): void {
    this.#closed = true;
    this.withdraw();
  }

  #drop(tag: string): void {
    this.#waiting.get(tag)!.close();
    this.#waiting.delete(tag);
  }

  #finish(line: Line, offer: string): void {
    used.add(offer);
    line.onNote = undefined;
    this.#waiting.delete(tagOf(line.endpoint.fingerprint));
    this.onPaired?.({ line, invite: this.#invite ?? line.heard.invite! });
  }
}
