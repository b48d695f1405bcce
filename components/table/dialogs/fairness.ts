import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { lastGameWithBot } from '../../../src/log/marks.ts';
import { type Roll, type TableState } from '../../../src/log/state.ts';
import { dieFace } from '../../kit/die.ts';
import { deviceName, markLines } from '../../kit/marks.ts';
import { handsKnownLines } from './hands-known.ts';
import { inheritedText, lastGameText } from '../messages.ts';
import type { Scene } from '../scene.ts';
import { vouchingLines } from '../vouching.ts';

function rollView(
  { number, seat, values, witnesses, mark, otherwise }: Roll,
  state: TableState,
  names: string[],
): TemplateResult {
  const marks = state.marks.filter(({ roll }) => roll === number);
  const showsDice = values.length <= 8 && values.every((value) => value <= 6);
  return html`<li>
    <details data-testid="roll-proof">
      <summary>
        <span class="grow clip">${mark ? '⚠ ' : ''}<bdi>${names[seat]}</bdi></span>
        <span class="unseen">${values.join(' ')}</span
        >${showsDice ? values.map((value) => dieFace(value)) : msg('Dice from the bag')}
      </summary>
      <div class="stack">
        ${mark ? html`<p class="bad">${markLines(marks, state).join(' ') || msg('No second device witnessed it.')}</p>` : nothing}
        ${otherwise ? html`<p data-testid="otherwise">${msg(str`With the links that came late, it would have given ${otherwise.join(' ')}.`)}</p>` : nothing}
        <p class="soft">
          ${msg(str`Roll number ${number} at this table gave ${values.join(' ')}. It is the hash of these links, and each link hashes to a commitment that was made before the roll.`)}
        </p>
        ${witnesses.map(
          ({ device, tip, link, late }) =>
            html`<p>
              <b><bdi>${deviceName(state, device)}</bdi></b
              ><br />
              ${msg('Commitment')} <code>${tip}</code><br />${msg('Link')} <code>${link ?? late ?? '–'}</code>
            </p>`,
        )}
      </div>
    </details>
  </li>`;
}

export function fairnessDialog({ names, fairness, view }: Scene, state: TableState): TemplateResult {
  const { rolls, deal } = state;
  const { level, marks, unseen } = fairness!;
  const witnessed = rolls.length - unseen.length;
  const hints = markLines(
    marks.filter(({ kind }) => kind === 'hint'),
    state,
  );
  const last = lastGameWithBot(state, view.me);
  const more = [view.own.inherited && inheritedText(), last && lastGameText(last)].filter(Boolean);
  return html`<ul class="lines" data-testid="marks">
      ${[...vouchingLines(fairness!, state, names), ...hints, ...more].map((line) => html`<li>${line}</li>`)}
    </ul>
    ${level === 'local' ? nothing : html`<p>${msg('Every device locks in secret numbers before anyone rolls, and each roll mixes one from each. If your own device took part, nobody could foresee that roll, not even the host.')}</p>`}
    <p data-testid="witnessed"><b>${msg(str`You witnessed ${witnessed} of ${rolls.length} rolls.`)}</b></p>
    ${state.play && state.game.deck ? html`<p>${deal ? msg('Every device shuffles the deck and seals it, so none can read another’s cards. After each round the keys are published and every play is checked.') : msg('Every device shuffles the deck and seals it. Each shuffle, deal and played card comes with a proof, which all devices check at once.')}</p>` : nothing}
    ${handsKnownLines(state).map((line) => html`<p data-testid="hands-known">${line}</p>`)}
    <ol class="lines" reversed>
      ${guard([rolls], () => rolls.map((roll) => rollView(roll, state, names)).reverse())}
    </ol>`;
}
