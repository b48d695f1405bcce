// What the elements of an outside game are given.
import type { OutsideSnapshot } from '../../machines/outside/chart.ts';
import type { PlayerView } from '../../src/game/view.ts';

export type OutsideView = PlayerView<OutsideSnapshot>;
