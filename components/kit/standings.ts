// A game's result: who came where, the winner first and largest.
import { css, html, type TemplateResult } from 'lit';
import { msg } from '@lit/localize';
import type { PlayerView } from '../../src/game/view.ts';
import { avatar, avatarStyles } from './avatar.ts';

export function standings({ names, scores, places }: PlayerView): TemplateResult {
  const order = names.map((_, seat) => seat).sort((a, b) => places[a] - places[b]);
  return html`<ol class="standings" aria-label=${msg('Final standings')}>
    ${order.map((seat) => html`<li class=${places[seat] === 1 ? 'first' : ''}><span class="place">${places[seat]}</span>${avatar(names, seat)}<bdi class="grow clip">${names[seat]}</bdi><b>${scores[seat]}</b></li>`)}
  </ol>`;
}

/** What the table puts under the standings. A replay has only the chart of the lead. */
export const ending = (view: PlayerView, game: string): TemplateResult =>
  view.open ? html`<dicelink-lead game=${game} .view=${view}></dicelink-lead>` : html`<slot></slot>`;

export const standingsStyles = css`
  ${avatarStyles}
  .standings li {
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 3px 10px;
    border-radius: 14px;
  }
  .standings bdi {
    text-align: left;
  }
  .standings .first {
    --avatar: 56px;
    padding-block: 10px;
    background: var(--tint);
    font-size: 22px;
    font-weight: 700;
  }
  .first bdi {
    font-size: 19px;
    line-height: 1.15;
    white-space: normal;
  }
  .first dicelink-avatar {
    animation: cheer 0.5s 6 alternate;
  }
  .place {
    display: grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: 50%;
    background: var(--line);
    font-size: 16px;
    font-weight: 800;
  }
  .first .place {
    background: #f5c02c;
    color: #2b2105;
  }
  @keyframes cheer {
    to {
      transform: translateY(-6px) rotate(8deg) scale(1.1);
    }
  }
`;
