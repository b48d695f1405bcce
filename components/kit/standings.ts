import { css, html, type TemplateResult } from 'lit';
import { msg } from '@lit/localize';
import type { PlayerView } from '../../src/game/view.ts';

export function standings({ names, scores, places }: PlayerView): TemplateResult {
  const order = names.map((_, seat) => seat).sort((a, b) => places[a] - places[b]);
  return html`<ol class="standings" aria-label=${msg('Final standings')}>
    ${order.map((seat) => html`<li class=${places[seat] === 1 ? 'first' : ''}><span class="place">${places[seat]}</span><bdi class="grow clip">${names[seat]}</bdi><b>${scores[seat]}</b></li>`)}
  </ol>`;
}

export const standingsStyles = css`
  .standings li {
    display: flex;
    gap: 10px;
    align-items: center;
    padding: 6px 12px;
    border-radius: 10px;
    text-align: left;
  }
  .standings bdi {
    text-align: left;
  }
  .standings .first {
    background: var(--tint);
    font-size: 22px;
    font-weight: 700;
    animation: cheer 0.7s;
  }
  .place {
    display: grid;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 50%;
    background: var(--line);
    font-size: 16px;
    font-weight: 800;
  }
  .first .place {
    background: radial-gradient(circle at 35% 30%, #fff3b8, #f0b41d) #f0b41d;
    color: #2b2105;
    box-shadow: 0 0 0 2px #b9830a;
  }
  @keyframes cheer {
    40% {
      scale: 1.04;
    }
  }
`;
