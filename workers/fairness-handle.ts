// Inline, because a page may not start a worker from another origin's URL.
import type { Vault } from '../src/fair/vault.ts';
import FairnessWorker from './fairness.ts?worker&inline';
import { supervise, type Supervised } from './supervise.ts';

const PATIENCE = 2500;
const DECK_METHODS = ['lockDeck', 'shuffle', 'unseal', 'peek', 'deckKey', 'arePoints', 'audit'];

export interface VaultHandle extends Omit<Supervised<Vault>, 'restart'> {
  /** Fetches the deck's code ahead of the first deal. */
  loadDeck(): Promise<void>;
}

export function startVault(): VaultHandle {
  let opened: [table: string, seed: string] | undefined;
  let Current = FairnessWorker;
  let deck: Promise<void> | undefined;
  const { api, close, restart } = supervise<Vault>(
    () => new Current({ name: 'dicelink-fairness' }),
    PATIENCE,
    (vault) => opened && vault.open(...opened),
  );

  const open: Vault['open'] = async (table, stored) => {
    const identity = await api.open(table, stored);
    opened = [table, identity.seed];
    return identity;
  };
  const loadDeck = (): Promise<void> =>
    (deck ??= import('./fairness-with-deck.ts?worker&inline').then((module) => {
      Current = module.default;
      restart();
    }));
  const afterDeck =
    (call: (...values: never[]) => unknown) =>
    (...values: never[]): unknown =>
      loadDeck().then(() => call(...values));
  const get = (vault: Vault, method: keyof Vault): unknown =>
    method === 'open' ? open : DECK_METHODS.includes(method) ? afterDeck(vault[method]) : vault[method];
  return { api: new Proxy(api, { get }), close, loadDeck };
}
