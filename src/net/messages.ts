// What devices say to each other. Any message may be lost or come twice; the statuses put that right.
import * as v from 'valibot';
import {
  Bytes32,
  Bytes64,
  DeviceNumber,
  EntrySchema,
  MoveSchema,
  Name,
  Position,
  Term,
  Unchecked,
} from '../log/entry.ts';
import { LIMITS } from '../log/limits.ts';
import { integer, list, text } from '../util/schemas.ts';
import { PRIVATE_ID } from './network.ts';
import { SPARE_BROKER } from './route.ts';

export const GOODBYES = [
  'version',
  'crowded',
  'removed',
  'flood',
  'oversize',
  'nonsense',
  'locked',
  'renewed',
] as const;
export type Goodbye = (typeof GOODBYES)[number];

const point = { length: Position, head: Bytes32 };
const question = { ...point, forced: v.optional(v.object(point)) };
const tip = { term: Term, ...point };

/** Nothing in it is proved, so it decides whom to ask and to wait for, and never what is true. */
const StatusSchema = v.object({
  t: v.literal('status'),
  ...tip,
  /** The host of the sender's log. */
  host: v.optional(Bytes32),
  /** Whom the sender wants as host. */
  choice: v.optional(Bytes32),
  /** The highest term that it has voted for. */
  promise: Term,
  /** Whether it hosts, or hears the host do so. */
  duty: v.picklist(['hosts', 'follows', 'none']),
  /** Those that it does not hear, of the host and the devices that the log has in. */
  misses: list(DeviceNumber, LIMITS.seats + 1),
  /** In the first on a direct channel: where the receiver finds the sender if that has lost its usual ids. */
  privateId: v.optional(text(PRIVATE_ID)),
});

export const FRAME_CHARACTERS = 60_000;

/** A part of a tunnel: a call or its answer with `nonce`, a message or its first part with `data`, or else its end. */
const FrameSchema = v.object({
  id: Bytes32,
  nonce: v.optional(Bytes32),
  data: v.optional(text(new RegExp(`^[\\w-]{1,${FRAME_CHARACTERS}}$`))),
  sig: v.optional(Bytes64),
});
export type Frame = v.InferOutput<typeof FrameSchema>;

/** What a device tells the others of itself. Each replaces the one before. */
export const WishSchema = v.object({
  /** Of a watcher, who may want a seat in the next game, or be a screen that all look at. */
  name: v.optional(Name),
  role: v.optional(v.picklist(['waiting', 'screen'])),
  /** It calls for a rematch after this many games. */
  rematch: v.optional(Position),
});
export type Wish = v.InferOutput<typeof WishSchema>;

// `hello` and `bye` keep their fields and digests in every version, so that a difference can be explained.
export const MessageSchema = v.variant('t', [
  v.object({ t: v.literal('entries'), from: Position, entries: list(Unchecked, LIMITS.pageEntries), seal: Bytes64 }),
  StatusSchema,
  v.object({ t: v.literal('request'), entry: EntrySchema }),
  /** A request that the host has not logged, told to all so that they pass it on and hold the host to it. */
  v.object({ t: v.literal('plea'), entry: EntrySchema }),
  v.object({ t: v.literal('roll'), entry: MoveSchema }),
  v.object({ t: v.literal('link'), by: DeviceNumber, link: Bytes32, sig: v.optional(Bytes64) }),
  v.object({ t: v.literal('gesture'), step: integer(0, 2 ** 40), marked: list(integer(0, 63), 16) }),
  v.object({
    t: v.literal('hello'),
    version: v.number(),
    key: Bytes32,
    run: Bytes32,
    proof: Bytes32,
    sig: Bytes64,
    pair: v.optional(Bytes32),
    pass: v.optional(Bytes32),
  }),
  v.object({ t: v.literal('bye'), why: v.picklist(GOODBYES) }),
  v.object({ t: v.literal('pull'), probes: list(v.tuple([Position, Bytes32]), 32) }),
  v.object({
    t: v.literal('page'),
    from: Position,
    base: Bytes32,
    entries: list(Unchecked, LIMITS.pageEntries),
    seal: v.optional(Bytes64),
  }),
  v.object({ t: v.literal('canvass'), term: Term, tip: v.object(tip) }),
  v.object({ t: v.literal('vote'), term: Term, sig: Bytes64 }),
  /** The sender refuses the entry with this head. Its holder answers with a poll, which the sender passes on. */
  v.object({ t: v.literal('dissent'), ...question }),
  v.object({ t: v.literal('poll'), ...question, nonce: Bytes32 }),
  /** The signatures of devices whose logs lack that entry. */
  v.object({
    t: v.literal('denials'),
    nonce: Bytes32,
    signed: list(v.object({ key: Bytes32, sig: Bytes64 }), 2 * LIMITS.seats),
  }),
  v.object({ t: v.literal('chat'), text: v.pipe(v.string(), v.maxLength(LIMITS.chatCharacters)) }),
  v.object({ t: v.literal('wish'), ...WishSchema.entries }),
  /** Between the two ends of a seat link: a part of the seat, or without `text` the call for that part. */
  v.object({ t: v.literal('parcel'), part: Position, parts: v.optional(Position), text: v.optional(v.string()) }),
  /** To a carrier, for the device with `key`; and from a carrier, for that device. */
  v.object({ t: v.literal('relay'), key: Bytes32, frame: FrameSchema }),
  v.object({ t: v.literal('relayed'), key: Bytes32, frame: FrameSchema }),
  /** A pairing code, from a device that a tunnel connects and that has no broker to call through. */
  v.object({ t: v.literal('pair'), code: v.pipe(v.string(), v.maxLength(LIMITS.codeCharacters)) }),
  v.object({ t: v.literal('brokers'), spares: list(text(SPARE_BROKER), LIMITS.spareBrokers) }),
]);

export type Message = v.InferOutput<typeof MessageSchema>;
export type MessageOf<Type extends Message['t']> = Extract<Message, { t: Type }>;

export const isFrame = (message: Message): message is MessageOf<'relay' | 'relayed'> => 'frame' in message;

export type Status = MessageOf<'status'>;
