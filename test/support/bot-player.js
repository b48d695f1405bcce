import { bot as consulto } from '../../src/games/consulto/bot.ts';
import { bot as nokosu } from '../../src/games/nokosu/bot.ts';
import { turnOn } from '../../testing/turn.ts';
import { pileBot } from './pile-game.js';

export const think = (view, tools) => ({ consulto, nokosu, pile: pileBot })[view.game].move(view, tools);

/** A `hasty` one never rerolls. */
export function beginner(view, random, hasty) {
  const context = hasty && view.context.rollsLeft < 3 ? { ...view.context, rollsLeft: 0 } : view.context;
  return think({ ...view, context, level: 1 }, { random });
}

/** The request that a beginner would make on this view, if it is their turn. */
export async function beginnerMove(view, random, hasty = false) {
  const turn = turnOn(view);
  return turn && { type: 'move', seat: turn.seat, move: await beginner(turn, random, hasty) };
}

export const settingsFor = (game, more) => ({
  game,
  variant: game === 'consulto' ? 'consulto' : 'standard',
  rounds: 1,
  hints: false,
  timer: 0,
  ...more,
});
