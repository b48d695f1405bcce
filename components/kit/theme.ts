import { css } from 'lit';

/** For an element that sits in someone's page: nothing is inherited from it but the `--dicelink-*` properties. */
export const theme = css`
  :host {
    all: initial;
    display: block;
    direction: ltr;
    color-scheme: light dark;
    --night: 0%;
    --accent: var(--dicelink-accent, #ffcd4d);
    --shade: #0000004d;
    font: 16px/1.35 var(--dicelink-font, ui-rounded, 'Segoe UI', system-ui, sans-serif);
    color: var(--ink);
    -webkit-text-size-adjust: 100%;
    -webkit-print-color-adjust: exact;
    print-color-adjust: exact;
    break-inside: avoid;
  }
  /* A mix stands in for light-dark(), which Safari before 17.5 and Chrome before 123 lack. */
  :host,
  .surface {
    --felt: var(--dicelink-felt, color-mix(in srgb, #17624a, #0f3b30 var(--night)));
    --paper: var(--dicelink-paper, var(--against-ink, color-mix(in srgb, #fdf8ea, #1f2927 var(--night))));
    --ink: var(--dicelink-ink, var(--against-paper, color-mix(in srgb, #26221b, #f1ecdf var(--night))));
    --soft: color-mix(in srgb, var(--ink), var(--paper) 26%);
    --line: color-mix(in srgb, var(--paper), var(--ink) 16%);
    --good: color-mix(in srgb, #00b069, var(--ink) 52%);
    --bad: color-mix(in srgb, #ff3c24, var(--ink) 55%);
    --tint: color-mix(in srgb, var(--paper), var(--accent) 18%);
  }
  /* A page that sets only one of the two gets the other in black or white. */
  @supports (color: lch(from red l c h)) {
    :host {
      --against-ink: lch(from var(--dicelink-ink) clamp(15, (50 - l) * 99, 98) 0 0);
      --against-paper: lch(from var(--dicelink-paper) clamp(15, (50 - l) * 99, 98) 0 0);
    }
  }
  @media (prefers-color-scheme: dark) {
    :host {
      --night: 100%;
    }
  }
  :host([theme*='light' i]) {
    --night: 0%;
    color-scheme: light;
  }
  :host([theme*='dark' i]) {
    --night: 100%;
    color-scheme: dark;
  }
  .wrong {
    display: inline-block;
    padding: 4px 10px;
    border: 1px solid var(--bad);
    border-radius: 8px;
    background: var(--paper);
    color: var(--bad);
    font-size: 14px;
    overflow-wrap: anywhere;
  }
`;

export const controls = css`
  * {
    box-sizing: border-box;
  }
  [hidden] {
    display: none !important;
  }
  h1,
  h2,
  h3,
  p,
  ul,
  ol,
  figure {
    margin: 0;
  }
  h2 {
    font-size: 20px;
  }
  h3 {
    font-size: 16px;
  }
  ul,
  ol {
    padding: 0;
    list-style: none;
  }
  a {
    color: inherit;
  }
  button,
  input,
  select,
  textarea {
    font: inherit;
    color: inherit;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    cursor: pointer;
    touch-action: manipulation;
    -webkit-tap-highlight-color: transparent;
  }
  [aria-disabled='true'] {
    cursor: default;
  }
  :focus-visible {
    outline: 3px solid var(--focus, #fff);
    outline-offset: 1px;
  }
  [tabindex='-1']:not(button):focus-visible {
    outline: none;
  }
  .felt {
    border-radius: var(--dicelink-radius, 16px);
    color: #fff;
    background: radial-gradient(120% 90% at 50% 35%, #ffffff14, #00000040) var(--felt);
  }
  .paper {
    --focus: var(--ink);
    padding: 14px;
    border-radius: 14px;
    background: var(--paper);
    color: var(--ink);
    box-shadow: 0 2px 10px #0005;
  }
  .stack {
    display: grid;
    gap: 10px;
    align-content: start;
    grid-template-columns: minmax(0, 1fr);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    align-items: center;
  }
  .grow {
    flex: 1;
    min-width: 0;
  }
  .clip {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .soft {
    color: var(--soft);
    font-size: 14px;
  }
  .bad {
    color: var(--bad);
  }
  .button,
  .primary {
    min-width: 44px;
    min-height: 44px;
    padding: 6px 14px;
    border-radius: 12px;
    font-weight: 600;
  }
  .button {
    box-shadow: inset 0 0 0 1.5px color-mix(in srgb, currentColor 40%, transparent);
  }
  .primary {
    min-height: 50px;
    background: var(--accent);
    color: #2b2105;
    font-size: 18px;
    font-weight: 800;
    box-shadow: 0 3px color-mix(in srgb, var(--accent) 65%, #000);
  }
  .primary:active:not([aria-disabled='true']) {
    translate: 0 2px;
  }
  .primary[aria-disabled='true'] {
    background: #8884;
    color: inherit;
    box-shadow: none;
    font-weight: 600;
  }
  .button[aria-disabled='true'],
  .icon[aria-disabled='true'] {
    opacity: 0.4;
  }
  .button[aria-pressed='true'] {
    background: var(--accent);
    color: #2b2105;
  }
  .icon {
    position: relative;
    display: inline-flex;
    flex: none;
    gap: 4px;
    align-items: center;
    justify-content: center;
    min-width: 44px;
    height: 44px;
    border-radius: 12px;
  }
  .icon svg {
    flex: none;
    width: 22px;
    height: 22px;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  @media (hover: hover) {
    .button:hover,
    .icon:hover {
      background-image: linear-gradient(#8883, #8883);
    }
  }
  label {
    display: grid;
    gap: 3px;
    font-size: 14px;
    font-weight: 600;
  }
  label.check {
    display: flex;
    gap: 10px;
    align-items: center;
    min-height: 44px;
    font-size: 16px;
    font-weight: 400;
  }
  .check input {
    flex: none;
    width: 22px;
    height: 22px;
    margin: 0;
    accent-color: var(--good);
  }
  input:not([type]),
  select,
  textarea {
    width: 100%;
    min-height: 44px;
    padding: 6px 10px;
    border: 1.5px solid var(--soft);
    border-radius: 10px;
    background: var(--paper);
    color: var(--ink);
    font-size: 16px;
    font-weight: 400;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 4px;
    border-bottom: 1px solid var(--line);
    text-align: end;
    font-weight: 400;
  }
  th:first-child {
    text-align: start;
  }
  thead th,
  tfoot th,
  tfoot td {
    font-weight: 700;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media (forced-colors: active) {
    .button,
    .primary,
    .paper {
      border: 2px solid;
    }
    [aria-pressed='true'],
    .turn {
      outline: 3px dashed;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;
