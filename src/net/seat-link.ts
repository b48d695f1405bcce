// Handing a seat to another browser. The link holds only a fresh secret, under which the two meet; the seed, the notes
// and the log then pass over that channel, once. The old device stops before the first byte leaves.
import * as v from 'valibot';
import { randomText, toBytes, toText, utf8 } from '../fair/digest.ts';
import type { Vault } from '../fair/vault.ts';
import type { Line } from '../log/branch.ts';
import { Bytes32, Bytes64, Unchecked } from '../log/entry.ts';
import type { Batch } from '../log/ledger.ts';
import { LIMITS } from '../log/limits.ts';
import { NO_NOTES, type Change, type Notes, type TableStore } from '../log/table-store.ts';
import type { Clock } from './clock.ts';
import { newSecret, tableId, type Invite } from './invite.ts';
import { HEARTBEAT, Mesh } from './mesh.ts';
import type { MessageOf } from './messages.ts';
import type { Network } from './network.ts';

interface Means {
  network: Network;
  clock: Clock;
  vault: Vault;
  store: TableStore;
}

/** `used` also stands for a link whose device is not showing it. */
export type SeatLinkFault = 'used' | 'occupied' | 'storage';

const PART_BYTES = 45_000;
const LIFETIME = 600_000;
const PATIENCE = 12_000;
const BROKER_PATIENCE = 60_000;
const RECEIPT_PATIENCE = 3000;

const ParcelSchema = v.object({
  notes: v.looseObject({ seed: Bytes32 }),
  batch: v.object({ from: v.literal(0), lines: v.array(Unchecked), seal: Bytes64 }),
});

function meet(
  { network, clock, vault }: Means,
  [secret, key]: [string, string],
  hear: (sender: string, message: MessageOf<'parcel'>) => void,
  changed: () => void = () => {},
): Mesh {
  const ignore = (): undefined => {};
  const mesh = new Mesh(network, { secret, run: randomText(32), vault }, clock, {
    ...{ screen: ignore, offended: ignore, dismissed: ignore, signOfLife: ignore, admitted: ignore, changed },
    message: (sender, message) => message.t === 'parcel' && hear(sender, message),
  });
  mesh.identify(key);
  mesh.open();
  return mesh;
}

/** A write that succeeds has brought all earlier ones along, so storage then holds all that this device knows. */
async function pack(store: TableStore): Promise<Uint8Array> {
  await store.write({ notes: { moving: true } });
  const [{ seed, online, promise, closedTerms, sealedTerms, own, pending, summary, talk, privateIds }, batches] =
    await Promise.all([store.claim(), store.batches() as Promise<Batch[]>]);
  const lines: Line[] = [];
  for (const batch of batches) lines.splice(batch.from, Infinity, ...batch.lines);
  const notes = { seed, online, promise, closedTerms, sealedTerms, own, pending, summary, talk, privateIds };
  return utf8(JSON.stringify({ notes, batch: { from: 0, lines, seal: batches.at(-1)!.seal } }));
}

/** The device keeps the log, as a watcher with a new key. */
async function forgetSeat(store: TableStore): Promise<void> {
  const { summary } = await store.claim();
  const notes: Partial<Notes> = { seed: randomText(32), own: NO_NOTES, promise: 0, closedTerms: [], moving: false };
  await store.write({ notes: { ...notes, pending: undefined, summary: { ...summary!, device: -1 } } });
}

export interface SeatOffer {
  secret: string;
  close(): void;
}

export interface OfferEvents {
  /** Somebody has come for the seat. Resolves once this device has stopped for good, and has stored everything. */
  taken(): Promise<unknown>;
  arrived(): void;
  expired(): void;
}

