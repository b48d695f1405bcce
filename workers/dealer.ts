// The second fairness worker, which only a game with cards needs: shuffling, dealing and checking a deck.
import { expose } from 'comlink';
import { createDealer } from '../src/fair/dealer.ts';
import { ristretto } from '../src/fair/group.ts';

let seed: string;

const api = { ...createDealer(ristretto, () => seed), useSeed: async (own: string) => void (seed = own) };
export type DealerApi = typeof api;

expose(api);
