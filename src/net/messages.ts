// What devices say to each other. Any message may be lost or come twice; the statuses put that right.
import * as v from 'valibot';
import { Bytes32, Bytes64, EntrySchema, Name, Position, Term } from '../log/entry.ts';
import { LIMITS } from '../log/limits.ts';
import { integer, list } from '../util/schemas.ts';

export const GOODBYES = ['version', 'crowded', 'removed', 'flood', 'oversize', 'nonsense'] as const;
export type Goodbye = (typeof GOODBYES)[number];

const tip = { term: Term, length: Position, head: Bytes32 };

const StatusSchema = v.object({
  t: v.literal('status'),
  ...tip,
  seal: v.optional(Bytes64),
  /** The host of the sender's log. */
  host: v.optional(Bytes32),
  /** Whom the sender wants as host. */
  choice: v.optional(Bytes32),
  /** The highest term that it has voted for. */
  promise: Term,
  /** 0 for the host, then the order of succession; -1 for a device that cannot host. */
  rank: integer(-1, LIMITS.seats),
  /** How many of the people at the table back the sender as host. */
  backing: v.picklist(['few', 'half', 'most']),
});

// `hello` and `bye` keep their shape in every version, so that a difference can be explained.
export const MessageSchema = v.variant('t', [
  v.object({ t: v.literal('entries'), from: Position, entries: list(EntrySchema, LIMITS.pageEntries), seal: Bytes64 }),
  StatusSchema,
  v.object({ t: v.literal('request'), entry: EntrySchema }),
  v.object({ t: v.literal('link'), roll: Position, link: Bytes32 }),
  v.object({ t: v.literal('gesture'), step: Position, marked: list(integer(0, 63), 16) }),
  v.object({ t: v.literal('hello'), version: v.number(), key: Bytes32, run: Bytes32, proof: Bytes32, sig: Bytes64 }),
  v.object({ t: v.literal('bye'), why: v.picklist(GOODBYES) }),
  v.object({ t: v.literal('pull'), probes: list(v.tuple([Position, Bytes32]), 32) }),
  v.object({
    t: v.literal('page'),
    from: Position,
    base: Bytes32,
    entries: list(EntrySchema, LIMITS.pageEntries),
    seal: v.optional(Bytes64),
  }),
  v.object({ t: v.literal('canvass'), term: Term, tip: v.object(tip) }),
  v.object({ t: v.literal('vote'), term: Term, sig: Bytes64 }),
  v.object({ t: v.literal('chat'), text: v.pipe(v.string(), v.maxLength(LIMITS.chatCharacters)) }),
  v.object({ t: v.literal('watch'), name: Name }),
]);

export type Message = v.InferOutput<typeof MessageSchema>;
export type MessageOf<Type extends Message['t']> = Extract<Message, { t: Type }>;
export type Status = MessageOf<'status'>;
