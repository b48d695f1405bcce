// A card: its value and its colour's shape in the corner that shows in a fan, over that colour's landscape.
import { css, html, type TemplateResult } from 'lit';
import { SHAPES } from './die.ts';

/** Each is a far and a near skyline. */
const LANDSCAPES: Record<string, [string, string]> = {
  red: ['M0 44h19a11 11 0 1 1 20 0h5', 'M0 40q14-6 25 2t19 1'],
  blue: ['M0 40h20V38h9V17l12 18H30v3h14', 'M0 40q5.5 4 11-1q5.5 5 11 0q5.5 5 11 0q5.5 5 11 1'],
  yellow: ['M0 44h15l17-24l12 17', 'M0 41q12-7 24 0t20-2'],
  green: ['M0 44h21l6-11h-3l5-8h-2l6-11l6 11h-2l5 8h-3l5 11', 'M0 38q20 0 44 6'],
  purple: ['M0 44h23V28h4v-6l5-9l5 9v6h4v16h3', 'M0 42l9-5l12 5l10-3l13 4'],
};

export const cardFace = ({ colour, value }: { colour: string; value: number | string }): TemplateResult =>
  html`<svg part="card" class="card ${colour}" viewBox="0 0 44 60" aria-hidden="true">
    <path class="far" d="${LANDSCAPES[colour][0]}V60H0z" />
    <path class="near" d="${LANDSCAPES[colour][1]}V60H0z" />
    <path class="mark" d=${SHAPES[colour]} transform="translate(12.5 50.5) scale(.58)" />
    <text x=${`${value}`.length > 1 ? 19 : 12.5} y="28">${value}</text>
  </svg>`;

export const cardStyles = css`
  .card {
    display: block;
    width: var(--card, 44px);
    overflow: hidden;
    border-radius: 13% / 9.5%;
    background: #fffdf4;
    box-shadow: -1px 1px 2px 1px #0006;
    forced-color-adjust: none;
  }
  .card text {
    fill: var(--text, var(--hue));
    font-size: 27px;
    font-weight: 800;
    text-anchor: middle;
  }
  .far,
  .near {
    fill: var(--hue);
  }
  .far {
    opacity: 0.4;
  }
  .mark {
    fill: var(--pip, #fff);
  }
`;
