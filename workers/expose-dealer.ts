// What both of the dealer's workers do with their group.
import { expose } from 'comlink';
import { createCards, type Cards } from '../src/fair/cards.ts';
import { randomText } from '../src/fair/digest.ts';
import type { Group } from '../src/fair/group.ts';

export interface DealerApi {
  useSeed(seed: string): void;
  call(method: keyof Cards, values: unknown[]): Promise<unknown>;
}

export function exposeDealer(loading: Promise<Group>): void {
  let seed: string;
  const cards = loading.then((group) => createCards({ group, random: randomText }, () => seed));
  expose({
    useSeed: (own) => void (seed = own),
    call: async (method, values) => Reflect.apply((await cards)[method], undefined, values),
  } satisfies DealerApi);
}
