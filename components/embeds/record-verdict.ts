// What a saved game's record shows of its fairness, to a reader who was not there.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { isSerious, marksOf } from '../../src/log/fairness.ts';
import { levelOfRecord } from '../../src/log/record-fairness.ts';
import { displayNames } from '../../src/log/name.ts';
import type { TableState } from '../../src/log/state.ts';
import type { Tally } from '../../src/log/tally.ts';
import { isolate } from '../kit/language.ts';
import { markLines } from '../kit/marks.ts';

function gaps({ seats, rolls, finished, format }: Tally): string[] {
  const names = displayNames(seats.map(({ name }) => name)).map(isolate);
  return seats.flatMap(({ device, witnessed, botMoves, signed }, seat) => {
    const name = names[seat];
    return [
      witnessed < rolls && msg(str`${name} witnessed ${witnessed} of ${rolls} rolls.`),
      botMoves > 0 && msg(str`Moves that a bot made for ${name}: ${botMoves}.`),
      finished && format > 1 && !signed && msg(str`${name} has not signed the result.`),
    ].filter((line): line is string => !!line && device !== null);
  });
}

export function recordVerdict(state: TableState, game: number): TemplateResult {
  const tally = state.games[game] as Tally | undefined;
  const marks = marksOf(state, game).filter(isSerious);
  const level = tally && levelOfRecord(tally, marks);
  const checked = msg('Every signature, roll, deal and move has been checked.');
  const headline = {
    fair: `✓ ${checked}`,
    local: `${checked} ${msg('It was played on one device, with nobody else to witness it.')}`,
    partial: `${msg('Partly witnessed')}. ${checked}`,
    marked: `⚠ ${msg('Marked')}. ${checked}`,
  }[level ?? 'partial'];
  const lines = tally ? [...markLines(marks, state), ...gaps(tally)] : [];
  if (tally?.format === 1 && !tally.local)
    lines.push(msg('It was played with an older version of Dicelink, whose host could cheat unnoticed.'));
  return html`<div class="verdict" data-testid="verdict" data-level=${level ?? nothing}>
    <p>${tally ? headline : checked} ${tally?.finished ? nothing : msg('The game is unfinished.')}</p>
    ${lines.map((line) => html`<p>${line}</p>`)}
  </div>`;
}
