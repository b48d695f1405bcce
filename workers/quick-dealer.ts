// The dealer's worker with libsodium. It is large, so it takes over from the other once it has loaded.
import sodium from 'libsodium-wrappers-sumo';
import { nobleGroup } from '../src/fair/noble-group.ts';
import { sodiumGroup } from '../src/fair/sodium-group.ts';
import { exposeDealer } from './expose-dealer.ts';

exposeDealer(sodiumGroup(sodium).catch(() => nobleGroup));
