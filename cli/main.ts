#!/usr/bin/env node
// The `dicelink` command.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { UsageError, printable } from './terminal.ts';

const HELP = `Usage:
  dicelink serve [--port 8080] [--host ADDRESS] [--site DIR]
      Serves the games, a broker and a STUN responder to this network.
      --port   TCP and UDP port; 0 takes a free one
      --host   listen on this address only
      --site   serve this folder in place of Dicelink's own pages

  dicelink export DIR [--broker URL] [--ice-servers TEXT] [--url URL]
      Writes the site into a folder, ready for any static host.
      --broker        up to four PeerServers; by default PeerJS's public one
      --ice-servers   STUN and TURN servers, such as "turn:HOST:3478 NAME PASSWORD"
      --url           where the site will be, for the picture in chat previews

  dicelink verify FILE [--json] [--game MODULE]
      Rechecks a saved game. Exits 0 if it is sound, 1 if it fails a check, 2 if it is no record.
      --game   a JavaScript module that exports the record's game, if that is not built in. It is run

  dicelink --help | --version`;

const OPTIONS = {
  port: { type: 'string' },
  host: { type: 'string' },
  broker: { type: 'string', multiple: true },
  'ice-servers': { type: 'string', multiple: true },
  url: { type: 'string' },
  site: { type: 'string' },
  game: { type: 'string', multiple: true },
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
    takesOnly('json', 'game');
    if (files.length !== 1) throw new UsageError('verify takes one file.');
    return (await import('./verify.ts')).verifyFile(files[0], !!values.json, values.game ?? []);
  }
  if (command === 'export') {
    takesOnly('broker', 'ice-servers', 'url');
    if (files.length !== 1 || !files[0]) throw new UsageError('export takes one folder.');
    return (await import('./export.ts')).exportSite({
      folder: files[0],
      site: inPackage('dist/site'),
      broker: values.broker?.join(' '),
      iceServers: values['ice-servers']?.join('\n'),
      url: values.url,
    });
  }
  if (command !== 'serve')
    throw new UsageError(command ? `There is no command "${command}".` : 'Give a command: serve, export or verify.');
  takesOnly('port', 'host', 'site');
  if (files.length) throw new UsageError(`serve does not take "${files[0]}". A port goes after --port.`);
  const port = (values.port ?? '8080').trim();
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new UsageError(`--port must be a number from 0 to 65535, not "${port}".`);
  return (await import('./serve.ts')).serve({
    port: Number(port),
    host: values.host?.trim().replace(/^\[(.*)\]$/, '$1'),
    site: inPackage('dist/site'),
    ownSite: values.site,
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
