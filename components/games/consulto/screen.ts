import { msg, str } from '@lit/localize';
import { html } from 'lit';
import { momentOf } from '../../../src/games/consulto/moment.ts';
import { type GameScreen } from '../../kit/board.ts';
import { isolate } from '../../kit/language.ts';
import './board.ts';
import type { ConsultoView } from './view.ts';
import { tell } from './words.ts';

export const screen: GameScreen<ConsultoView> = {
  board: (view, ending) =>
    html`<dicelink-consulto-board exportparts="die, sheet" .view=${view}>${ending}</dicelink-consulto-board>`,

  status({ snapshot, names, mine }) {
    const { turn, rollsLeft } = snapshot.context;
    const name = isolate(names[turn]);
    if (snapshot.matches('opening')) return msg('Rolling for who starts…');
    if (!mine.includes(turn)) return msg(str`${name} is playing`);
    const task =
      rollsLeft === 3
        ? msg('Your turn: roll the dice')
        : rollsLeft
          ? msg('Tap dice to keep, or choose a box')
          : msg('Choose a box');
    return mine.length > 1 ? `${name} · ${task}` : task;
  },

  story: ({ context }, names, from) => context.story.slice(from).map((happening) => tell(happening, names)),
  storyLength: ({ context }) => context.story.length,
  pace: ({ context }) => (momentOf(context) ? 3.5 : context.rollsLeft === 3 ? 2.2 : 1.4),
};
