// A game's picture on the home page: some of its pieces, on a corner of the table.
import { LitElement, css, html, type PropertyDeclarations } from 'lit';
import { dieStyles } from '../kit/die.ts';
import { define } from '../kit/element.ts';
import { GAME_FLAIR, flairOf } from './games.ts';

class Poster extends LitElement {
  static override properties: PropertyDeclarations = { game: {} };
  static override styles = [
    dieStyles,
    Object.values(GAME_FLAIR).flatMap(({ posterStyles = [] }) => posterStyles),
    css`
      :host {
        container-type: size;
        --die: min(44cqh, 14cqw);
        --card: min(58cqh, 18cqw);
      }
      div {
        display: flex;
        gap: 2.5cqw;
        align-items: center;
        justify-content: center;
        height: 100%;
      }
      span {
        filter: drop-shadow(0 3px 3px #0007);
        transform: translateY(12%) rotate(-16deg);
      }
      span:nth-child(2) {
        transform: translateY(-2%) rotate(-9deg);
      }
      span:nth-child(3) {
        transform: translateY(-7%) rotate(2deg);
      }
      span:nth-child(4) {
        transform: rotate(11deg);
      }
      span:nth-child(5) {
        transform: translateY(16%) rotate(22deg);
      }
    `,
  ];
  declare game: string;

  protected override render(): unknown {
    return html`<div>
      ${flairOf(this.game)
        ?.poster()
        .map((piece) => html`<span>${piece}</span>`)}
    </div>`;
  }
}

define('dicelink-poster', Poster);
