import { proxy } from 'comlink';
import tables from 'virtual:coach-tables';
import type { BotsApi } from './bots.ts';
import BotsWorker from './bots.ts?worker&inline';
import { supervise, type Supervised } from './supervise.ts';

/** Long enough for a slow phone to solve a rule set when its table cannot be fetched. */
const PATIENCE = 30_000;

const loadTable = (name: string): Promise<ArrayBuffer | undefined> =>
  fetch(tables[name])
    .then((response) => (response.ok ? response.arrayBuffer() : undefined))
    .catch(() => undefined);

export const startBots = (): Supervised<BotsApi> =>
  supervise<BotsApi>(
    () => new BotsWorker({ name: 'dicelink-bots' }),
    PATIENCE,
    (bots) => bots.useTables(proxy(loadTable)),
  );
