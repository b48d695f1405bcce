import { msg } from '@lit/localize';
import { html } from 'lit';
import type { GameHelp } from '../../kit/board.ts';
import { figures } from './figures.ts';
import type { NokosuView } from './view.ts';

export const help: GameHelp<NokosuView> = {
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

  keys: () => [
    ['← → ↑ ↓', msg('Move through the dice and cards')],
    ['U', msg('Undo')],
  ],

  figures,
};
