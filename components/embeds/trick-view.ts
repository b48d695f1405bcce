import { msg, str } from '@lit/localize';
import { html, type PropertyDeclarations, type TemplateResult } from 'lit';
import { trickWinner } from '../../src/games/nokosu/trick.ts';
import { pieceStyles } from '../games/nokosu/piece.ts';
import { holderView, trickStyles, trickView } from '../games/nokosu/trick.ts';
import { pieceName, trumpsText, whyItWins } from '../games/nokosu/words.ts';
import { dieStyles } from '../kit/die.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls, theme } from '../kit/theme.ts';
import { figureStyles } from './figure.ts';
import { readPieces, readTrump } from './pieces.ts';
import { wrong } from './wrong.ts';

export class TrickView extends DicelinkElement {
  static override properties: PropertyDeclarations = { trump: {}, plays: {} };
  static override styles = [theme, controls, dieStyles, pieceStyles, trickStyles, figureStyles];
  declare trump?: string | null;
  declare plays?: string | null;

  protected override render(): TemplateResult {
    const trump = readTrump(this.trump ?? '');
    const plays = readPieces(this.plays ?? '');
    if (!trump) return wrong('trump', 'blue 3');
    if (!plays?.length || plays.length > 5) return wrong('plays', 'red 4, red 7, blue 2 die');
    return html`<div class="figure felt stack" part="surface">
      <div class="row">${holderView(trump)}<span class="grow">${trumpsText(trump)}</span></div>
      ${trickView(
        plays.map((piece, index) => ({ name: `${index + 1}`, piece })),
        trump,
      )}
      <p data-testid="why">
        <b>${msg(str`Winner: ${pieceName(plays[trickWinner(plays, trump)])}.`)}</b> ${whyItWins(plays, trump)}
      </p>
    </div>`;
  }
}

define('dicelink-trick-view', TrickView);