export function offerSeat(means: Means, key: string, events: OfferEvents): SeatOffer {
  const { clock, store } = means;
  const secret = newSecret();
  let taker: { key: string; parcel: Promise<Uint8Array>; forgotten?: Promise<void> } | undefined;
  const close = (): void => (clock.clearTimeout(timer), mesh.close());
  const answer = async (sender: string, { part }: MessageOf<'parcel'>): Promise<void> => {
    taker ??= { key: sender, parcel: events.taken().then(() => pack(store)) };
    if (sender !== taker.key) return;
    const bytes = await taker.parcel;
    const parts = Math.ceil(bytes.length / PART_BYTES);
    // The call for one part more is the receipt.
    if (part >= parts) await (taker.forgotten ??= forgetSeat(store).then(events.arrived));
    const text = toText(bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES));
    mesh.send(sender, { t: 'parcel', part, parts, text });
    if (part >= parts) clock.setTimeout(close, HEARTBEAT);
  };
  const mesh = meet(means, [secret, key], (...heard) => void answer(...heard).catch(close));
  const timer = clock.setTimeout(() => (close(), events.expired()), LIFETIME);
  mesh.holdDoor('main');
  return { secret, close };
}

/** Asks for parts in turn, and again each second. Nothing if an answer does not come in time. */
function caller(means: Means, identity: [string, string], signal: AbortSignal) {
  const { clock } = means;
  let wanted: { part: number; settle(answer?: MessageOf<'parcel'>): void } | undefined;
  const ask = (): void => wanted && mesh.broadcast({ t: 'parcel', part: wanted.part });
  let peers = 0;
  const mesh: Mesh = meet(
    means,
    identity,
    (_, message) => message.part === wanted?.part && message.text !== undefined && wanted.settle(message),
    () => {
      mesh.reach([], !mesh.peers.size);
      if (peers !== (peers = mesh.peers.size)) ask();
    },
  );
  const call = (part: number, patience: number): Promise<MessageOf<'parcel'> | undefined> =>
    new Promise((resolve) => {
      let timer: unknown;
      wanted = { part, settle: (answer) => (clock.clearTimeout(timer), (wanted = undefined), resolve(answer)) };
      const repeat = (waited: number, online: number): void => {
        if (signal.aborted || online > patience || waited > BROKER_PATIENCE) return wanted!.settle();
        timer = clock.setTimeout(() => repeat(waited + HEARTBEAT, online + (mesh.brokerUp ? HEARTBEAT : 0)), HEARTBEAT);
        ask();
      };
      repeat(0, 0);
    });
  return { call, close: () => mesh.close() };
}

function unpack(parts: Uint8Array[]): Change | undefined {
  try {
    const text = new TextDecoder();
    const parcel: unknown = JSON.parse(parts.map((part) => text.decode(part, { stream: true })).join(''));
    return v.is(ParcelSchema, parcel) ? (parcel as Change) : undefined;
  } catch {
    return undefined;
  }
}

/** Puts the link's seat into storage, from where the table is then opened like any other. */
export async function fetchSeat(means: Means, invite: Invite, signal: AbortSignal): Promise<SeatLinkFault | undefined> {
  const { store, vault } = means;
  const stored = await store.claim().catch(() => undefined);
  if (!stored) return 'storage';
  if (stored.seatLink === invite.seat) return undefined;
  if ((stored.summary?.device ?? -1) >= 0 && !stored.moving) return 'occupied';
  const { key } = await vault.open(tableId(invite.secret));
  const { call, close } = caller(means, [invite.seat!, key], signal);
  try {
    const parts: Uint8Array[] = [];
    for (let count = 1; parts.length < count;) {
      const answer = await call(parts.length, PATIENCE);
      count = answer?.parts ?? Infinity;
      if (!answer || count * PART_BYTES > 2 * LIMITS.recordBytes) return 'used';
      parts.push(toBytes(answer.text!));
    }
    const parcel = unpack(parts);
    if (!parcel || signal.aborted) return 'used';
    const own = { ...NO_NOTES, ...parcel.notes!.own, inherited: true };
    const notes = { pending: undefined, ...parcel.notes, own, seatLink: invite.seat, moving: false, dismissed: false };
    await store.write({ notes, batch: parcel.batch });
    await call(parts.length, RECEIPT_PATIENCE);
    return undefined;
  } catch {
    return 'storage';
  } finally {
    close();
  }
}
