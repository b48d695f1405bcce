// The fairness worker. A device's secrets are made and used here, and the costly checks run here.
import { expose } from 'comlink';
import { createKeyring } from '../src/fair/keyring.ts';
import { ed25519Scheme } from '../src/fair/signature.ts';

expose(createKeyring(ed25519Scheme));
