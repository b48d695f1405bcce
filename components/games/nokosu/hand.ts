// What the player at the bottom holds: dice on a board of four slots, and cards in a fan.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { isBlack, samePiece, type Piece } from '../../../src/games/nokosu/piece.ts';
import { slot } from '../../../src/games/nokosu/trick.ts';
import { faceName, suitName } from './words.ts';

export type Held = Piece & { position?: number };
type Draw = (piece: Held) => TemplateResult;

/** Each keeps its element, and the focus, while others are taken. */
export const piecesView = (all: readonly Held[], draw: (piece: Held, index: number) => TemplateResult): unknown =>
  repeat(
    all,
    (piece, index) =>
      `${piece.kind}${piece.colour}${piece.value} ${all.slice(0, index).filter((other) => samePiece(other, piece)).length}`,
    draw,
  );

const slotNames = (trump: Piece): string[] => [
  faceName(trump),
  msg(str`other ${trump.value}s`),
  msg(str`other ${suitName(trump.colour)}`),
  msg('no trump'),
];

export function slotsView(dice: readonly Piece[], trump: Piece | undefined, draw: Draw): TemplateResult {
  const slotView = (name: string, held: readonly Piece[], look = ''): TemplateResult =>
    html`<li class=${look} .style=${`--dice:${held.length || 1}`}>
      <small>${name}</small><span>${piecesView(held, draw)}</span>
    </li>`;
  if (!trump)
    return html`<ul class="slots">
      ${slotView(msg('Dice'), dice, 'unsorted')}
    </ul>`;
  const inSlot = (index: number): Piece[] => dice.filter((die) => !isBlack(die) && slot(die, trump) === index);
  return html`<ol class="slots" data-testid="placing" aria-label=${msg('Slots, from high to low')}>
    ${slotNames(trump).map((name, index) => slotView(name, inSlot(index), index < 3 ? 'trumps' : ''))}
    ${dice.some(isBlack) ? slotView(msg('Bid'), dice.filter(isBlack), 'beside') : nothing}
  </ol>`;
}

export function fanView(cards: readonly Held[], draw: Draw, label: string): TemplateResult {
  const middle = (cards.length - 1) / 2;
  return html`<div class="fan" role="group" aria-label=${label} .style=${`--cards:${Math.max(2, cards.length)}`}>
    ${piecesView(cards, (card, index) => html`<span .style=${`--off:${index - middle}`}>${draw(card)}</span>`)}
  </div>`;
}

export const handStyles = css`
  .slots {
    display: flex;
    gap: 3px;
    width: 100%;
    max-width: calc(var(--target) * 10);
    margin-inline: auto;
    padding: 3px;
    border-radius: 12px;
    background: linear-gradient(#8a5a2b, #65401c) #65401c;
    box-shadow:
      inset 0 0 0 1px #d9ae6a,
      0 2px 4px #0007;
  }
  .slots li {
    display: grid;
    flex: 1 1 calc(var(--dice) * var(--target));
    grid-template-rows: auto 1fr;
    height: calc(var(--target) + 2.1em);
    padding-top: 1px;
    border-radius: 9px;
    background: #2b1a0a;
    font-size: calc(var(--target) / 4);
    text-align: center;
  }
  .slots .unsorted {
    height: calc(var(--target) + 1.2em);
  }
  .slots .trumps {
    background: #4d3608;
    color: #ffe08a;
  }
  .slots .trumps .crown {
    display: none;
  }
  .slots small {
    font-size: inherit;
    line-height: 1;
    font-weight: 600;
  }
  .slots li > span {
    contain: inline-size;
    display: flex;
    align-items: end;
    justify-content: center;
  }
  .slots .piece {
    --die: 88%;
    flex: 0 1 var(--target);
    min-width: 0;
    height: var(--target);
  }
  .holding {
    container-type: inline-size;
  }
  .fan {
    --spread: clamp(100cqw - 32px, 344px, 100cqw);
    --card: clamp(44px, var(--spread) * 0.163, var(--largest));
    display: flex;
    justify-content: center;
    height: calc(var(--card) * 1.364 + 20px);
    padding-top: 11px;
  }
  .fan > span {
    transform: translateY(calc(var(--off) * var(--off) * 0.3px)) rotate(calc(var(--off) * 1deg));
    transform-origin: bottom;
    pointer-events: none;
  }
  .fan > span + span {
    margin-left: min(var(--card) * -0.12, (var(--spread) - var(--cards) * var(--card)) / (var(--cards) - 1));
  }
  .fan .piece {
    pointer-events: auto;
  }
  .back {
    display: block;
    width: var(--card);
    aspect-ratio: 44 / 60;
    border: 3px solid #fffdf4;
    border-radius: 13% / 9.5%;
    background: repeating-conic-gradient(from 45deg, #9c2f3b 0 25%, #7d2230 0 50%) center / 12px 12px;
    box-shadow: -1px 1px 2px 1px #0006;
  }
  button.piece {
    border-radius: 8px;
    transition: transform 0.12s;
  }
  .barred > svg {
    filter: brightness(0.62) saturate(0.8);
  }
  .fan .legal {
    transform: translateY(-5px);
  }
  .legal > :first-child {
    box-shadow:
      0 0 0 2px var(--accent),
      -1px 2px 5px 2px #0008;
  }
  .piece.legal[aria-pressed='true'],
  .sent {
    transform: translateY(-14px);
  }
  .sent {
    opacity: 0.3;
  }
  .suggested::after {
    content: '';
    position: absolute;
    inset: -3px;
    border: 3px dotted #fff;
    border-radius: 11px;
  }
`;
