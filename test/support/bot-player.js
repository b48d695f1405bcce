import { bot as consulto } from '../../src/games/consulto/bot.ts';
import { bot as nokosu } from '../../src/games/nokosu/bot.ts';
import { choiceDue } from '../../src/log/due.ts';
import { botView } from '../../src/log/state.ts';
import { pileBot } from './pile-game.js';

export const think = (view, tools) => ({ consulto, nokosu, pile: pileBot })[view.game].move(view, tools);

/** The request that a beginner would make on this view, if it is their turn. A `hasty` one never rerolls. */
export async function beginnerMove({ state, me, hands, asked }, random, hasty = false) {
  const wanted = choiceDue(state, me);
  if (!wanted || wanted.bot || asked.length) return undefined;
  const { seat } = wanted;
  if (state.dealt && (!hands[seat] || hands[seat].includes(-1))) return undefined;
  const view = { ...botView(state, seat, hands[seat]), level: 1 };
  if (hasty && view.context.rollsLeft < 3) view.context = { ...view.context, rollsLeft: 0 };
  return { type: 'move', seat, move: await think(view, { random }) };
}

export const settingsFor = (game, more) => ({
  game,
  variant: game === 'consulto' ? 'consulto' : 'standard',
  rounds: 1,
  hints: false,
  timer: 0,
  ...more,
});
