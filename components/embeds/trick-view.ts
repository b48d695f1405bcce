import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import type { Piece } from '../../src/games/nokosu/piece.ts';
import { trickWinner } from '../../src/games/nokosu/trick.ts';
import { pieceFace, pieceLabel } from '../games/nokosu/piece.ts';
import { emptyPlaces, trickView } from '../games/nokosu/trick.ts';
import { trickResult, whyItWins } from '../games/nokosu/words.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { isBlank, readCount, readFlag } from './attributes.ts';
import { nokosuFigureStyles, trumpRow } from './nokosu-figure.ts';
import { readPlays, readTrump } from './pieces.ts';
import { wrong } from './wrong.ts';

const [FEWEST, MOST] = [3, 5];

export class TrickView extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    trump: {},
    plays: {},
    players: {},
    quiz: {},
    picked: { state: true },
  };
  static override styles = [
    nokosuFigureStyles,
    css`
      .figure > p {
        min-height: 4lh;
      }
      button.piece {
        width: 100%;
        height: 100%;
      }
    `,
  ];
  declare trump?: string | null;
  declare plays?: string | null;
  declare players?: string | null;
  declare quiz?: string | null;
  /** The reader's answer to a quiz. */
  declare picked?: number;

  protected override willUpdate(changed: PropertyValues): void {
    if (['trump', 'plays', 'players', 'quiz'].some((name) => changed.has(name))) this.picked = undefined;
  }

  /** With no crowns, which would give half of the answer away. */
  #choices(plays: Piece[], players: number): TemplateResult {
    const choice = (piece: Piece, index: number): TemplateResult =>
      html`<li>
        <button class="piece" data-testid="guess" aria-label=${pieceLabel(piece)} @click=${() => (this.picked = index)}>
          ${pieceFace(piece)}</button
        >${index + 1}
      </li>`;
    return html`<ol class="plays" aria-label=${msg('Trick')}>
      ${plays.map(choice)}${emptyPlaces(plays.length, players)}
    </ol>`;
  }

  protected override render(): TemplateResult {
    const trump = readTrump(this.trump ?? '');
    const plays = readPlays(this.plays ?? '', MOST);
    if (!trump) return wrong('trump', 'blue 3');
    if (!plays?.length) return wrong('plays', 'red 4, red 7, blue 2 die');
    const players = isBlank(this.players) ? undefined : (readCount(this.players, MOST) ?? 0);
    if (players !== undefined && players < Math.max(FEWEST, plays.length)) return wrong('players', `${MOST}`);
    const { picked } = this;
    const places = players ?? plays.length;
    const isAsking = readFlag(this.quiz) && picked === undefined;
    const numbered = plays.map((piece, index) => ({ name: `${index + 1}`, piece }));
    const question = plays.length < places ? msg('Which piece leads so far?') : msg('Which piece wins?');
    const judged = picked === trickWinner(plays, trump) ? msg('Right.') : msg('Not that one.');
    const answer = html`<b>${picked === undefined ? nothing : judged} ${trickResult(plays, trump, places)}</b>
      ${whyItWins(plays, trump)}`;
    return html`<div class="figure felt stack" part="surface" tabindex="-1">
      ${trumpRow(trump)}${isAsking ? this.#choices(plays, places) : trickView(numbered, trump, places)}
      <p data-testid="why" role="status">${isAsking ? html`<b>${question}</b>` : answer}</p>
    </div>`;
  }
}

define('dicelink-trick-view', TrickView);
