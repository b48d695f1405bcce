// The dealer's worker: at first a small one, and where WebAssembly may run, soon one that is several times as fast.
import DealerWorker from './dealer.ts?worker&inline';
import type { DealerApi } from './expose-dealer.ts';
import { supervise, type Supervised } from './supervise.ts';

/** A shuffle without WebAssembly can take a slow phone seconds. */
const PATIENCE = 6000;

const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/** A Content-Security-Policy without 'wasm-unsafe-eval' fails the first step, which saves the download. */
async function loadQuickWorker(): Promise<typeof DealerWorker> {
  await WebAssembly.compile(EMPTY_MODULE);
  return (await import('./quick-dealer.ts?worker&inline')).default;
}

export function startDealer(seed: () => string | undefined): Supervised<DealerApi> {
  let Kind = DealerWorker;
  const dealer = supervise<DealerApi>(
    () => new Kind({ name: 'dicelink-dealer' }),
    PATIENCE,
    async (api) => seed() && api.useSeed(seed()!),
  );
  loadQuickWorker().then(
    (Quick) => ((Kind = Quick), dealer.restart()),
    () => {},
  );
  return dealer;
}
