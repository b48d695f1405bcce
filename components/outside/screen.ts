import { msg, str } from '@lit/localize';
import { html } from 'lit';
import type { GameScreen } from '../kit/board.ts';
import { isolate } from '../kit/language.ts';
import './board.ts';
import type { OutsideView } from './view.ts';
import { sentenceOf, wordsOf } from './words.ts';

export const screen: GameScreen<OutsideView> = {
  board: (view, ending) =>
    html`<dicelink-outside-board exportparts="die, card, error" .view=${view}>${ending}</dicelink-outside-board>`,

  status({ snapshot, names, mine, showing }) {
    const { fault, need, wanted, roundsScored } = snapshot.context.course;
    if (fault) return msg('Stopped');
    if (showing === 'summary') return msg(str`Round ${roundsScored} is over`);
    if (wanted.kind === 'dice' || wanted.kind === 'secret-dice') return msg('Rolling…');
    if (wanted.kind === 'deal' || wanted.kind === 'turn-up') return msg('Shuffling and dealing…');
    if (wanted.kind === 'draw') return msg('Drawing…');
    if (need.kind !== 'move') return msg('Checking the round…');
    const name = isolate(names[need.seat]);
    if (!mine.includes(need.seat) || need.automatic) return msg(str`${name} is playing`);
    return mine.length > 1 ? `${name} · ${msg('Your turn')}` : msg('Your turn');
  },

  phase({ snapshot, showing }) {
    const { value, context } = snapshot;
    if (value !== 'playing') return undefined;
    const own = context.course.game!.value;
    const phase = showing === 'summary' ? 'score' : typeof own === 'string' ? own : Object.keys(own)[0];
    // The last deck is still to be put away.
    return phase === 'over' ? 'score' : phase;
  },

  story({ context: { course } }, names, from) {
    const words = wordsOf(course.definition, names);
    return course.story.slice(from).map((happening) => sentenceOf(course.definition, happening, words));
  },
  storyLength: ({ context }) => context.course.story.length,
  pace: ({ context }) => (context.course.story.at(-1)?.seat === undefined ? 1.8 : 1.2),
};
