import type { BotsApi } from './bots.ts';
import { lazily, type Supervised } from './supervise.ts';

export type Bots = Supervised<BotsApi>;

export const lazyBots = (): Bots => lazily(async () => (await import('./bots-handle.ts')).startBots());
