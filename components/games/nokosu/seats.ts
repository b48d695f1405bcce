// The seats around the table: who sits there, what they hold, and how their bid stands.
import { msg } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { isBlack } from '../../../src/games/nokosu/piece.ts';
import { prospectOf } from '../../../src/games/nokosu/prospect.ts';
import { cardsInHand, type Round } from '../../../src/games/nokosu/round.ts';
import { sortPieces } from '../../../src/games/nokosu/trick.ts';
import { avatar } from '../../kit/avatar.ts';
import { pieceView } from './piece.ts';
import type { NokosuView } from './view.ts';
import { cardCount, prospectText, trickCount } from './words.ts';

/** The board's grid has this many columns, which two, three or four opponents share evenly. */
const COLUMNS = 24;

/** 0 for the seat at the bottom, and up from there clockwise. */
export const placeOf = (seat: number, bottom: number, seats: number): number => (seat - bottom + seats) % seats;

function holdings({ hands, open }: NokosuView, round: Round, seat: number): TemplateResult {
  const { dice, positions } = round.players[seat];
  const cards = open && hands[seat] && sortPieces(cardsInHand(round, seat, hands[seat]), round.trump);
  return html`${
      cards
        ? html`<span class="open">${cards.map((card) => pieceView(card))}</span>`
        : html`<span class="backs" role="img" aria-label=${cardCount(positions.length)}
            >${positions.map((_, at) => html`<i .style=${`rotate:${(at - (positions.length - 1) / 2) * 8}deg`}></i>`)}</span
          >`
    }
    <span class="dice"
      >${[...dice.filter((die) => !isBlack(die)), ...dice.filter(isBlack)].map((die) => pieceView(die, round.trump, 'middle'))}</span
    >`;
}

function standing(round: Round, seat: number): TemplateResult {
  if (!round.trump) return html`<span class="standing">${seat === round.dealer ? msg('dealer') : ''}</span>`;
  const prospect = prospectOf(round, seat);
  const isMet = prospect.kind === 'settled' && !prospect.needs;
  return html`<span class="standing"
    ><b>${trickCount(round.players[seat].tricks)}</b>
    <span class=${isMet ? 'met' : ''}>${prospectText(prospect)}</span></span
  >`;
}

/** Without `bottom`, a round is over and the seats stand in a row. */
export function seatsView(view: NokosuView, round: Round, bottom?: number, turn?: number): TemplateResult {
  const { names, scores, away } = view;
  const count = names.length;
  const seatView = (name: string, seat: number): TemplateResult => {
    const place = bottom === undefined ? undefined : placeOf(seat, bottom, count);
    const span = COLUMNS / (count - 1);
    const side = count < 4 ? 'pair' : place === 1 ? 'west' : place === count - 1 ? 'east' : 'north';
    return html`<li
      class="${place === 0 ? 'own' : side} ${seat === turn ? 'turn' : ''} ${away.includes(seat) ? 'away' : ''}"
      data-testid="player"
      data-spot="seat${seat}"
      .style=${place ? `--from:${(place - 1) * span + 1};--span:${span}` : ''}
    >
      ${avatar(names, seat)}<bdi class="clip">${away.includes(seat) ? `(${msg('away')}) ` : ''}${name}</bdi>
      <b class="total" data-testid="total" title=${msg('Points')}>${scores[seat]}</b>
      ${place ? holdings(view, round, seat) : nothing}${place === undefined ? nothing : standing(round, seat)}
    </li>`;
  };
  return html`<ul class="players">
    ${names.map(seatView)}
  </ul>`;
}

export const seatStyles = css`
  .players {
    display: contents;
  }
  .players li {
    --avatar: 26px;
    --card: 20px;
    z-index: 1;
    display: grid;
    grid-area: 1 / var(--from) / auto / span var(--span);
    grid-template:
      'avatar backs total' auto 'name name name' auto 'dice dice dice' auto 'standing standing standing' auto / auto minmax(
        0,
        1fr
      )
      auto;
    gap: 1px 0;
    align-items: center;
    place-self: start center;
    width: min(100% - 3px, 150px);
    padding: 3px;
    border-radius: 12px;
    background: #0d251e;
    box-shadow: 0 0 0 1px #fff3;
    font-size: 12px;
    line-height: 1.15;
    text-align: center;
  }
  .players :is(.west, .east) {
    margin-top: var(--arc);
  }
  .players .turn {
    box-shadow:
      0 0 10px 2px #ffcd4d99,
      0 0 0 2px var(--accent);
  }
  .away dicelink-avatar {
    opacity: 0.4;
  }
  .players bdi {
    grid-area: name;
    padding-block: 1px;
    font-weight: 600;
  }
  .total {
    grid-area: total;
    justify-self: center;
    min-width: 1.5em;
    padding: 1px 2px;
    border-radius: 0.6em;
    background: #fff3cf;
    color: #2b2105;
  }
  /* Beside a fan of cards, a bare number reads as their count. */
  :is(.pair, .own) .total::before {
    content: '★';
    content: '★' / '';
    font-size: 0.7em;
    vertical-align: 0.1em;
  }
  .backs {
    display: grid;
    grid-area: backs;
    place-content: center;
  }
  .backs i {
    grid-area: 1 / 1;
    width: 0.85em;
    height: 1.25em;
    border: 1px solid #fffdf4;
    border-radius: 2px;
    background: #9c2f3b;
    transform-origin: 50% 110%;
  }
  .dice {
    --die: 100%;
    display: grid;
    grid-area: dice;
    grid-auto-columns: minmax(0, var(--pips, 24px));
    grid-auto-flow: column;
    gap: 1px;
    align-items: center;
    justify-content: center;
    height: var(--pips, 24px);
  }
  .dice .crown {
    top: -4px;
    width: 50%;
  }
  @container (max-width: 380px) {
    :is(.west, .north, .east) .backs {
      scale: 0.7;
    }
    .total {
      font-size: 0.9em;
    }
  }
  .standing {
    display: grid;
    grid-area: standing;
    align-content: start;
    min-height: 1.15em;
    font-size: 0.92em;
    letter-spacing: -0.02em;
  }
  .pair .standing {
    display: block;
  }
  .players .pair {
    grid-template:
      'avatar name backs total' auto 'dice dice dice dice' auto 'standing standing standing standing' auto / auto minmax(
        0,
        1fr
      )
      2.2em auto;
    width: min(100% - 6px, 13em);
  }
  .met {
    color: #9ff0c3;
    font-weight: 700;
  }
  .players .open {
    display: flex;
    flex-wrap: wrap;
    grid-column: 1 / -1;
    grid-row: 5;
    gap: 3px 2px;
    justify-content: center;
  }
  .players .own {
    grid-template: 'avatar total name standing' auto / auto auto minmax(0, max-content) max-content;
    gap: 8px;
    width: auto;
    max-width: 100%;
    padding: 2px 12px 2px 2px;
    border-radius: 30px;
    font-size: 14px;
  }
  :is(.own, .pair) .standing span {
    padding-left: 0.4em;
    border-left: 1px solid #fff8;
  }
  .own .standing {
    display: flex;
    gap: 6px;
    min-height: 0;
  }
  .scored .players {
    display: flex;
    gap: 4px;
    justify-content: center;
  }
  .scored .players li {
    flex: 0 1 130px;
    grid-template: 'avatar total' auto 'name name' auto / auto minmax(0, 1fr);
    min-width: 0;
    margin: 0;
  }
`;
