// The entries of a table's log, and the digests that chain and sign them. docs/record.md is the specification.
import * as v from 'valibot';
import { digest } from '../fair/digest.ts';
import type { Keyring } from '../fair/keyring.ts';
import { integer, list, text } from '../util/schemas.ts';
import { LIMITS } from './limits.ts';
import { NAME_UNITS, UNSAFE } from './name.ts';
import type { OldEntry } from './v1/entry.ts';
import { REASONS } from './violation.ts';

export const FORMAT_VERSION = 2;

// The last character is constrained so that a value has one spelling only.
export const Bytes32 = text(/^[\w-]{42}[AEIMQUYcgkosw048]$/);
export const Bytes64 = text(/^[\w-]{85}[AQgw]$/);
export const Position = integer(0, LIMITS.entries);
/** Above the last term of format 1 there is room for as many elections as a log can hold. */
export const Term = integer(0, 2 ** 41);
export const SeatNumber = integer(0, LIMITS.seats - 1);
export const Name = v.custom<string>(
  (name) => typeof name === 'string' && name.length > 0 && name.length <= NAME_UNITS && !UNSAFE.test(name),
);
export const DeviceNumber = integer(0, LIMITS.devices - 1);
const Word = text(/^[a-z\d-]{1,24}$/);
export const Points = list(Bytes32, LIMITS.cards);
const LogProof = v.strictTuple([Bytes32, Bytes32]);

