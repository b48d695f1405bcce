// The five dice, and which of them are kept.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { range } from '../../../src/util/lists.ts';
import { dieFace } from '../../kit/die.ts';

export interface TrayOptions {
  /** Absent before the first roll of a turn. */
  dice?: readonly number[];
  kept: readonly number[];
  toggle?(position: number): void;
  tumbling?: boolean;
  /** The last roll: its number, and the dice that sat it out. */
  roll?: { number: number; keep: readonly number[] };
}

export const toggled = (kept: readonly number[], position: number): number[] =>
  kept.includes(position) ? kept.filter((other) => other !== position) : [...kept, position].sort((a, b) => a - b);

/** From 0 to 1, and the same on every screen: how far a die has rolled, and how it has turned. */
const scatter = (roll: number, position: number): number =>
  ((roll * 7 + position * position * 5 + position * 3) % 11) / 10;

export function trayView({ dice, kept, toggle, tumbling, roll }: TrayOptions): TemplateResult {
  const die = (position: number): TemplateResult => {
    const value = dice?.[position];
    const isKept = kept.includes(position);
    const motion = tumbling && !isKept ? 'tumbling' : dice && roll && !roll.keep.includes(position) ? 'landing' : '';
    const label = value ? msg(str`Die ${position + 1}: ${value}`) : msg(str`Die ${position + 1}: not rolled`);
    return html`<button
      data-testid="die"
      data-value=${value ?? nothing}
      class=${value || tumbling ? '' : 'resting'}
      .style=${`--at:${position};--luck:${scatter(roll?.number ?? 0, position)}`}
      aria-label=${label}
      aria-pressed=${isKept}
      aria-disabled=${!toggle}
      @click=${() => toggle?.(position)}
    >
      ${keyed(roll?.number, dieFace(value ?? (tumbling ? position + 1 : 0), 'plain', motion))}
    </button>`;
  };
  return html`<div class="tray">${range(5).map(die)}</div>`;
}

export const trayStyles = css`
  .tray {
    --die: 100%;
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 76px));
    gap: 8px;
    justify-content: center;
    padding: 10px 10px 8px;
    border-radius: 16px;
    background: var(--shade);
  }
  .tray button {
    position: relative;
    border-radius: 21%;
    transition: translate 0.12s;
  }
  .tray .resting {
    opacity: 0.3;
  }
  .tray [aria-pressed='true'] {
    --hue: #ffe9a6;
    translate: 0 -5px;
    box-shadow: 0 0 0 3px var(--accent);
  }
  .tray [aria-pressed='true']::after {
    content: '';
    position: absolute;
    inset: auto 25% -10px;
    height: 4px;
    border-radius: 2px;
    background: var(--accent);
  }
`;
