import { think } from '../../machines/bots.ts';
import { controller, isBot, need } from '../../src/log/state.ts';

/** The request that a beginner would make on this view, if it is their turn. */
export async function beginnerMove({ state, me, hands, asked }, random) {
  const wanted = state && need(state);
  if (wanted?.kind !== 'move' || wanted.automatic || asked.length) return undefined;
  const { seat } = wanted;
  if (
    controller(state, seat) !== me ||
    isBot(state, seat) ||
    (state.deal && (!hands[seat] || hands[seat].includes(-1)))
  )
    return undefined;
  const move = await think(
    { game: state.game.id, context: state.play.context, seat, cards: hands[seat], level: 1 },
    { random },
  );
  return { type: 'move', seat, move };
}

export const settingsFor = (game, more) => ({
  game,
  variant: game === 'consulto' ? 'consulto' : 'standard',
  rounds: 1,
  hints: false,
  timer: 0,
  ...more,
});
