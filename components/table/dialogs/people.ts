import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { awaySeats } from '../../../machines/player-view.ts';
import { isBot, type TableState } from '../../../src/log/state.ts';
import { tap } from '../../kit/element.ts';
import { ask, type Send } from '../command.ts';
import type { Scene } from '../scene.ts';

export function peopleDialog({ view, url, names }: Scene, state: TableState, send: Send): TemplateResult {
  const away = awaySeats(view);
  const hosting = view.role === 'hosting';
  const row = (name: string, note: string, remove?: () => void, more?: TemplateResult): TemplateResult =>
    html`<li>
      <div class="row">
        <span class="grow"><bdi>${name}</bdi> <span class="soft">${note}</span></span
        >${more}
      </div>
      ${
        remove
          ? html`<details>
              <summary class="soft">${msg(str`Remove ${name}`)}</summary>
              <button class="button bad" data-testid="remove" @click=${tap(remove)}>${msg('Remove for good')}</button>
            </details>`
          : nothing
      }
    </li>`;
  const seatRow = (seat: number): TemplateResult => {
    const { device, level } = state.seats[seat];
    const returning = isBot(state, seat) && !level;
    const note = returning
      ? msg('back from the next deal')
      : level
        ? msg('Bot')
        : away.includes(seat)
          ? msg('away')
          : device === state.host
            ? msg('host')
            : msg('here');
    const isGuest = hosting && device !== null && device !== state.host;
    const standIn =
      isGuest && state.play && !level && state.devices[device].away
        ? html`<button class="button" @click=${tap(() => send(ask({ type: 'replace', device })))}>
            ${msg(str`Let a bot play for ${names[seat]}`)}
          </button>`
        : undefined;
    return row(names[seat], note, isGuest ? () => send(ask({ type: 'remove', seat })) : undefined, standIn);
  };
  return html`<ul class="lines">
      ${names.map((_, seat) => seatRow(seat))}
      ${view.watchers.map(({ key, name }) => row(name ?? msg('Someone'), msg('watching'), hosting ? () => send({ type: 'table.removeWatcher', key }) : undefined))}
    </ul>
    ${view.online ? html`<dicelink-invite .url=${url}></dicelink-invite>` : nothing}`;
}
