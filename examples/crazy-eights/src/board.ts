import type { BoardView, Kit } from 'dicelink/game';
import { COLOURS, face, isEight } from './cards.ts';
import { cost, mayDraw, type Move, type Snapshot } from './rules.ts';

type View = BoardView<Snapshot, Move>;

const sorted = (cards: number[]): number[] => cards.toSorted((a, b) => a - b);

function summary({ snapshot }: View, { html, card, name, text }: Kit<Move>): unknown {
  const row = (cards: number[], seat: number): unknown =>
    html`<li>
      <span class="clip">${name(seat)}</span>
      <span class="pieces grow">${cards.length ? sorted(cards).map((each) => card(each)) : text('none')}</span>
      <b>+${cost(cards)}</b>
    </li>`;
  return html`<div class="centre">
    <ul class="left">
      ${snapshot.context.last!.map(row)}
    </ul>
  </div>`;
}

/** An eight takes a second tap, for its colour. */
function hand({ secrets, moves, draft, setDraft }: View, { html, card, button, text }: Kit<Move>): unknown {
  const one = (each: number): unknown =>
    isEight(each)
      ? html`<button
          data-step
          data-testid="eight"
          aria-pressed=${draft.eight === each}
          aria-disabled=${!moves.length}
          @click=${() => moves.length && setDraft({ eight: draft.eight === each ? undefined : each })}
        >
          ${card(each)}
        </button>`
      : button({ type: 'PLAY', card: each }, card(each), '');
  return html`<div
    class="pieces hand ${moves.length ? 'mine' : ''}"
    role="group"
    aria-label=${text('hand')}
    data-testid="secrets"
  >
    ${sorted(secrets.cards).map(one)}
  </div>`;
}

function actions({ snapshot, draft: { eight } }: View, { html, button, colour, text }: Kit<Move>): unknown {
  if (eight === undefined)
    return html`<div class="moves">${button({ type: mayDraw(snapshot.context) ? 'DRAW' : 'PASS' })}</div>`;
  return html`<div class="moves colours" role="group" aria-label=${text('choose')}>
    ${COLOURS.map((each) => button({ type: 'PLAY', card: eight, colour: each }, colour(each), `button wish ${each}`))}
  </div>`;
}

export function board(view: View, kit: Kit<Move>): unknown {
  const { html, seats, card, colour: colourName, text } = kit;
  const { held, pile, top, colour, round, rounds } = view.snapshot.context;
  if (view.summary || round === rounds) return [seats(), summary(view, kit)];
  const follow = top === undefined ? '\u00a0' : text('follow', { colour: colourName(colour!), value: face(top).value });
  return html`${seats((seat) => html`${card()} ${held[seat]}`)}
    <div class="centre">
      <p>${text('round', { round: round + 1, rounds })} · ${text('pile', { pile })}</p>
      <div class="pieces piles">
        <span class=${pile ? '' : 'empty'}>${card()}</span>
        ${top === undefined ? '' : html`<span class="top ${colour}">${card(top)}</span>`}
      </div>
      <p class="facts">${view.draft.eight === undefined ? follow : text('choose')}</p>
    </div>
    ${view.seat === undefined ? '' : [hand(view, kit), actions(view, kit)]}`;
}

export const styles = `
  .piles { --card: clamp(76px, 14dvh, 120px); gap: 22px; }
  .empty { opacity: 0.2; }
  .top { padding: 6px; border-radius: 16px; background: var(--hue); box-shadow: 0 0 0 2px #fffa; line-height: 0; }
  .hand { --card: clamp(52px, 9dvh, 76px); gap: 12px 6px; min-height: 84px; padding-top: 10px; }
  .hand button { border-radius: 8px; line-height: 0; transition: translate 0.15s; }
  .mine [aria-disabled='false'] { translate: 0 -6px; }
  .mine [aria-pressed='true'] { outline: 3px solid var(--accent); }
  .colours { flex-wrap: nowrap; gap: 4px; }
  .colours .wish { flex: 1; padding: 0; background: var(--hue); color: var(--pip, #fff); }
  .left { --card: 34px; display: grid; gap: 6px; width: min(100%, 480px); }
  .left li { display: flex; gap: 8px; align-items: center; min-height: 60px; padding: 6px 10px; border-radius: 12px; background: var(--shade); }
  .left .clip { width: 26%; text-align: start; }
  .left .pieces { gap: 3px; justify-content: start; }
`;
