// What this device can vouch for, in a word.
import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import type { Fairness } from '../../src/log/fairness.ts';
import { icon } from '../kit/icons.ts';

export function badgeLabel({ level, older }: Fairness): string {
  if (level === 'partial') return older ? msg('Older table') : msg('Partly witnessed');
  return level === 'marked' ? msg('Marked') : level === 'fair' ? msg('Fair dice') : msg('Local dice');
}

export function badge(fairness: Fairness, open: () => void): TemplateResult {
  const { level } = fairness;
  const symbol = level === 'marked' ? 'warning' : level === 'partial' ? 'halfShield' : 'shield';
  return html`<button class="icon badge ${level}" data-testid="fairness" data-level=${level} @click=${open}>
    ${icon(symbol)}<span class="clip">${badgeLabel(fairness)}</span>
  </button>`;
}
