// `dicelink serve --site DIR`. Its files are read for each request, so that an author sees every change.
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import express, { type RequestHandler } from 'express';
import { withServerTag } from './files.ts';
import { UsageError } from './terminal.ts';

/** A hidden file, a way up, or what only Windows reads as a separator. */
const UNSERVED = /\/\.|[\\\0]/;

export function ownSite(given: string, lanAddress: () => string): RequestHandler[] {
  const folder = resolve(given);
  if (!given || !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`--site must be a folder, and "${given}" is none.`);
  const pages: RequestHandler = (request, response, next) => {
    const path = decodeURIComponent(request.path).replace(/\/$/, '/index.html');
    if (UNSERVED.test(path)) return void response.sendStatus(404);
    response.set({ 'X-Content-Type-Options': 'nosniff', 'Cache-Control': 'no-cache' });
    if (!/\.html?$/i.test(path) || !['GET', 'HEAD'].includes(request.method)) return next();
    readFile(join(folder, path), 'utf8').then(
      (page) => response.type('html').send(withServerTag(page, lanAddress())),
      () => next(),
    );
  };
  return [pages, express.static(folder, { index: false, cacheControl: false })];
}
