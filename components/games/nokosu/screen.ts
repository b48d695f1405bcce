import { msg, str } from '@lit/localize';
import { html } from 'lit';
import type { NokosuContext, NokosuSnapshot } from '../../../machines/games/nokosu.ts';
import type { TableState } from '../../../src/log/state.ts';
import { suit } from '../../../src/games/nokosu/trick.ts';
import { isolate, type GameScreen } from '../../kit/board.ts';
import './board.ts';
import { suitName, tell } from './words.ts';

const game = (state: TableState): NokosuContext => (state.play as NokosuSnapshot).context;

export const screen: GameScreen = {
  board: (scene, ending) =>
    html`<dicelink-nokosu-board exportparts="die, card" .scene=${scene}>${ending}</dicelink-nokosu-board>`,

  status({ state, names, mine, summary }) {
    const snapshot = state.play as NokosuSnapshot;
    const { round, results, rounds } = snapshot.context;
    const name = isolate(names[round.turn]);
    if (summary) return msg(str`Round ${results.length} of ${rounds} is over`);
    if (snapshot.matches('score')) return msg('Checking the round…');
    const drafting = snapshot.matches('draft');
    if (!drafting && !snapshot.matches('trick')) return msg('Shuffling and dealing…');
    if (!mine.includes(round.turn)) return drafting ? msg(str`${name} is taking a die`) : msg(str`${name} is playing`);
    const task = drafting
      ? msg('Your turn: take a die')
      : round.trick.length
        ? msg(str`Your turn: ${suitName(suit(round.trick[0].piece, round.trump!))} was led`)
        : msg('Your turn: lead');
    return mine.length > 1 ? `${name} · ${task}` : task;
  },

  story: (state, names, from) =>
    game(state)
      .story.slice(from)
      .map((happening) => tell(happening, names)),
  storyLength: (state) => game(state).story.length,
  summaries: (state) => game(state).results.length,
  pace: (state) => (game(state).round.trump && !game(state).round.trick.length ? 2 : 1),

  rules: () => html`
    <p>${msg('Cards and dice count alike: each has a colour and a value. Cards are hidden; dice lie open.')}</p>
    <p>
      ${msg('First, everyone takes three dice from the centre, in turn. In place of one of them you may take a black die, and then send a coloured one back to the bag. The coloured die that remains is the trump die.')}
    </p>
    <p>
      ${msg('Every piece with the trump die’s colour or value is a trump. Trumps are a suit of their own. Highest is its colour and value together, then its value in any colour, then its colour by value. Each board sorts its dice in that order.')}
    </p>
    <p>
      ${msg('Follow the suit led if you can, with a card or a die; otherwise play anything. The highest trump wins, or else the highest of the suit led. Between equals, the later one wins. The winner leads next.')}
    </p>
    <p>
      ${msg('Your last die is never played: it is your bid. A black die is always your last, and bids 0. Each trick scores 1. Meet your bid exactly for 10 more for each player who missed theirs; a black die earns another 10.')}
    </p>
    <p>${msg('The highest total wins. A tie goes to the higher last die.')}</p>
    <p class="soft">
      ${msg('Nokosu Dice was designed by Yusuke Matsumoto and is published by Engames. This is an unofficial implementation.')}
    </p>
  `,

  keys: () => [['← → ↑ ↓', msg('Move through the dice and cards')]],

  snippet(state) {
    const { trump, trick, tricks } = game(state).round;
    const plays = trick.length ? trick : tricks.at(-1)?.plays;
    const text = plays
      ?.map(({ piece }) => `${piece.colour} ${piece.value}${piece.kind === 'die' ? ' die' : ''}`)
      .join(', ');
    return text && `<dicelink-trick trump="${trump!.colour} ${trump!.value}" plays="${text}"></dicelink-trick>`;
  },
};
