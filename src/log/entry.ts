// The entries of a table's log, and the digests that chain and sign them. docs/record.md is the specification.
import * as v from 'valibot';
import { digest } from '../fair/digest.ts';
import type { Keyring } from '../fair/keyring.ts';
import { integer, list, text } from '../util/schemas.ts';
import { LIMITS } from './limits.ts';
import { NAME_UNITS, UNSAFE } from './name.ts';

export const FORMAT_VERSION = 1;

// The last character is constrained so that a value has one spelling only.
export const Bytes32 = text(/^[\w-]{42}[AEIMQUYcgkosw048]$/);
export const Bytes64 = text(/^[\w-]{85}[AQgw]$/);
export const Position = integer(0, LIMITS.entries);
export const Term = integer(0, 2 ** 40);
export const SeatNumber = integer(0, LIMITS.seats - 1);
export const Name = v.custom<string>(
  (name) => typeof name === 'string' && name.length > 0 && name.length <= NAME_UNITS && !UNSAFE.test(name),
);
const DeviceNumber = integer(0, LIMITS.devices - 1);
const Word = text(/^[a-z-]{1,24}$/);
const Points = list(Bytes32, 64);

export const SettingsSchema = v.strictObject({
  game: Word,
  variant: Word,
  /** 0 for a full game. */
  rounds: integer(0, LIMITS.seats),
  hints: v.boolean(),
  /** Seconds for a move; 0 for no timer. */
  timer: integer(0, 3600),
});
export type Settings = v.InferOutput<typeof SettingsSchema>;

/** `at` is the length of the log that the signer had seen. */
const first = { at: Position, sig: Bytes64, key: Bytes32, name: Name };
const signed = { at: Position, sig: Bytes64, by: DeviceNumber };
const kind = <const Type extends string, Fields extends v.ObjectEntries>(type: Type, fields: Fields) =>
  v.strictObject({ type: v.literal(type), ...fields });

const KINDS = [
  kind('move', {
    ...signed,
    seat: SeatNumber,
    move: v.record(v.string(), v.unknown()),
    link: v.optional(Bytes32),
    again: v.optional(v.literal(true)),
  }),
  kind('links', { links: list(v.nullable(Bytes32), LIMITS.seats) }),
  kind('open', { ...first, version: v.literal(FORMAT_VERSION), table: Bytes32, settings: SettingsSchema }),
  kind('join', first),
  kind('sit', { ...signed, name: Name }),
  kind('bot', { ...signed, name: Name, level: integer(1, 3) }),
  kind('remove', { ...signed, seat: SeatNumber }),
  kind('swap', { ...signed, seat: SeatNumber, other: SeatNumber }),
  kind('configure', { ...signed, settings: SettingsSchema }),
  kind('start', signed),
  kind('lobby', signed),
  kind('commit', { ...signed, salt: Bytes32, tip: Bytes32 }),
  kind('away', { ...signed, device: DeviceNumber }),
  kind('alone', signed),
  kind('replace', { ...signed, device: DeviceNumber }),
  kind('back', signed),
  kind('hint', { ...signed, seat: SeatNumber }),
  kind('lock', { ...signed, salt: Bytes32, lock: Bytes32 }),
  kind('shuffle', { ...signed, points: Points }),
  kind('unseal', { ...signed, points: Points }),
  kind('challenge', signed),
  kind('key', { ...signed, deckKey: Bytes32 }),
  kind('void', { ...signed, device: DeviceNumber }),
  kind('host', {
    ...signed,
    term: Term,
    seal: Bytes64,
    votes: list(v.strictObject({ by: DeviceNumber, sig: Bytes64 }), LIMITS.seats),
    without: list(DeviceNumber, LIMITS.seats),
  }),
] as const;

export const EntrySchema = v.variant('type', KINDS);

export type Entry = v.InferOutput<typeof EntrySchema>;
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;
export type Request = Exclude<Entry, { type: 'links' }>;
type Omitting<T, Key extends string> = T extends unknown ? Omit<T, Key> : never;
export type Unsigned = Omitting<Request, 'sig'>;
/** What a device wants, before it is placed in the log and signed. */
export type Body = Omitting<Request, 'sig' | 'at' | 'by'>;

/** JSON with sorted keys and no white space. */
export function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, field]) => `${JSON.stringify(key)}:${canonical(field)}`)
    .join()}}`;
}

export const EMPTY_HEAD = digest('empty');

export const nextHead = (head: string, entry: Entry): string => digest('entry', head, canonical(entry));

/** `seen` is the head of the log at `entry.at`. */
export const requestDigest = (seen: string, entry: Unsigned): string =>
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
