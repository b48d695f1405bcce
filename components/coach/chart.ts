// A line chart for reviews and the trend.
import { css, html, svg, type TemplateResult } from 'lit';

export interface Chart {
  label: string;
  /** By class. */
  lines: Record<string, number[]>;
  top: number;
  bottom: number;
  format(value: number): string;
  /** Indexes on the first line that get a dot. */
  dots?: number[];
  /** Under the axis, each at its index. */
  ticks?: [index: number, text: string][];
}

export function chartView({ label, lines, top, bottom, format, dots = [], ticks = [] }: Chart): TemplateResult {
  const [first] = Object.values(lines);
  const x = (index: number): number => 42 + (250 * index) / Math.max(1, first.length - 1);
  const y = (value: number): number => 8 + ((top - value) / (top - bottom)) * 100;
  return html`<svg
    class="chart"
    data-testid="chart"
    viewBox="0 0 300 ${ticks.length ? 128 : 116}"
    role="img"
    aria-label=${label}
  >
    <path class="axis" d="M42 ${y(0)}H298" />
    ${[top, bottom].map((value) => svg`<text x="36" y=${y(value) + 4} text-anchor="end">${format(value)}</text>`)}
    ${ticks.map(([index, text]) => svg`<path class="axis" d="M${x(index)} 108v14"></path><text x=${x(index) + 3} y="123">${text}</text>`)}
    ${Object.entries(lines).map(([name, values]) => svg`<polyline class=${name} points=${values.map((value, index) => `${x(index)},${y(value)}`).join(' ')} />`)}
    ${dots.map((index) => svg`<circle cx=${x(index)} cy=${y(first[index])} r="4" />`)}
  </svg>`;
}

export const chartStyles = css`
  .chart {
    width: min(100%, 480px);
    margin-inline: auto;
    fill: none;
    stroke-width: 3;
    stroke-linejoin: round;
  }
  .chart text {
    fill: var(--soft);
    font-size: 11px;
  }
  .chart circle {
    fill: var(--bad);
  }
  .axis {
    stroke: var(--soft);
    stroke-width: 1;
  }
  .gain {
    stroke: var(--good);
    color: var(--good);
  }
  .loss {
    stroke: var(--bad);
    color: var(--bad);
    stroke-dasharray: 6 4;
  }
`;
