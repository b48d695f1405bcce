import type { ConsultoSnapshot } from '../../../machines/games/consulto.ts';
import type { PlayerView } from '../../../src/game/view.ts';
import type { Advice } from '../../../src/games/consulto/advice.ts';
import type { ConsultoMove } from '../../../src/games/consulto/context.ts';
import type { Review } from '../../../src/games/consulto/review.ts';

export interface ConsultoView extends PlayerView<ConsultoSnapshot, Advice, Review> {
  sent?: ConsultoMove;
}
