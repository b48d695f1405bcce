import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { isBot, isShared, seatOf, type Roll, type TableState } from '../../../src/log/state.ts';
import { isolate } from '../../kit/board.ts';
import { dieFace } from '../../kit/die.ts';
import { markText, rollMarkText } from '../news.ts';
import type { Scene } from '../scene.ts';

function rollView({ number, seat, values, witnesses, mark }: Roll, state: TableState, names: string[]): TemplateResult {
  const showsDice = values.length <= 8 && values.every((value) => value <= 6);
  return html`<li>
    <details data-testid="roll-proof">
      <summary>
        <span class="grow clip">${mark ? '⚠ ' : ''}<bdi>${names[seat]}</bdi></span>
        <span class="unseen">${values.join(' ')}</span
        >${showsDice ? values.map((value) => dieFace(value)) : msg('Dice from the bag')}
      </summary>
      <div class="stack">
        ${mark ? html`<p class="bad">${rollMarkText(mark)}</p>` : nothing}
        <p class="soft">
          ${msg(str`Roll number ${number} at this table gave ${values.join(' ')}. It is the hash of these links, and each link hashes to a commitment that was made before the roll.`)}
        </p>
        ${witnesses.map(
          ({ device, commitment, link }) =>
            html`<p>
              <b><bdi>${names[seatOf(state, device)] ?? msg('Someone')}</bdi></b
              ><br />
              ${msg('Commitment')} <code>${commitment}</code><br />${msg('Link')} <code>${link ?? '–'}</code>
            </p>`,
        )}
      </div>
    </details>
  </li>`;
}

export function fairnessDialog({ names, view: { me } }: Scene, state: TableState): TemplateResult {
  const { rolls, marks, deal } = state;
  const witnessed = rolls.filter(({ witnesses }) => witnesses.some(({ device, link }) => device === me && link)).length;
  const botSeat = state.seats.findIndex((_, seat) => isBot(state, seat));
  const botsDevice = deal && botSeat >= 0 ? isolate(names[seatOf(state, deal.holders[botSeat])]) : undefined;
  return html` <p>
      ${
        isShared(state)
          ? msg(
              'Every device locks in secret numbers before anyone rolls, and each roll mixes one from each. If your own device took part, nobody could foresee or choose that roll, not even the host.',
            )
          : msg(
              'Local dice: everyone plays on one device, so no other device witnesses the rolls. They are made and recorded in the same way.',
            )
      }
    </p>
    <p data-testid="witnessed"><b>${msg(str`You witnessed ${witnessed} of ${rolls.length} rolls.`)}</b></p>
    ${deal ? html`<p>${msg('Every device shuffles the deck and seals it, so none can read another’s cards. After each round the keys are published and every play is checked.')}</p>` : nothing}
    ${botsDevice ? html`<p>${msg(str`The bots’ hands are known to the device of ${botsDevice}, which runs them.`)}</p>` : nothing}
    <ul data-testid="marks">
      ${marks.map((mark) => html`<li>${mark.kind === 'hint' ? '' : '⚠ '}${markText(mark, names)}</li>`)}
    </ul>
    <ol class="lines" reversed>
      ${guard([rolls], () => rolls.map((roll) => rollView(roll, state, names)).reverse())}
    </ol>`;
}
