import type { ConsultoSnapshot } from '../../../machines/games/consulto.ts';
import type { PlayerView } from '../../../src/game/view.ts';
import type { ConsultoMove } from '../../../src/games/consulto/context.ts';
import type { Counsel } from '../../../src/games/consulto/winning.ts';

export interface ConsultoView extends PlayerView<ConsultoSnapshot, Counsel[]> {
  sent?: ConsultoMove;
}
