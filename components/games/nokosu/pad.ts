import { msg, str } from '@lit/localize';
import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { entryAt, readCount, type Cell } from '../../../src/game/pad.ts';
import { explainRound, type Outcome } from '../../../src/games/nokosu/bid.ts';
import {
  BIDS,
  canScore,
  entrySchema,
  miscount,
  result,
  roundCount,
  roundPoints,
  type NokosuPad,
  type RoundEntry,
} from '../../../src/games/nokosu/pad.ts';
import { BLACK_DICE, SETUPS } from '../../../src/games/nokosu/piece.ts';
import { range } from '../../../src/util/lists.ts';
import { dieFace } from '../../kit/die.ts';
import { numberField, ways, type CellView, type Editor, type PadPart, type Reading } from '../../pad/part.ts';

const roundName = (row: number): string => msg(str`Round ${row + 1}`);

const bidName = (bid: number): string => (bid ? `${bid}` : `0 · ${msg('black')}`);

function miscountText(tricks: number[]): string | undefined {
  const wrong = miscount(tricks);
  return wrong && msg(str`The tricks add up to ${wrong.entered}, but a round has ${wrong.due}.`);
}

function editor(opened: NokosuPad, { row, seat: tapped }: Required<Cell>): Editor<RoundEntry> {
  const players = opened.names.length;
  const most = SETUPS[players].tricks;
  const old = entryAt(opened.entries, { row });
  const known = old && 'outcomes' in old ? old.outcomes : undefined;
  let typing = 'points' in (old ?? opened.entries.at(-1) ?? {});
  const drafts = range(players).map((seat) => ({
    bid: known?.[seat].bid,
    tricks: `${known?.[seat].tricks ?? ''}`,
    points: old ? `${roundPoints(old)[seat]}` : '',
  }));

  function readOutcomes(names: string[]): Reading<RoundEntry> {
    const outcomes: Outcome[] = [];
    for (const [seat, { bid, tricks: typed }] of drafts.entries()) {
      const tricks = readCount(typed);
      if (bid === undefined) return { problem: msg(str`Choose the last die of ${names[seat]}.`) };
      if (tricks === undefined || tricks > most)
        return { problem: msg(str`Type the tricks of ${names[seat]} as a number from 0 to ${most}.`) };
      outcomes.push({ bid, tricks });
    }
    if (outcomes.filter(({ bid }) => !bid).length > BLACK_DICE)
      return { problem: msg('There are only two black dice.') };
    return { entry: { row, outcomes } };
  }

  function readPoints(names: string[]): Reading<RoundEntry> {
    const points: number[] = [];
    for (const [seat, draft] of drafts.entries()) {
      const value = readCount(draft.points);
      if (value === undefined)
        return { problem: `${names[seat]}: ${msg('Type the points as a whole number, 0 or more.')}` };
      if (!canScore(value, players))
        return {
          problem: msg(
            str`${names[seat]} cannot have ${value} points. A missed bid scores its tricks, at most ${most}. A bid that is met scores 1 to 6, or 10 with a black die, plus 10 for each player who missed.`,
          ),
        };
      points.push(value);
    }
    return { entry: { row, points } };
  }

  function outcomeFields(name: string, seat: number): TemplateResult {
    const draft = drafts[seat];
    const choose = (event: Event): void =>
      void (draft.bid = BIDS[(event.target as HTMLSelectElement).selectedIndex - 1]);
    return html`<select
        data-testid="pad-bid"
        aria-label="${name}: ${msg('Last die')}"
        ?data-focus=${seat === (old ? tapped : 0)}
        @input=${choose}
        @change=${choose}
      >
        <option value="" .selected=${live(draft.bid === undefined)}>–</option>
        ${BIDS.map((bid) => html`<option value=${bid} .selected=${live(draft.bid === bid)}>${bidName(bid)}</option>`)}
      </select>
      ${numberField({ id: 'pad-tricks', label: `${name}: ${msg('Tricks')}`, value: draft.tricks, set: (value) => (draft.tricks = value) })}`;
  }

  const pointsField = (name: string, seat: number): TemplateResult =>
    numberField({
      id: 'pad-points',
      label: `${name}: ${msg('Points')}`,
      value: drafts[seat].points,
      set: (value) => (drafts[seat].points = value),
      focus: seat === (old ? tapped : 0),
    });

  // The cards may be back in the deck by now, so a wrong count is pointed out but can be saved.
  function count(): TemplateResult {
    const tricks = drafts.map((draft) => readCount(draft.tricks));
    const wrong = tricks.includes(undefined) ? undefined : miscountText(tricks as number[]);
    return html`<p class="count ${wrong ? 'bad' : 'soft'}" role="status" data-testid="pad-count">
      ${wrong ?? msg(str`A round has ${most} tricks.`)}
    </p>`;
  }

  return {
    title: () => roundName(row),
    view: (_, names) =>
      html`${ways([msg('Die and tricks'), msg('Type the points')], typing, (on) => (typing = on))}
        <div class="fields ${typing ? 'typing' : ''}">
          ${(typing ? ['', msg('Points')] : ['', msg('Last die'), msg('Tricks')]).map((head) => html`<span class="soft" aria-hidden="true">${head}</span>`)}
          ${names.map((name, seat) => html`<bdi class="clip">${name}</bdi>${(typing ? pointsField : outcomeFields)(name, seat)}`)}
        </div>
        ${typing ? nothing : count()}`,
    read: (_, names) => (typing ? readPoints(names) : readOutcomes(names)),
  };
}

