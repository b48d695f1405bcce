// A die with pips. A coloured die's pips take its colour's shape, so that colour is never the only sign.
import { css, html, svg, type TemplateResult } from 'lit';

export const SHAPES: Record<string, string> = {
  plain: 'M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0',
  red: 'M0 11C-17-1-8-15 0-6C8-15 17-1 0 11',
  blue: 'M0-12C4-6 9-2 9 3A9 8.5 0 0 1-9 3C-9-2-4-6 0-12',
  yellow: 'M0-12l3.6 7.4 8.2 1.1-6 5.8 1.5 8.2L0 6.6l-7.3 3.9 1.5-8.2-6-5.8 8.2-1.1z',
  green: 'M0-11L11 9H-11z',
  purple: 'M0-12L11 0 0 12-11 0z',
};

/** Cells of a 3 × 3 grid, by face. */
const PIPS = ['', '4', '26', '246', '0268', '02468', '023568', '0234568'];

export function dieFace(value: number, colour = 'plain', motion = ''): TemplateResult {
  const pips = [...(PIPS[value] ?? '')]
    .map(Number)
    .map(
      (cell) =>
        svg`<path d=${SHAPES[colour]} transform="translate(${26 + (cell % 3) * 24} ${25 + Math.floor(cell / 3) * 24})"/>`,
    );
  const zero =
    colour === 'black'
      ? svg`<ellipse cx="50" cy="49" rx="16" ry="23" fill="none" stroke="currentColor" stroke-width="9"/>`
      : '';
  return html`<svg part="die" class="die ${colour} ${motion}" viewBox="0 0 100 100" aria-hidden="true">
    ${pips}${zero}
  </svg>`;
}

export const dieStyles = css`
  .die {
    display: block;
    flex: none;
    width: var(--die, 44px);
    height: auto;
    aspect-ratio: 1;
    border-radius: 21%;
    background: linear-gradient(150deg, #fff4, #fff0 45%, #0002) var(--hue, #fffdf4);
    color: var(--pip, #fff);
    fill: currentColor;
    box-shadow:
      inset 0 -2px 1px #0003,
      inset 0 1px 1px #fff7,
      0 0 0 1px #0003,
      0 2px 4px #0005;
  }
  .plain {
    --pip: #241f19;
  }
  .red {
    --hue: #cb2f2b;
  }
  .blue {
    --hue: #1e63d0;
  }
  .yellow {
    --hue: #f5c02c;
    --pip: #3a2a00;
    --text: #805d00;
  }
  .green {
    --hue: #1d8434;
  }
  .purple {
    --hue: #8240bf;
  }
  .black {
    --hue: #17171b;
  }
  .tumbling {
    animation: tumble 0.35s linear infinite;
  }
  .tumbling path {
    opacity: 0.25;
  }
  .landing {
    animation: land 0.45s cubic-bezier(0.2, 0.8, 0.3, 1);
  }
  :nth-child(even) > .landing,
  :nth-child(even) > .tumbling {
    --spin: -1;
    animation-duration: 0.55s;
  }
  @keyframes tumble {
    50% {
      scale: 0.85;
      translate: 0 -10%;
    }
    to {
      rotate: calc(var(--spin, 1) * 360deg);
    }
  }
  @keyframes land {
    from {
      rotate: calc(var(--spin, 1) * -400deg);
      scale: 0.7;
      translate: 0 -35%;
    }
    65% {
      scale: 1.06;
      translate: 0 4%;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    .die {
      animation: none;
    }
  }
`;
