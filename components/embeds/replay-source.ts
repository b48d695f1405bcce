// Fetching a saved game for a replay, and saying why it cannot be shown.
import { msg, str } from '@lit/localize';
import { LIMITS } from '../../src/log/limits.ts';
import type { Unreadable } from '../../src/log/record-file.ts';
import { lackingText } from '../kit/lacking.ts';
import { isolate } from '../kit/language.ts';
import { reasonText } from '../kit/reasons.ts';
import type { Frames } from './frames.ts';

export type Loaded = Frames | 'unfetched' | 'large';

const UNREADABLE: Record<Unreadable | 'unfetched', () => string> = {
  empty: () => msg('This file is empty.'),
  large: () => msg('This file is larger than 32 MiB, the limit for a saved game.'),
  'not-json': () => msg('This file is not JSON. It may have been cut off.'),
  'other-json': () => msg('This file is JSON, but not a saved Dicelink game.'),
  newer: () => msg('This game was saved by a newer version of Dicelink.'),
  unfetched: () =>
    msg('The saved game could not be loaded. Check the attribute “src”, and that its server allows this page.'),
};

export async function fetchLimited(url: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const reader = response.body!.getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= LIMITS.recordBytes;) {
    const { value } = await reader.read();
    if (!value) break;
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(parts);
}

export function problemWith(loaded: Loaded): string | undefined {
  if (typeof loaded === 'string') return UNREADABLE[loaded]();
  const { reading } = loaded;
  if ('unreadable' in reading) return UNREADABLE[reading.unreadable]();
  if ('lacks' in reading) return lackingText(reading.lacks);
  if (!('foul' in reading)) return undefined;
  const { entry, seat, reason } = reading.foul;
  const name = seat === null ? undefined : reading.state?.seats[seat]?.name;
  const where = name ? `${entry} (${isolate(name)})` : entry;
  return msg(str`This game fails its check at entry ${where}: ${reasonText(reason)}.`);
}