function describe(entry: RoundEntry | undefined, seat: number): [spoken: string, shown?: unknown] {
  if (!entry) return [msg('open')];
  if ('points' in entry) return [`${entry.points[seat]}`, html`<span>${entry.points[seat]}</span>`];
  const { bid, tricks, bidBonus, blackBonus, points } = explainRound(entry.outcomes)[seat];
  const bonus = bidBonus + blackBonus;
  return [
    `${points}. ${msg('Bid')} ${bidName(bid)}, ${msg('Tricks')} ${tricks}, ${msg('Bonus')} ${bonus}`,
    html`<span>${points}</span><small class="outcome">${dieFace(bid, bid ? 'plain' : 'black')}${tricks}</small
      ><small class="met">${bid === tricks ? `✓ +${bonus}` : ''}</small>`,
  ];
}

function rows(pad: NokosuPad, names: string[], cell: CellView): TemplateResult {
  const round = (row: number): TemplateResult =>
    html`<tr>
      <th scope="row">${roundName(row)}</th>
      ${names.map((name, seat) => {
        const [spoken, shown] = describe(entryAt(pad.entries, { row }), seat);
        return cell({ row, seat }, `pad-round-${row + 1}`, `${name}, ${roundName(row)}: ${spoken}`, shown);
      })}
    </tr>`;
  return html`${range(roundCount(pad)).map(round)}`;
}

function notes(pad: NokosuPad): TemplateResult {
  const miscounts = range(roundCount(pad)).map((row) => {
    const entry = entryAt(pad.entries, { row });
    const text = entry && 'outcomes' in entry && miscountText(entry.outcomes.map(({ tricks }) => tricks));
    return text ? html`<p class="bad" data-testid="pad-miscount">${roundName(row)}: ${text}</p>` : nothing;
  });
  const { scores, places } = result(pad);
  const isTied = places && new Set(scores).size < scores.length;
  return html`${miscounts}${isTied ? html`<p class="soft" data-testid="pad-tie">${msg('A tie goes to the higher last die of the final round, if the dice were entered.')}</p>` : nothing}`;
}

const styles = css`
  .sheet {
    --label: 64px;
    --die: 18px;
  }
  .sheet .entry button {
    justify-items: center;
    min-height: 68px;
  }
  .outcome {
    display: flex;
    gap: 4px;
    align-items: center;
    font-size: 14px;
    font-weight: 400;
  }
  .outcome rect {
    stroke-width: 6;
  }
  .met {
    min-height: 16px;
    color: var(--good);
    font-size: 12px;
  }
  .fields {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 136px 56px;
    gap: 6px;
    align-items: center;
  }
  .fields.typing {
    grid-template-columns: minmax(0, 1fr) 96px;
  }
  /* Two lines' room, so that the warning does not move the buttons. */
  .count {
    min-height: 2.7em;
    font-size: 14px;
  }
`;

export const pad: PadPart<RoundEntry> = {
  styles,
  entrySchema,
  result,
  cell: ({ row }) => ({ row }),
  seating: () => msg('Enter the players in the order in which they sit, the first dealer first.'),
  status: (turn, names) => msg(str`Round ${turn + 1}: ${names[turn]} deals.`),
  rows,
  notes,
  editor,
};
