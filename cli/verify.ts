// `dicelink verify`
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { verify, type GameReport, type Sound, type Unsound } from '../machines/verify.ts';
import { LIMITS } from '../src/log/limits.ts';
import { loadGames } from './games.ts';
import { printable } from './terminal.ts';

const MARKS: Record<string, (name: string) => string> = {
  dropped: (name) => `a roll was finished without the link of ${name}`,
  alone: (name) => `${name} rolled with no second device`,
  again: (name) => `${name} asked for a roll again`,
  withheld: (name) => `the deck key of ${name} did not come`,
  redealt: (name) => `a round was dealt again for ${name}`,
  forced: (name) => `the table went on without ${name}, and without a majority`,
  reseated: (name) => `the seat of ${name} was given to another device`,
  foul: (name) => `a game was stopped for a foul by ${name}`,
  hint: (name) => `${name} took a hint`,
  retried: (name) => `${name} says that a roll was called off or made again`,
  'taken-back': (name) => `${name} says that moves were taken back`,
  'shut-out': (name) => `${name} says that it was logged as away while it was there`,
  accused: (name) => `${name} says that it has caught a foul`,
};
const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

function describeGame(report: GameReport, index: number): string[] {
  const { game, format, finished, fault, names, scores, rolls, local, marks, clean, seats } = report;
  const traits = [finished ? 'finished' : 'unfinished', local && 'on one device', format < 2 && 'format 1'];
  const seatLine = ({ bot, witnessed, botMoves, signed }: GameReport['seats'][number], seat: number): string => {
    const gaps = [
      witnessed < rolls && `witnessed ${witnessed} of ${rolls} rolls`,
      botMoves > 0 && `moves by a bot: ${botMoves}`,
      finished && format > 1 && !signed && 'has not signed the result',
    ].filter((gap) => gap && !bot);
    return `${String(scores[seat]).padStart(6)}  ${names[seat]}${gaps.length ? ` (${gaps.join('; ')})` : ''}`;
  };
  return [
    `Game ${index + 1}, ${game}: ${traits.filter(Boolean).join(', ')}; ${clean ? 'clean' : 'not clean'}.`,
    ...(fault ? [`Stopped by a fault in the game's code: ${fault}.`] : []),
    ...seats.map(seatLine),
    ...marks.map(({ kind, name, againstNames }) => {
      const gain = kind === 'hint' || !againstNames.length ? '' : ` Could have gained: ${againstNames.join(', ')}.`;
      return `Marked: ${MARKS[kind](name)}${kind === 'hint' ? ', which leaves a game clean' : ''}.${gain}`;
    }),
  ];
}

function describeSeries({ names, wins, points, games, target, winner }: Sound['series']): string[] {
  if (games < 2 && !target) return [];
  const end = winner === null ? '' : `; won by ${names[winner]}`;
  return [
    `Series${target ? `, first to ${target}` : ''}${end}. Wins and points:`,
    ...names.map((name, index) => `${String(wins[index]).padStart(6)}${String(points[index]).padStart(7)}  ${name}`),
  ];
}

function describe(result: Sound | Unsound): string[] {
  if (!result.ok) {
    if (result.code === 'game') return [`Not checked: ${result.reason}. Name its module after --game.`];
    const seat = result.seat === null ? '' : `, seat ${result.seat}${result.name ? ` (${result.name})` : ''}`;
    return [
      result.entry === null
        ? `Not a record: ${result.reason}.`
        : `Fails at entry ${result.entry}${seat}: ${result.reason}.`,
    ];
  }
  const { finished, game, entries, games, clean } = result;
  const last = `${finished ? 'a finished' : 'an unfinished'} game of ${game}`;
  const what = games.length > 1 ? `${games.length} games` : last;
  return [
    `Sound${clean ? '' : ', but not clean'}: ${what}, ${entries} entries checked.`,
    ...games.flatMap(describeGame),
    ...describeSeries(result.series),
  ];
}

/** Returns the exit code. */
export async function verifyFile(path: string, json: boolean, modules: string[]): Promise<number> {
  const games = (await Promise.all(modules.map(loadGames))).flat();
  // One byte past the limit is enough to refuse a file.
  const result = (await buffer(createReadStream(path, { end: LIMITS.recordBytes })).then(
    (bytes) => verify(bytes, { games }),
    ({ code, message }: NodeJS.ErrnoException) => ({
      ok: false,
      reason: `cannot read ${path}: ${FILE_ERRORS[code ?? ''] ?? message}`,
      code: 'unreadable',
      entry: null,
      seat: null,
      name: null,
      clean: false,
    }),
  )) as Sound | Unsound;
  console.log((json ? [JSON.stringify(result)] : describe(result)).map(printable).join('\n'));
  return result.ok ? 0 : result.entry === null ? 2 : 1;
}
