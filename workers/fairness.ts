// The fairness worker. A device's secrets are made and used here, and the costly checks run here.
import { expose } from 'comlink';
import { createVault } from '../src/fair/vault.ts';

expose(createVault());
