#!/usr/bin/env node
// The `dicelink` command.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { UsageError, printable } from './terminal.ts';

const HELP = `Usage:
  dicelink serve [--port 8080] [--host ADDRESS]
      Serves the games, a broker and a STUN responder to this network.
      --port   TCP and UDP port; 0 takes a free one
      --host   listen on this address only

  dicelink verify FILE [--json]
      Rechecks a saved game. Exits 0 if it is sound, 1 if it fails a check, 2 if it is no record.

  dicelink --help | --version`;

const OPTIONS = {
  port: { type: 'string' },
  host: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

/** The command is built into `dist/lib/`. */
const inPackage = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

async function main(): Promise<number | undefined> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, ...files] = positionals;
  const takesOnly = (...flags: string[]): void => {
    const stray = Object.keys(values).find((flag) => !flags.includes(flag));
    if (stray) throw new UsageError(`${command} has no option --${stray}.`);
  };
  if (values.help || command === 'help') return void console.log(HELP);
  if (values.version)
    return void console.log(
      (JSON.parse(readFileSync(inPackage('package.json'), 'utf8')) as { version: string }).version,
    );
  if (command === 'verify') {
    takesOnly('json');
    if (files.length !== 1) throw new UsageError('verify takes one file.');
    return (await import('./verify.ts')).verifyFile(files[0], !!values.json);
  }
  if (command !== 'serve')
    throw new UsageError(command ? `There is no command "${command}".` : 'Give a command: serve or verify.');
  takesOnly('port', 'host');
  if (files.length) throw new UsageError(`serve does not take "${files[0]}". A port goes after --port.`);
  const port = (values.port ?? '8080').trim();
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new UsageError(`--port must be a number from 0 to 65535, not "${port}".`);
  return (await import('./serve.ts')).serve({
    port: Number(port),
    host: values.host?.trim().replace(/^\[(.*)\]$/, '$1'),
    site: inPackage('dist/site'),
  });
}

try {
  process.exitCode = await main();
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  const isUsage = error instanceof UsageError || code?.startsWith('ERR_PARSE_ARGS');
  console.error(
    `dicelink: ${printable(message.replace(/\.? To specify a positional.*/s, '.'))}${isUsage ? '\nSee dicelink --help.' : ''}`,
  );
  process.exitCode = isUsage ? 2 : 1;
}
