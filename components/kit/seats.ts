// A chip for each player, with their total. With `show`, tapping one shows that sheet.
import { msg } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { PlayerView } from '../../src/game/view.ts';
import { avatar } from './avatar.ts';

export function seatsView(
  { names, away, scores }: PlayerView,
  turn?: number,
  shown?: number,
  show?: (seat: number) => void,
): TemplateResult {
  const best = Math.max(...scores);
  const chip = (name: string, seat: number): TemplateResult => {
    const isAway = away.includes(seat);
    const look = best && names.length > 1 && scores[seat] === best ? 'lead' : '';
    return html`<button
      class="${seat === turn ? 'turn' : ''} ${isAway ? 'away' : ''}"
      aria-pressed=${seat === shown}
      aria-disabled=${!show}
      title=${show ? msg('Show this sheet') : nothing}
      @click=${() => show?.(seat)}
    >
      ${avatar(names, seat)}<bdi class="clip">${isAway ? `(${msg('away')}) ` : ''}${name}</bdi>
      ${keyed(scores[seat], html`<b data-testid="total" class=${look}>${scores[seat]}</b>`)}
    </button>`;
  };
  return html`<div class="players">${names.map(chip)}</div>`;
}

export const seatStyles = css`
  .players {
    display: flex;
    grid-area: players;
    gap: 2px;
  }
  .players button {
    --avatar: 24px;
    container-type: inline-size;
    position: relative;
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 0 0.2em;
    place-content: center;
    align-items: center;
    min-height: 44px;
    border-radius: 10px;
    background: var(--shade);
    font-size: 12px;
    line-height: 1.15;
  }
  .players bdi {
    order: 1;
    width: 100%;
    padding: 0 4px;
  }
  .players b {
    font-size: 1.2em;
    animation: pop 0.5s;
  }
  .players .turn {
    background: var(--accent);
    color: #2b2105;
  }
  .players [aria-pressed='true']:not(.turn) {
    background: var(--paper);
    color: var(--ink);
    box-shadow:
      0 8px var(--paper),
      inset 0 0 0 1px var(--soft);
  }
  .away dicelink-avatar {
    opacity: 0.4;
  }
  @keyframes pop {
    from {
      opacity: 0;
      transform: scale(2.2);
    }
  }
  .lead::before {
    content: '★';
    content: '★' / '';
    font-size: 0.65em;
    vertical-align: 0.15em;
  }
  /* A narrow chip has room for the avatar and the total. */
  @container (max-width: 70px) {
    .players bdi {
      position: absolute;
      width: 1px;
      clip-path: inset(50%);
    }
    .players b {
      width: 100%;
      font-size: 13px;
    }
  }
`;
