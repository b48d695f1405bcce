import { msg } from '@lit/localize';
import { html, type TemplateResult } from 'lit';
import { encode } from 'uqr';

export function qrCode(url: string): TemplateResult {
  const { size, data } = encode(url, { border: 4 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return html`<svg viewBox="0 0 ${size} ${size}" role="img" shape-rendering="crispEdges" aria-label=${msg('QR code')}>
    <rect width=${size} height=${size} fill="#fff" />
    <path d=${path} />
  </svg>`;
}
