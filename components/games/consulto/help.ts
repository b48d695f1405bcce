import { msg, str } from '@lit/localize';
import { html } from 'lit';
import type { GameHelp } from '../../kit/board.ts';
import { figures } from './figures.ts';
import { info } from './info.ts';
import type { ConsultoView } from './view.ts';

function jokerRules(variant: string): string {
  if (variant === 'consulto') return msg('A further Consulto earns nothing extra, and is no joker.');
  const joker = msg(
    'A further Consulto earns 100 extra if that box holds 50. Once the Consulto box and the matching upper box are filled, it also counts as a full house or a straight.',
  );
  return `${joker} ${variant === 'free-joker' ? msg('It may go in any open box.') : msg('It must go to the matching upper box if that is open, and else to a lower box if one is.')}`;
}

export const help: GameHelp<ConsultoView> = {
  rules: (variant) => html`
    <p data-testid="rule-set"><b>${msg(str`This table plays: ${info.variant!(variant)}`)}</b></p>
    <p>
      ${msg('On your turn, roll five dice. Up to twice, keep any of them and roll the rest. Then fill one open box. A box that the dice do not fit scores 0.')}
    </p>
    <p>${msg('Ones to Sixes count the dice with that face. Reach 63 in these six boxes for a bonus of 35.')}</p>
    <p>
      ${msg('Three of a kind, four of a kind and Chance count all five dice. A full house (three and two alike) scores 25, four in a row 30, five in a row 40, and five alike, a Consulto, 50.')}
    </p>
    <p>${msg('When every sheet is full, the highest total wins.')}</p>
    <p>${jokerRules(variant)}</p>
  `,

  keys: () => [
    ['1–5', msg('Keep or release a die')],
    ['R', msg('Roll')],
    ['U', msg('Undo')],
    ['← → ↑ ↓', msg('Move through the boxes')],
  ],

  figures,
};
