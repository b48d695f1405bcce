import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { Piece } from '../../src/games/nokosu/piece.ts';
import { legalPlays, playable, sortPieces, suit } from '../../src/games/nokosu/trick.ts';
import { trickView } from '../games/nokosu/trick.ts';
import { pieceNames, suitName } from '../games/nokosu/words.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { isBlank } from './attributes.ts';
import { handView, nokosuFigureStyles, trumpRow } from './nokosu-figure.ts';
import { readHand, readPlays, readTrump } from './pieces.ts';
import { wrong } from './wrong.ts';

function rule(hand: Piece[], plays: Piece[], trump: Piece, legal: Piece[]): string {
  const led = plays.length ? suit(plays[0], trump) : undefined;
  const choice = !led
    ? msg('This hand leads, with any piece.')
    : legal.some((piece) => suit(piece, trump) === led)
      ? msg(str`You must follow ${suitName(led)}.`)
      : msg(str`This hand cannot follow ${suitName(led)}, so it may play any piece.`);
  return playable(hand).length < hand.length
    ? `${choice} ${msg('Your last die is your bid, and is never played.')}`
    : choice;
}

export class HandView extends DicelinkElement {
  static override properties: PropertyDeclarations = { pieces: {}, trump: {}, plays: {} };
  static override styles = [
    nokosuFigureStyles,
    css`
      .figure {
        align-content: space-around;
      }
    `,
  ];
  declare pieces?: string | null;
  declare trump?: string | null;
  declare plays?: string | null;

  protected override render(): TemplateResult {
    const hand = readHand(this.pieces ?? '');
    const trump = readTrump(this.trump ?? '');
    const plays = readPlays(this.plays ?? '', 4);
    if (!hand?.length) return wrong('pieces', 'red 4, blue 0, green 2 die');
    if (!plays) return wrong('plays', 'red 4, red 7, blue 2 die');
    if (!trump && (plays.length || !isBlank(this.trump))) return wrong('trump', 'blue 3');
    const legal = trump && typeof this.plays === 'string' ? legalPlays(hand, plays, trump) : undefined;
    const numbered = plays.map((piece, index) => ({ name: `${index + 1}`, piece }));
    const why = (): TemplateResult =>
      html`<p data-testid="why">
        ${rule(hand, plays, trump!, legal!)}
        <span class="unseen" data-testid="legal"
          >${msg(str`May be played: ${pieceNames(sortPieces(legal!, trump))}.`)}</span
        >
      </p>`;
    return html`<div class="figure felt stack" part="surface">
      ${trump ? trumpRow(trump) : nothing}${plays.length ? trickView(numbered, trump!, plays.length + 1) : nothing}
      ${handView(hand, { trump, legal })}${legal ? why() : nothing}
    </div>`;
  }
}

define('dicelink-hand-view', HandView);
