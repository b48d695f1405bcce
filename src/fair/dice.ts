// Commit-reveal dice: each device commits to the tip of a hash chain, and each roll spends one link of it.
import { digest, digestBytes } from './digest.ts';

export const CHAIN_LENGTH = 128;

/** One step towards the tip. A link is right if this gives the link revealed before it. */
export const hashLink = (table: string, key: string, link: string): string => digest('link', table, key, link);

/** The tip first, then the links in the order in which they are revealed. */
export function makeChain(table: string, key: string, secret: string): string[] {
  const links = [secret];
  while (links.length <= CHAIN_LENGTH) links.push(hashLink(table, key, links[links.length - 1]));
  return links.reverse();
}

/** One value from 1 to `n` for each `n` in `sides` (at most 256). A witness that dropped out counts as `null`. */
export function rollDice(
  table: string,
  roll: number,
  links: readonly (string | null)[],
  sides: readonly number[],
): number[] {
  const values: number[] = [];
  for (let block = 0; values.length < sides.length; block++) {
    for (const byte of digestBytes('dice', table, roll, block, ...links)) {
      if (values.length === sides.length) break;
      const n = sides[values.length];
      // The bytes above the last whole multiple of n would favour low faces.
      if (byte < 256 - (256 % n)) values.push((byte % n) + 1);
    }
  }
  return values;
}
