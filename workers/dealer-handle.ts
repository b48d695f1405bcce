// The dealer's worker: at first a small one, and where WebAssembly may run, soon one that is several times as fast.
import DealerWorker from './dealer.ts?worker&inline';
import type { DealerApi } from './expose-dealer.ts';
import { supervise, type Supervised } from './supervise.ts';

/** A shuffle without WebAssembly can take a slow phone seconds. */
const PATIENCE = 6000;

export function startDealer(seed: () => string | undefined): Supervised<DealerApi> {
  let Kind = DealerWorker;
  const dealer = supervise<DealerApi>(
    () => new Kind({ name: 'dicelink-dealer' }),
    PATIENCE,
    async (api) => seed() && api.useSeed(seed()!),
  );
  async function speedUp(): Promise<void> {
    if (!(await dealer.call((api) => api.mayUseWebAssembly()))) return;
    ({ default: Kind } = await import('./quick-dealer.ts?worker&inline'));
    dealer.restart();
  }
  // Without it, the small one goes on.
  speedUp().catch(() => {});
  return dealer;
}
