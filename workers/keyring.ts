// The first of the two fairness workers: a device's signing key and dice chains are made and used here.
import { expose } from 'comlink';
import { createKeyring } from '../src/fair/keyring.ts';
import { ed25519Scheme } from '../src/fair/signature.ts';

expose(createKeyring(ed25519Scheme));
