// Each player's board: their points, their dice on its four slots, and their tricks.
import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { range } from '../../../src/util/lists.ts';
import { isBlack, type Piece } from '../../../src/games/nokosu/piece.ts';
import { cardsInHand, type Player } from '../../../src/games/nokosu/round.ts';
import { slot, sortPieces } from '../../../src/games/nokosu/trick.ts';
import { pieceView } from './piece.ts';
import type { NokosuView } from './view.ts';

function diceView({ dice, tricks }: Player, trump?: Piece): TemplateResult {
  if (!trump)
    return html`<div class="slots">
      <span class="slot">${dice.map((die) => pieceView(die, undefined, 'middle'))}</span>
    </div>`;
  const black = dice.find(isBlack);
  const couldBeBid = (die: Piece): boolean => (!black || die === black) && die.value >= tricks;
  const view = (die: Piece): TemplateResult =>
    html`<span class=${couldBeBid(die) ? (die.value === tricks ? 'met' : '') : 'past'}
      >${pieceView(die, undefined, 'middle')}</span
    >`;
  return html`<div class="slots">
    ${range(4).map((index) => html`<span class="slot ${index < 3 ? 'trumps' : ''}">${dice.filter((die) => die !== black && slot(die, trump) === index).map(view)}</span>`)}
    ${black ? view(black) : nothing}
  </div>`;
}

export function playersView(
  { snapshot, names, scores, mine, away, hands, open, showing }: NokosuView,
  turn?: number,
): TemplateResult {
  const { round } = snapshot.context;
  const summary = showing === 'summary';
  return html`<ul class="players">
    ${round.players.map(
      (player, seat) =>
        html`<li class="${seat === turn ? 'turn' : ''} ${mine.includes(seat) ? 'mine' : ''}" data-spot="seat${seat}">
          <b class="total" data-testid="total" title=${msg('Points')}>${scores[seat]}</b>
          <span class="who">
            <bdi class="clip">${names[seat]}</bdi>
            <small class="clip"
              >${away.includes(seat) ? msg('away') : seat === round.dealer && !summary ? msg('dealer') : ''}</small
            >
          </span>
          ${summary ? nothing : html`${diceView(player, round.trump)}<span class="tricks"><b>${player.tricks}</b><small>${msg('tricks')}</small></span>`}
          ${open && hands[seat] ? html`<span class="open">${sortPieces(cardsInHand(round, seat, hands[seat]), round.trump).map((card) => pieceView(card))}</span>` : nothing}
        </li>`,
    )}
  </ul>`;
}
