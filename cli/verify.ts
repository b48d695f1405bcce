// `dicelink verify`
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { verify, type Sound, type Unsound } from '../machines/verify.ts';
import { LIMITS } from '../src/log/limits.ts';
import { printable } from './terminal.ts';

const MARKS: Record<string, string> = {
  dropped: 'a witness dropped out of a roll by',
  alone: 'no second device witnessed a roll by',
  again: 'a roll was asked for again by',
  withheld: 'the deck key was withheld by',
  redealt: 'a round was dealt again for',
  forced: 'the table went on without',
  hint: 'a hint was taken by',
};
const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

function describe(result: Sound | Unsound): string[] {
  if (!result.ok) {
    const seat = result.seat === null ? '' : `, seat ${result.seat}${result.name ? ` (${result.name})` : ''}`;
    return [
      result.entry === null
        ? `Not a record: ${result.reason}.`
        : `Fails at entry ${result.entry}${seat}: ${result.reason}.`,
    ];
  }
  const { finished, game, entries, names, scores, marks } = result;
  return [
    `Sound: ${finished ? 'a finished' : 'an unfinished'} game of ${game}, ${entries} entries checked.`,
    ...names.map((name, seat) => `${String(scores[seat]).padStart(6)}  ${name}`),
    ...marks.map(({ kind, seat }) => `Marked: ${MARKS[kind]} ${names[seat]}.`),
  ];
}

/** Returns the exit code. */
export async function verifyFile(path: string, json: boolean): Promise<number> {
  // One byte past the limit is enough to refuse a file.
  const result = (await buffer(createReadStream(path, { end: LIMITS.recordBytes })).then(
    verify,
    ({ code, message }: NodeJS.ErrnoException) => ({
      ok: false,
      reason: `cannot read ${path}: ${FILE_ERRORS[code ?? ''] ?? message}`,
      code: 'unreadable',
      entry: null,
      seat: null,
      name: null,
    }),
  )) as Sound | Unsound;
  console.log((json ? [JSON.stringify(result)] : describe(result)).map(printable).join('\n'));
  return result.ok ? 0 : result.entry === null ? 2 : 1;
}
