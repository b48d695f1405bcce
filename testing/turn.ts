import type { TableView } from '../machines/table/view.ts';
import type { BotView } from '../src/game/bot.ts';
import { choiceDue } from '../src/log/due.ts';
import { botView } from '../src/log/state.ts';

/** What a player goes by, if it is their turn on this view. */
export function turnOn({ state, me, hands, asked }: TableView): BotView | undefined {
  const wanted = choiceDue(state, me);
  if (!wanted || wanted.bot || asked.length) return undefined;
  const { seat } = wanted;
  if (state!.dealt && (!hands[seat] || hands[seat].includes(-1))) return undefined;
  return botView(state!, seat, hands[seat]);
}
