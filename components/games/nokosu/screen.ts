import { msg, str } from '@lit/localize';
import { html } from 'lit';
import { suit } from '../../../src/games/nokosu/trick.ts';
import { type GameScreen } from '../../kit/board.ts';
import { isolate } from '../../kit/language.ts';
import './board.ts';
import { isPlaying, showsPlacing, type NokosuView } from './view.ts';
import { suitName, tell } from './words.ts';

export const screen: GameScreen<NokosuView> = {
  board: (view, ending) =>
    html`<dicelink-nokosu-board exportparts="die, card" .view=${view}>${ending}</dicelink-nokosu-board>`,

  status(view) {
    const { snapshot, names, mine, showing } = view;
    const { round, results, rounds } = snapshot.context;
    const name = isolate(names[round.turn]);
    if (showing === 'summary') return msg(str`Round ${results.length} of ${rounds} is over`);
    if (snapshot.matches('score')) return msg('Checking the round…');
    const drafting = snapshot.matches('draft');
    if (!isPlaying(view)) return msg('Shuffling and dealing…');
    if (showsPlacing(view) && !mine.includes(round.turn)) return msg('The dice are placed on the boards');
    if (!mine.includes(round.turn)) return drafting ? msg(str`${name} is taking a die`) : msg(str`${name} is playing`);
    const task = drafting
      ? msg('Your turn: take a die')
      : round.trick.length
        ? msg(str`Your turn: ${suitName(suit(round.trick[0].piece, round.trump!))} was led`)
        : msg('Your turn: lead');
    return mine.length > 1 ? `${name} · ${task}` : task;
  },

  story: ({ context }, names, from) => context.story.slice(from).map((happening) => tell(happening, names)),
  storyLength: ({ context }) => context.story.length,
  pace: ({ context: { round } }) => (!round.trump || round.trick.length ? 1 : round.tricks.length ? 2.4 : 4),
  phase(view) {
    if (view.showing === 'summary') return 'score';
    return view.snapshot.matches('place') && !showsPlacing(view) ? 'trick' : undefined;
  },
};
