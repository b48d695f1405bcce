// The workers are inline, because a page may not start one from another origin's URL.
import type { Keyring } from '../src/fair/keyring.ts';
import type { Vault } from '../src/fair/vault.ts';
import type { DealerApi } from './dealer.ts';
import KeyringWorker from './keyring.ts?worker&inline';
import { lazily, supervise } from './supervise.ts';

const PATIENCE = 2500;

export interface VaultHandle {
  vault: Vault;
  /** Starts the dealer's worker ahead of the first deal. */
  prepareDealer(): void;
  close(): void;
}

export function startVault(): VaultHandle {
  let opened: { table: string; seed: string } | undefined;
  let closed = false;
  const keyring = supervise<Keyring>(
    () => new KeyringWorker({ name: 'dicelink-keyring' }),
    PATIENCE,
    (api) => opened && api.open(opened.table, opened.seed),
  );
  const dealer = lazily(async () => {
    const { default: DealerWorker } = await import('./dealer.ts?worker&inline');
    if (closed) throw new Error('The worker has been closed');
    return supervise<DealerApi>(
      () => new DealerWorker({ name: 'dicelink-dealer' }),
      PATIENCE,
      (api) => opened && api.useSeed(opened.seed),
    );
  });

  const vault: Vault = {
    async open(table, stored) {
      const identity = await keyring.call((api) => api.open(table, stored));
      opened = { table, seed: identity.seed };
      return identity;
    },
    sign: (...values) => keyring.call((api) => api.sign(...values)),
    prove: (...values) => keyring.call((api) => api.prove(...values)),
    firstForged: (...values) => keyring.call((api) => api.firstForged(...values)),
    commitChain: () => keyring.call((api) => api.commitChain()),
    link: (...values) => keyring.call((api) => api.link(...values)),
    lockDeck: (...values) => dealer.call((api) => api.lockDeck(...values)),
    shuffle: (...values) => dealer.call((api) => api.shuffle(...values)),
    unseal: (...values) => dealer.call((api) => api.unseal(...values)),
    peek: (...values) => dealer.call((api) => api.peek(...values)),
    deckKey: (...values) => dealer.call((api) => api.deckKey(...values)),
    arePoints: (...values) => dealer.call((api) => api.arePoints(...values)),
    audit: (...values) => dealer.call(async (api) => api.audit(...values)),
  };
  return {
    vault,
    prepareDealer: () => void dealer.call(async () => {}).catch(() => {}),
    close() {
      closed = true;
      keyring.close();
      dealer.close();
    },
  };
}
