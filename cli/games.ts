// The definitions that `--game MODULE` names.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkDefinition } from '../src/game/check.ts';
import type { AnyDefinition } from '../src/game/definition.ts';
import { UsageError } from './terminal.ts';

/** A file, or a package that is installed in the working folder. */
function locate(name: string): string {
  try {
    return createRequire(resolve('index.js')).resolve(existsSync(name) ? resolve(name) : name);
  } catch {
    throw new UsageError(`--game ${name}: there is no such file or package.`);
  }
}

/** Every definition among a module's exports. */
export async function loadGames(name: string): Promise<AnyDefinition[]> {
  const url = pathToFileURL(locate(name)).href;
  try {
    const exported: unknown[] = Object.values(await import(url));
    const games = exported.filter((each) => Object(each).machine) as AnyDefinition[];
    if (!games.length) throw new Error('it exports no game');
    games.forEach(checkDefinition);
    return games;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause =
      code === 'ERR_UNKNOWN_FILE_EXTENSION' ? 'Node cannot run this kind of file; compile it first' : message;
    throw new UsageError(`--game ${name}: ${cause}.`);
  }
}
