// The middle of the table: the trick, each piece in front of the seat that played it.
import { msg } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Piece } from '../../../src/games/nokosu/piece.ts';
import { pieces, type Play, type Round } from '../../../src/games/nokosu/round.ts';
import { trickWinner } from '../../../src/games/nokosu/trick.ts';
import { avatar } from '../../kit/avatar.ts';
import { pieceFace, pieceView } from './piece.ts';
import { placeOf } from './seats.ts';

/** By the number of seats: where each place's piece lies, in hundredths of the felt. */
// prettier-ignore
const SPOTS: Record<number, [x: number, y: number][]> = {
  3: [[50, 73], [30, 32], [70, 32]],
  4: [[50, 74], [25, 44], [50, 25], [75, 44]],
  5: [[50, 74], [16, 42], [37, 26], [63, 26], [84, 42]],
};

export interface Ring {
  names: string[];
  bottom: number;
  trump: Piece;
}

function spotOf({ names, bottom }: Ring, seat: number): string {
  const [x, y] = SPOTS[names.length][placeOf(seat, bottom, names.length)];
  return `left:${x}%;top:${y}%`;
}

/** `number` tells this trick from the one before. Only one that is being played `arrives` from its seats. */
export function ringView(ring: Ring, plays: readonly Play[], number: number, arrives: boolean): TemplateResult {
  const { names, bottom, trump } = ring;
  const winner = plays.length ? trickWinner(pieces(plays), trump) : -1;
  const playView = ({ seat, piece }: Play, index: number): TemplateResult =>
    html`<li class=${index === winner ? 'winning' : ''} .style=${spotOf(ring, seat)}>
      <span class="unseen">${names[seat]}</span>
      ${pieceView(piece, trump, arrives ? (seat === bottom ? 'hand' : `seat${seat}`) : undefined)}${avatar(names, seat)}
      ${index === winner ? html`<span class="unseen">${msg('winning')}</span>` : nothing}
    </li>`;
  return html`<ol class="ring" data-testid="trick" aria-label=${msg('Trick')}>
    ${keyed(number, plays.map(playView))}
  </ol>`;
}

/** A finished trick on its way to its winner. It shows only while it moves. */
export const sweptView = (ring: Ring, trick: Round['tricks'][number]): TemplateResult =>
  html`<ol class="ring swept" aria-hidden="true">
    ${trick.plays.map(({ seat, piece }) => html`<li .style=${spotOf(ring, seat)}><span data-to="seat${trick.winner}">${pieceFace(piece)}</span></li>`)}
  </ol>`;

export const feltStyles = css`
  .middle {
    position: relative;
    z-index: 2;
    display: grid;
    place-items: center;
    min-height: 120px;
  }
  .ring {
    container-type: size;
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
  .ring li {
    --card: min(var(--share, 17cqw), 32cqh);
    --die: calc(var(--card) * 0.9);
    --avatar: calc(var(--card) * 0.42);
    position: absolute;
    translate: -50% -50%;
  }
  .ring:not(.swept) li {
    pointer-events: auto;
  }
  .ring dicelink-avatar {
    position: absolute;
    right: calc(var(--avatar) * -0.6);
    bottom: calc(var(--avatar) * -0.55);
  }
  .ring .winning .piece > :first-child {
    box-shadow:
      0 0 0 3px var(--accent),
      0 0 14px 5px #ffcd4d80;
  }
  .ring:not(.swept) li:first-child::before {
    content: '1';
    content: '1' / '';
    position: absolute;
    z-index: 1;
    inset: -7px -7px auto auto;
    width: 15px;
    border-radius: 50%;
    background: #fff;
    color: #222;
    font-size: 11px;
    font-weight: 800;
    text-align: center;
  }
  .swept span {
    display: block;
    opacity: 0;
  }
  .middle .holder {
    --die: clamp(26px, 5cqw, 44px);
    position: absolute;
    inset: auto auto 0 1%;
  }
  .placing .holder {
    --die: clamp(56px, 10cqw, 96px);
    position: relative;
  }
  .centre {
    --die: calc(var(--target) - 5px);
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    max-width: calc(var(--target) * 7);
  }
  @media (min-height: 900px) {
    @container (min-width: 500px) {
      .centre {
        --target: 64px;
      }
    }
  }
  .centre .piece {
    width: var(--target);
    height: var(--target);
    border-radius: 24%;
  }
  .centre [aria-pressed='true'] {
    box-shadow: 0 0 0 3px var(--accent);
  }
  progress {
    width: min(70%, 320px);
    accent-color: var(--accent);
  }
`;
