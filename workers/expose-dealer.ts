// What both of the dealer's workers do with their group.
import { expose } from 'comlink';
import { createCards, type Cards } from '../src/fair/cards.ts';
import { randomText } from '../src/fair/digest.ts';
import type { Group } from '../src/fair/group.ts';

export interface DealerApi {
  useSeed(seed: string): void;
  /** Not under a Content-Security-Policy without 'wasm-unsafe-eval'. To ask here keeps the violation off the page. */
  mayUseWebAssembly(): Promise<boolean>;
  call(method: keyof Cards, values: unknown[]): Promise<unknown>;
}

const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

export function exposeDealer(loading: Promise<Group>): void {
  let seed: string;
  const cards = loading.then((group) => createCards({ group, random: randomText }, () => seed));
  expose({
    useSeed: (own) => void (seed = own),
    mayUseWebAssembly: async () => !!(await globalThis.WebAssembly?.compile(EMPTY_MODULE).catch(() => false)),
    call: async (method, values) => Reflect.apply((await cards)[method], undefined, values),
  } satisfies DealerApi);
}
