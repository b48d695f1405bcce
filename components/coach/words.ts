import { msg, str } from '@lit/localize';
import { formatNumber, formatPercent } from '../kit/language.ts';

export const signed = (value: number): string =>
  `${Math.abs(value) < 0.05 ? '' : value < 0 ? '−' : '+'}${formatNumber(Math.abs(value), 1)}`;

export const waitText = (answer: 'thinking' | 'failed'): string =>
  answer === 'failed' ? msg('The coach did not load. Check your connection and try again.') : msg('Thinking…');

export const lossText = ({ cost, risk }: { cost: number; risk?: number }): string =>
  risk ? msg(str`−${formatPercent(risk, 1)} to win`) : msg(str`${signed(-cost)} points`);
