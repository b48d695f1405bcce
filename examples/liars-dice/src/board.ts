import type { BoardView, Kit, Words } from 'dicelink/game';
import { FACES, counts, diceInPlay, type Move, type Showdown, type Snapshot } from './rules.ts';

type View = BoardView<Snapshot, Move>;

export const verdict = ({ bid, found, loser }: Showdown, { text, name }: Words): string =>
  text('found', { ...bid, found, name: name(loser) });

function showdown({ snapshot: { context } }: View, kit: Kit<Move>): unknown {
  const { html, die, name } = kit;
  const { bid, cups } = context.last!;
  const cup = (dice: number[], seat: number): unknown =>
    html`<li>
      <span class="grow clip">${name(seat)}</span>
      ${dice.toSorted().map((value) => die(value, counts(context, value, bid.face) ? 'yellow' : undefined))}
    </li>`;
  return html`<div class="centre">
    <p class="facts">${verdict(context.last!, kit)}</p>
    <ul class="cups fresh">
      ${cups.map((dice, seat) => (dice.length ? cup(dice, seat) : ''))}
    </ul>
  </div>`;
}

/** The player picks a face and a count. A count that is too low for the face rises by itself. */
function bidding({ snapshot: { context }, moves, draft, setDraft }: View, kit: Kit<Move>): unknown {
  const { html, die, button, text } = kit;
  const bids = moves.filter((move) => move.type === 'BID');
  const face = draft.face ?? bids[0]?.face;
  const offered = bids.filter((bid) => bid.face === face).map(({ count }) => count);
  const count = offered.find((each) => each >= (draft.count ?? 0));
  const faceButton = (value: number): unknown => {
    const isOpen = bids.some((bid) => bid.face === value);
    return html`<button
      data-step
      aria-pressed=${value === face}
      aria-disabled=${!isOpen}
      @click=${() => isOpen && setDraft({ face: value })}
    >
      ${die(value)}
    </button>`;
  };
  const stepper = (by: number, sign: string, label: string): unknown => {
    const isOpen = offered.includes((count ?? 0) + by);
    return html`<button
      class="button"
      data-step
      aria-label=${label}
      aria-disabled=${!isOpen}
      @click=${() => isOpen && setDraft({ count: count! + by })}
    >
      ${sign}
    </button>`;
  };
  return html`<div class="paper stack bidding">
    <div class="faces" role="group" aria-label=${text('face')}>
      ${FACES.slice(Number(context.onesAreWild)).map(faceButton)}
    </div>
    <div class="row">
      ${stepper(-1, '−', text('fewer'))}
      ${button({ type: 'BID', count: count ?? 0, face: face ?? 0 }, count ? undefined : '…', 'primary grow')}
      ${stepper(1, '+', text('more'))}
    </div>
    ${button({ type: 'DOUBT' }, undefined, 'button doubt')}
  </div>`;
}

export function board(view: View, kit: Kit<Move>): unknown {
  const { html, seats, die, name, text } = kit;
  const { value, context } = view.snapshot;
  const { bid, bids, dice, turn, onesAreWild } = context;
  if (view.summary || value === 'over') return [seats(), showdown(view, kit)];
  const own = view.secrets.dice.toSorted();
  const hidden = Array.from({ length: view.seat === undefined ? 0 : dice[view.seat] }, () => die());
  return html`${seats((seat) => (bids[seat] ? html`${bids[seat].count} × ${die(bids[seat].face)}` : '\u00a0'))}
    <div class="centre">
      <p>${bid ? text('bids', { name: name(bid.seat) }) : text('opens', { name: name(turn) })}</p>
      <p class="bid large">${bid ? html`${bid.count} × ${die(bid.face)}` : die()}</p>
      <p>${text('inPlay', { count: diceInPlay(context) })}${onesAreWild ? ` · ${text('wild')}` : ''}</p>
    </div>
    <div class="pieces cup" role="group" aria-label=${text('yours')} data-testid="secrets">
      ${own.length ? html`<span class="pieces fresh">${own.map((each) => die(each))}</span>` : hidden}
    </div>
    ${view.seat === undefined ? '' : bidding(view, kit)}`;
}

export const styles = `
  .bid { display: flex; gap: 14px; align-items: center; font-size: 56px; font-weight: 800; line-height: 1; }
  .cup { --die: 50px; min-height: 58px; }
  .cups { --die: 36px; display: grid; gap: 6px; width: min(100%, 420px); }
  .cups li { display: flex; gap: 5px; align-items: center; padding: 8px 10px; border-radius: 12px; background: var(--shade); text-align: start; }
  .bidding { gap: 8px; width: min(100%, 460px); margin-inline: auto; padding: 10px; }
  .faces { --die: 36px; display: flex; }
  .faces button { flex: 1; min-height: 48px; border-radius: 12px; }
  .faces [aria-pressed='true'] { background: var(--accent); }
  .faces [aria-disabled='true'] { opacity: 0.35; }
  .doubt { color: var(--bad); font-weight: 800; }
`;