export const SettingsSchema = v.strictObject({
  game: Word,
  /** Of the game; 1 if it is absent. */
  version: v.optional(Position),
  variant: Word,
  /** Those of the game's own that are not at their default. */
  options: v.optional(v.record(v.string(), v.any())),
  /** 0 for a full game. */
  rounds: integer(0, LIMITS.seats),
  hints: v.boolean(),
  /** Seconds for a move; 0 for no timer. */
  timer: integer(0, 3600),
  /** On unless it is false. */
  undo: v.optional(v.boolean()),
  /** The wins that take the series; 0 or absent for no end. */
  target: v.optional(integer(0, 99)),
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

/** What the devices can agree to do about one of them. */
export const RULINGS = ['away', 'drop', 'replace', 'remove', 'void', 'seat'] as const;
export type Ruling = (typeof RULINGS)[number];

/** What one device saw, and only it can tell. */
export const DOUBTS = ['retried', 'taken-back', 'shut-out', 'accused'] as const;

/** `at` is the length of the log that the signer had seen. */
export const first = { at: Position, sig: Bytes64, key: Bytes32, name: Name };
export const signed = { at: Position, sig: Bytes64, by: DeviceNumber };
export const kind = <const Type extends string, Fields extends v.ObjectEntries>(type: Type, fields: Fields) =>
  v.strictObject({ type: v.literal(type), ...fields });

export const moveFields = {
  ...signed,
  seat: SeatNumber,
  move: v.record(v.string(), v.unknown()),
  link: v.optional(Bytes32),
};
export const hostFields = {
  ...signed,
  term: Term,
  seal: Bytes64,
  votes: list(v.strictObject({ by: DeviceNumber, sig: Bytes64 }), LIMITS.seats),
  without: list(DeviceNumber, LIMITS.seats),
};
const Level = integer(1, 3);
export const Links = list(v.nullable(Bytes32), LIMITS.seats);

/** These have the same fields in both formats. */
export const LASTING_KINDS = [
  kind('join', first),
  kind('sit', { ...signed, name: Name }),
  kind('bot', { ...signed, name: Name, level: Level }),
  kind('remove', { ...signed, seat: SeatNumber }),
  kind('swap', { ...signed, seat: SeatNumber, other: SeatNumber }),
  kind('configure', { ...signed, settings: SettingsSchema }),
  kind('start', signed),
  kind('lobby', signed),
  kind('commit', { ...signed, salt: Bytes32, tip: Bytes32 }),
  kind('alone', signed),
  kind('back', signed),
  kind('hint', { ...signed, seat: SeatNumber }),
  // A round that was dealt in format 1 ends with these.
  kind('challenge', signed),
  kind('key', { ...signed, deckKey: Bytes32 }),
] as const;

const Version = v.literal(FORMAT_VERSION);
const Yes = v.optional(v.literal(true));

export const MoveSchema = kind('move', { ...moveFields, bot: Yes, proof: v.optional(LogProof) });
export const NoteSchema = kind('note', {
  ...signed,
  id: Position,
  kind: v.picklist(DOUBTS),
  game: Position,
  against: list(DeviceNumber, LIMITS.seats),
  reason: v.optional(v.picklist(REASONS)),
});

const step = { ...signed, deck: Position, dealer: DeviceNumber };
const ShuffleProof = v.strictObject(v.entriesFromList(['t', 'tHat', 's', 'sHat', 'sPrime', 'c', 'cHat'], Points));

export const EntrySchema = v.variant('type', [
  MoveSchema,
  kind('links', { links: Links, sigs: list(v.nullable(Bytes64), LIMITS.seats) }),
  ...LASTING_KINDS,
  kind('open', { ...first, version: Version, table: Bytes32, settings: SettingsSchema, unseated: Yes }),
  kind('upgrade', { ...signed, version: Version }),
  kind('host', { ...hostFields, version: Version }),
  kind('out', signed),
  kind('undo', signed),
  kind('grant', signed),
  kind('claim', { ...first, seat: SeatNumber }),
  kind('level', { ...signed, seat: SeatNumber, level: Level }),
  kind('unseat', { ...signed, seat: SeatNumber }),
  kind('rematch', { ...signed, without: list(SeatNumber, LIMITS.seats) }),
  kind('door', { ...signed, locked: v.boolean(), pass: v.optional(Bytes32) }),
  kind('rule', { ...signed, ruling: v.picklist(RULINGS), device: DeviceNumber, force: Yes, missed: Yes }),
  kind('retract', { ...signed, device: DeviceNumber }),
  kind('late', { ...signed, roll: Position, link: Bytes32 }),
  kind('result', { ...signed, game: Position }),
  NoteSchema,
  kind('deck-key', { ...step, salt: Bytes32, point: Bytes32, proof: LogProof }),
  kind('shuffle', { ...step, alpha: Points, beta: Points, proof: ShuffleProof }),
  kind('split', { ...step, commitments: Points, sealed: Points }),
  kind('share', { ...step, shares: Points, proof: LogProof }),
  kind('part', { ...step, of: DeviceNumber, part: Bytes32 }),
  kind('dispute', { ...step, of: DeviceNumber, shared: Bytes32, proof: LogProof }),
]);

/** An entry that a branch has yet to check. */
export const Unchecked = v.custom<object>((value) => typeof value === 'object' && !!value);

export type Entry = v.InferOutput<typeof EntrySchema>;
/** An entry of either format. */
export type Logged = Entry | OldEntry;
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;
export type DeckEntry = Extract<Entry, { deck: number }>;
export type Request = Exclude<Entry, { type: 'links' }>;
type Omitting<T, Key extends string> = T extends unknown ? Omit<T, Key> : never;
export type Unsigned = Omitting<Request, 'sig'>;
/** What a device wants, before it is placed in the log and signed. */
export type Body = Omitting<Request, 'sig' | 'at' | 'by'>;

/** JSON with sorted keys and no white space. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  // JSON.parse reads 1e999 as Infinity, which JSON.stringify writes as null. The two must not share a hash.
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, field]) => `${JSON.stringify(key)}:${canonical(field)}`)
    .join()}}`;
}

export const EMPTY_HEAD = digest('empty');

export const nextHead = (head: string, entry: object): string => digest('entry', head, canonical(entry));

/** `seen` is the head of the log at `entry.at`. */
export const requestDigest = (seen: string, entry: object): string =>
  digest('request', seen, canonical({ ...entry, sig: undefined }));

export const signRequest = async (keyring: Pick<Keyring, 'sign'>, entry: Unsigned, seen: string): Promise<Request> => ({
  ...entry,
  sig: await keyring.sign(requestDigest(seen, entry)),
});

/** The end of a log. The host signs it after each batch; that signature is the seal. */
export interface Tip {
  term: number;
  length: number;
  head: string;
}

export const sealDigest = ({ term, length, head }: Tip): string => digest('seal', term, length, head);

export const voteDigest = (term: number, candidate: string, tip: Tip): string =>
  digest('vote', term, candidate, sealDigest(tip));

/** A witness signs this with its link, so that the link counts as witnessing for that request alone. */
export const witnessDigest = (request: string, link: string): string => digest('witness', request, link);
