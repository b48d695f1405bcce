// A die with pips. A coloured die's pips take its colour's shape, so that colour is never the only sign.
import { css, html, type TemplateResult } from 'lit';

/** Relative paths, each drawn around the current point. */
export const SHAPES: Record<string, string> = {
  plain: 'm-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0',
  red: 'm0 11c-17-12-8-26 0-17c8-9 17 5 0 17',
  blue: 'm0-12c4 6 9 10 9 15a9 8.5 0 0 1-18 0c0-5 5-9 9-15',
  yellow: 'm0-12l3.6 7.4 8.2 1.1-6 5.8 1.5 8.2-7.3-3.9-7.3 3.9 1.5-8.2-6-5.8 8.2-1.1z',
  green: 'm0-11l11 20h-22z',
  purple: 'm0-12l11 12-11 12-11-12z',
};

/** Cells of a 3 × 3 grid, by face. */
const PIPS = ['', '4', '26', '246', '0268', '02468', '023568', '0234568'];

const ZERO = 'M30 48a20 27 0 0 0 40 0a20 27 0 0 0-40 0m9 0a11 18 0 0 1 22 0a11 18 0 0 1-22 0';

/** The rim and the shadow are shapes, since box shadows take several times as long to paint. */
export function dieFace(value: number, colour = 'plain', motion = ''): TemplateResult {
  const pips = [...(PIPS[value] ?? '')]
    .map(Number)
    .map((cell) => `M${26 + (cell % 3) * 24} ${24 + Math.floor(cell / 3) * 24}${SHAPES[colour]}`);
  return html`<svg part="die" class="die ${colour} ${motion}" viewBox="0 0 100 100" aria-hidden="true">
    <rect width="100" height="100" rx="21" fill="none" stroke="#0005" stroke-width="3" />
    <path d="M0 74a21 21 0 0 0 21 21h58a21 21 0 0 0 21-21v10a21 21 0 0 1-21 21H21A21 21 0 0 1 0 84" fill="#0003" />
    <path class="pips" d=${colour === 'black' ? ZERO : pips.join('')} />
  </svg>`;
}

/** The keyframes use `transform`: Chromium animates an SVG element's `rotate`, `scale` or `translate` on the main thread. */
export const dieStyles = css`
  .die {
    display: block;
    flex: none;
    width: var(--die, 44px);
    height: auto;
    aspect-ratio: 1;
    border-radius: 21%;
    background: linear-gradient(150deg, #fff4, #fff0 45%, #0002) var(--hue, #fffdf4);
    fill: var(--pip, #fff);
    overflow: visible;
    forced-color-adjust: none;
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
  .tumbling .pips {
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
    from {
      transform: translate(var(--throw, 0)) rotate(0);
    }
    50% {
      transform: translate(var(--throw, 0), -10%) rotate(calc(var(--spin, 1) * 180deg)) scale(0.85);
    }
    to {
      transform: translate(var(--throw, 0)) rotate(calc(var(--spin, 1) * 360deg));
    }
  }
  @keyframes land {
    from {
      transform: translate(var(--throw, 0), -35%) rotate(calc(var(--spin, 1) * -400deg)) scale(0.7);
    }
    65% {
      transform: translate(0, 4%) rotate(0) scale(1.06);
    }
  }
  @media (prefers-reduced-motion: reduce) {
    .die {
      animation: none;
    }
  }
`;
