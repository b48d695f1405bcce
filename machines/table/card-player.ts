// Takes up a device's part in the cards, once the table has chosen a game that has some.
import { fromCallback, type EventObject } from 'xstate';
import { once } from '../../src/util/once.ts';
import type { Ports } from './ports.ts';
import type { Situation } from './situation.ts';

export const loadCards = once(() => import('./cards.ts'));

export const playCards = fromCallback<EventObject, Ports>(({ input: ports }) => {
  let isWanted = false;
  let look: ((situation: Situation) => void) | undefined;
  const follow = (situation: Situation): void => {
    look?.(situation);
    if (isWanted || !situation.state?.game.deck) return;
    isWanted = true;
    loadCards().then((cards) => ((look = cards.lookAtCards(ports)), ports.learn({ cards })), ports.crash);
  };
  follow(ports.situation());
  return ports.watch(follow);
});
