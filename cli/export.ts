// `dicelink export`
import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBroker, readBrokers, readIceServers } from '../src/net/route.ts';
import { UsageError, printable } from './terminal.ts';

export interface ExportOptions {
  folder: string;
  /** The folder of the built site. */
  site: string;
  broker?: string;
  iceServers?: string;
  url?: string;
}

const PAGES = ['index.html', 'demo.html', 'embed/frame.html'];
const FOLDER_ERRORS: Record<string, string> = {
  EACCES: 'you may not write there',
  EROFS: 'you may not write there',
  ENOTDIR: 'a file is in the way',
  ENOSPC: 'the disk is full',
};

const escape = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** Nothing for a flag that is absent or empty, as a workflow's unset variable is. */
function read<T>(flag: string, typed: string | undefined, reader: (text: string) => T | undefined, hint: string) {
  const value = typed?.trim() ? reader(typed) : null;
  if (value === undefined) throw new UsageError(`--${flag} must be ${hint}, not "${typed}".`);
  return value ?? undefined;
}

function readAddress(typed: string): string | undefined {
  const href = readBroker(typed);
  if (!href) return undefined;
  const { origin, pathname } = new URL(href);
  return origin + pathname.replace(/(\/index\.html|\/)?$/, '/');
}

/** Hidden files aside, a folder must be empty or an earlier export. Its old scripts stay for the pages that are open. */
function checkFolder(folder: string): void {
  if (!existsSync(folder) || existsSync(join(folder, 'embed/dicelink.js'))) return;
  if (readdirSync(folder).some((name) => !name.startsWith('.')))
    throw new Error(`${folder} holds other files. Give a new or an empty folder.`);
}

export function exportSite({ folder, site, ...flags }: ExportOptions): undefined {
  const routes = read('broker', flags.broker, readBrokers, 'up to four addresses such as https://peer.example.org/');
  const servers = read('ice-servers', flags.iceServers, readIceServers, 'lines such as "turn:HOST:3478 NAME PASSWORD"');
  const url = read('url', flags.url, readAddress, 'the address of the site, such as https://example.org/dice/');
  const brokers = routes ? [routes.broker!, ...(routes.spares ?? [])] : [];
  const plain = brokers.find((broker) => broker.startsWith('http:'));
  if (plain && url?.startsWith('https:'))
    throw new UsageError(`Browsers do not let a page at ${url} use the broker ${plain}. It needs https.`);

  const attributes = Object.entries({ broker: brokers.join(' '), 'ice-servers': servers && JSON.stringify(servers) })
    .flatMap(([name, value]) => (value ? ` ${name}="${escape(value)}"` : []))
    .join('');
  // Chat apps fetch a preview's picture only by its full address.
  const preview = url && `${escape(url)}preview.png" /><meta property="og:url" content="${escape(url)}`;
  try {
    checkFolder(folder);
    cpSync(site, folder, { recursive: true });
    for (const name of PAGES) {
      const page = readFileSync(join(site, name), 'utf8')
        .replace(/<dicelink-table(?=[\s>])/g, (tag) => tag + attributes)
        .replace('./preview.png', (relative) => preview ?? relative);
      writeFileSync(join(folder, name), page);
    }
    writeFileSync(join(folder, '.nojekyll'), '');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code && FOLDER_ERRORS[code] ? new Error(`Cannot write to ${folder}: ${FOLDER_ERRORS[code]}.`) : error;
  }
  const lines = [
    `The site is in ${folder}. Put that folder on any static host${url ? `, at ${url}` : ''}.`,
    `Broker: ${brokers.join(', ') || "PeerJS's public one"}.`,
    ...(url ? [] : ['With --url, invites also show a picture in chat apps.']),
  ];
  console.log(lines.map(printable).join('\n'));
}
