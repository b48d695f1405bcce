// Inline, because a page may not start a worker from another origin's URL.
import type { Vault } from '../src/fair/vault.ts';
import FairnessWorker from './fairness.ts?worker&inline';
import { supervise, type Supervised } from './supervise.ts';

const PATIENCE = 2500;

export function startVault(): Supervised<Vault> {
  let opened: [table: string, seed: string] | undefined;
  const { api, close } = supervise<Vault>(() => new FairnessWorker({ name: 'dicelink-fairness' }), PATIENCE, (vault) => opened && vault.open(...opened));
  const open: Vault['open'] = async (table, stored) => {
    const identity = await api.open(table, stored);
    opened = [table, identity.seed];
    return identity;
  };
  return { api: new Proxy(api, { get: (vault, method: keyof Vault) => (method === 'open' ? open : vault[method]) }), close };
}
