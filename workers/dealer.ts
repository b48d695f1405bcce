// The second fairness worker, which only a game with cards needs: shuffling, dealing and checking a deck.
import { nobleGroup } from '../src/fair/noble-group.ts';
import { exposeDealer } from './expose-dealer.ts';

exposeDealer(Promise.resolve(nobleGroup));
