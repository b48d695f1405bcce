// The fairness worker with the sealed deck. It replaces the plain one at a table that deals cards.
import { expose } from 'comlink';
import { createVault } from '../src/fair/vault.ts';

expose(createVault());
