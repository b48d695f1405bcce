// `dicelink/verify`: rechecks every signature, roll, deal and move of a saved game.
import { createCardChecker } from '../src/fair/cards.ts';
import { firstForged, type Checker } from '../src/fair/checker.ts';
import { nobleGroup } from '../src/fair/noble-group.ts';
import { ed25519Scheme } from '../src/fair/signature.ts';
import { sodiumGroup } from '../src/fair/sodium-group.ts';
import type { AnyDefinition } from '../src/game/definition.ts';
import type { Games } from '../src/game/game.ts';
import { LIMITS } from '../src/log/limits.ts';
import type { Unreadable } from '../src/log/record-file.ts';
import { readRecord } from '../src/log/record-reader.ts';
import type { NamedGame, Reason } from '../src/log/violation.ts';
import { once } from '../src/util/once.ts';
import { GAMES } from './games/registry.ts';
import { namesOf, soundReport, type Sound } from './report.ts';

export type { GameReport, MarkReport, SeriesReport, Sound } from './report.ts';

export interface Unsound {
  ok: false;
  reason: string;
  code: Reason | Unreadable | 'game';
  /** Index of the entry, from 0; null where the file is no record. */
  entry: number | null;
  /** Index of the seat, from 0, where one can be named. */
  seat: number | null;
  name: string | null;
  clean: false;
}

const REASONS: Record<Reason, string> = {
  malformed: 'it is not a well-formed entry',
  altered: 'it does not match its hash: it was changed, moved, or follows a gap',
  signature: 'its signature is false',
  seal: "the host's seal does not cover it",
  histories: 'the host signed two different histories',
  requests: 'this device asked for two different rolls at one point',
  chatter: 'this device has logged too much beside the game',
  repeated: 'it repeats a request',
  stale: 'it was made for another point in the game',
  forbidden: 'this device may not do that now',
  full: 'the table is full',
  long: 'the log is at its limit',
  seat: 'it is a move for another seat',
  turn: 'it is a move out of turn',
  illegal: 'the rules do not allow this move',
  link: 'a link does not match its commitment',
  witness: 'the roll lacks a witness',
  votes: 'the new host has no majority',
  point: 'a card is no valid group element',
  key: 'the deck key does not match its commitment',
  unproved: 'a deck key or a card comes without a true proof',
  split: 'a part of a split secret is false',
  share: 'a share of a card is false',
  shuffle: 'the shuffle was doctored',
  unseal: 'the deal was doctored',
  challenge: 'a sound deal was called doctored',
  unheld: 'the card played was not in the hand',
  revoke: 'the player could have followed suit',
};

const UNREADABLE: Record<Unreadable, string> = {
  empty: 'the file is empty',
  large: `the file is larger than ${LIMITS.recordBytes / 2 ** 20} MiB, the limit for a record`,
  'not-json': 'the file is not JSON; it may have been cut off',
  'other-json': 'the file is JSON, but not a Dicelink record',
  newer: 'the record was saved by a newer version of Dicelink; update to check it',
};

const cards = once(() =>
  import('libsodium-wrappers-sumo')
    .then(({ default: sodium }) => sodiumGroup(sodium))
    .catch(() => nobleGroup)
    .then(createCardChecker),
);

const checker: Checker = {
  firstForged: (claims) => firstForged(ed25519Scheme, claims),
  checkStep: async (deck, step) => (await cards()).checkStep(deck, step),
  turnUp: async (deck, positions) => (await cards()).turnUp(deck, positions),
  arePoints: async (points) => (await cards()).arePoints(points),
  audit: async (transcript) => (await cards()).audit(transcript),
};

export interface VerifyOptions {
  /** The definitions of the outside games in the record. */
  games?: readonly AnyDefinition[] | Readonly<Record<string, AnyDefinition>>;
}

async function gamesOf({ games = [] }: VerifyOptions = {}): Promise<Games> {
  if (typeof games !== 'object' || !games) throw new TypeError('games must be an array of definitions');
  const definitions: AnyDefinition[] = 'machine' in games ? [games as unknown as AnyDefinition] : Object.values(games);
  if (!definitions.length) return GAMES;
  const { outsideGame } = await import('./outside/game.ts');
  return { ...Object.fromEntries(definitions.map((each) => [each?.id, outsideGame(each)])), ...GAMES };
}

const unchecked = (code: Unsound['code'], reason: string): Unsound => ({
  ...{ ok: false, reason, code },
  ...{ entry: null, seat: null, name: null, clean: false },
});

function lacking({ game, version }: NamedGame, games: Games): Unsound {
  const instead = Object.hasOwn(games, game) ? `, not version ${games[game].version}` : '';
  return unchecked('game', `it needs the definition of version ${version} of the game "${game}"${instead}`);
}

/** Takes the record as text, or as bytes in UTF-8 or UTF-16. */
export async function verify(text: string | Uint8Array, options?: VerifyOptions): Promise<Sound | Unsound> {
  if (typeof text !== 'string' && !(text instanceof Uint8Array))
    throw new TypeError('text must be a string or a Uint8Array');
  const games = await gamesOf(options);
  const reading = await readRecord(text, { games, checker });
  if ('unreadable' in reading) return unchecked(reading.unreadable, UNREADABLE[reading.unreadable]);
  if ('lacks' in reading) return lacking(reading.lacks, games);
  const names = namesOf(reading.state);
  if ('foul' in reading) {
    const { reason, entry, seat, device } = reading.foul;
    return {
      ok: false,
      reason: REASONS[reason],
      code: reason,
      entry,
      seat,
      name: device === null ? null : (names[seat ?? -1] ?? reading.state!.devices[device]?.name ?? null),
      clean: false,
    };
  }
  return soundReport(reading.state);
}
