import type { Bot } from '../../game/bot.ts';
import type { NokosuContext, NokosuMove } from './context.ts';
import { decide } from './strategies.ts';

export const bot: Bot<NokosuContext> = {
  async move({ context, cards, level }, { random, now }): Promise<NokosuMove> {
    const decision = decide(context.round, cards!, level, random, now);
    return 'die' in decision ? { type: 'PICK', ...decision } : { type: 'PLAY', ...decision };
  },
};
