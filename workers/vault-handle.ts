// The workers are inline, because a page may not start one from another origin's URL.
import type { Cards } from '../src/fair/cards.ts';
import type { Keyring } from '../src/fair/keyring.ts';
import type { Vault } from '../src/fair/vault.ts';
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
    const { startDealer } = await import('./dealer-handle.ts');
    if (closed) throw new Error('The worker has been closed');
    return startDealer(() => opened?.seed);
  });
  const dealt = <Method extends keyof Cards>(method: Method): Cards[Method] =>
    ((...values: unknown[]) => dealer.call((api) => api.call(method, values))) as Cards[Method];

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
    makeStep: dealt('makeStep'),
    proveCards: dealt('proveCards'),
    peek: dealt('peek'),
    checkParts: dealt('checkParts'),
    checkStep: dealt('checkStep'),
    turnUp: dealt('turnUp'),
    arePoints: dealt('arePoints'),
    audit: dealt('audit'),
    peekOld: dealt('peekOld'),
    oldKey: dealt('oldKey'),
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
