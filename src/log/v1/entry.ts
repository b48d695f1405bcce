// The entries of format 1, which a table may hold before it moves on. Their fields never change.
import * as v from 'valibot';
import { integer } from '../../util/schemas.ts';
import {
  Bytes32,
  DeviceNumber,
  LASTING_KINDS,
  Links,
  Points,
  SettingsSchema,
  first,
  hostFields,
  kind,
  moveFields,
  signed,
} from '../entry.ts';

export const OldEntrySchema = v.variant('type', [
  kind('move', { ...moveFields, again: v.optional(v.literal(true)) }),
  kind('links', { links: Links }),
  ...LASTING_KINDS,
  kind('open', { ...first, version: v.literal(1), table: Bytes32, settings: SettingsSchema }),
  kind('host', { ...hostFields, term: integer(0, 2 ** 40) }),
  kind('lock', { ...signed, salt: Bytes32, lock: Bytes32 }),
  kind('shuffle', { ...signed, points: Points }),
  kind('unseal', { ...signed, points: Points }),
  kind('away', { ...signed, device: DeviceNumber }),
  kind('replace', { ...signed, device: DeviceNumber }),
  kind('void', { ...signed, device: DeviceNumber }),
]);

export type OldEntry = v.InferOutput<typeof OldEntrySchema>;
export type OldEntryOf<Type extends OldEntry['type']> = Extract<OldEntry, { type: Type }>;
