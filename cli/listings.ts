// The tables whose hosts chose to be listed. A listing lapses unless its host renews it.
import express, { type Router } from 'express';
import * as v from 'valibot';
import { LISTING_LIFETIME } from '../src/net/lan.ts';
import { ListingSchema, type Listing } from '../src/net/listings.ts';

const MAX_LISTINGS = 200;
/** So that no one client can fill the list. */
const LISTINGS_EACH = 4;

export function tableList(): Router {
  const listings = new Map<string, { listing: Listing; client?: string; until: number }>();
  const router = express.Router();
  router.use((_request, response, next) => {
    for (const [token, { until }] of listings) if (until < performance.now()) listings.delete(token);
    response.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
    next();
  });
  router.get('/', (_request, response) => void response.json([...listings.values()].map(({ listing }) => listing)));
  router.put('/:token', express.json({ limit: '4kb' }), ({ params: { token }, body, ip: client }, response) => {
    const parsed = v.safeParse(ListingSchema, body);
    if (!parsed.success) return void response.sendStatus(400);
    const others = [...listings].filter(([other, entry]) => other !== token && entry.client === client);
    if (others.length >= LISTINGS_EACH) return void response.sendStatus(429);
    if (!listings.has(token) && listings.size >= MAX_LISTINGS) return void response.sendStatus(503);
    listings.set(token, { listing: parsed.output, client, until: performance.now() + LISTING_LIFETIME });
    response.sendStatus(204);
  });
  router.delete('/:token', ({ params: { token } }, response) => {
    listings.delete(token);
    response.sendStatus(204);
  });
  return router;
}
