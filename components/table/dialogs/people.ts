import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { rulingOn } from '../../../machines/holdup.ts';
import { awaySeats } from '../../../machines/seats.ts';
import { randomText } from '../../../src/fair/digest.ts';
import type { Body, Ruling } from '../../../src/log/entry.ts';
import { isPlaying } from '../../../src/log/rulings.ts';
import { isBot, seatOf, type TableState } from '../../../src/log/state.ts';
import { tap } from '../../kit/element.ts';
import { toggle } from '../../kit/fields.ts';
import { ask, type Send } from '../command.ts';
import type { Scene } from '../scene.ts';

export function peopleDialog({ view, url, names }: Scene, state: TableState, send: Send): TemplateResult {
  const away = awaySeats(view);
  const hosting = view.role === 'hosting';
  const row = (
    name: string,
    note: string,
    remove?: () => void,
    more?: TemplateResult,
    warning?: string,
  ): TemplateResult =>
    html`<li>
      <div class="row">
        <span class="grow"><bdi>${name}</bdi> <span class="soft">${note}</span></span
        >${more}
      </div>
      ${
        remove
          ? html`<details>
              <summary class="soft">${msg(str`Remove ${name}`)}</summary>
              ${warning ? html`<p class="soft">${warning}</p>` : nothing}
              <button class="button bad" data-testid="remove" @click=${tap(remove)}>${msg('Remove for good')}</button>
            </details>`
          : nothing
      }
    </li>`;
  const seatRow = (seat: number): TemplateResult => {
    const { device, level } = state.seats[seat];
    const returning = isBot(state, seat) && !level;
    const note = returning
      ? msg('joins a coming deal')
      : level
        ? msg('Bot')
        : away.includes(seat)
          ? msg('away')
          : seat === seatOf(state, state.host)
            ? msg('host')
            : msg('here');
    const rule = (ruling: Ruling): Body | undefined =>
      device !== null && state.play ? rulingOn(view, ruling, device) : undefined;
    const replace = !level && device !== null && state.devices[device].away && isPlaying(state) && rule('replace');
    const standIn = replace
      ? html`<button class="button" @click=${tap(() => send(ask(replace)))}>
          ${msg(str`Let a bot play for ${names[seat]}`)}
        </button>`
      : undefined;
    const isGuest = hosting && device !== null && device !== state.host;
    const remove: Body | undefined = state.play ? rule('remove') : isGuest ? { type: 'remove', seat } : undefined;
    const warning = !state.play
      ? undefined
      : remove && 'force' in remove
        ? msg('Going on without a majority marks the game.')
        : msg('Most of the others have to agree.');
    return row(names[seat], note, remove && (() => send(ask(remove))), standIn, warning);
  };
  const watcherRow = (key: string): TemplateResult => {
    const { name, role } = view.wishes[key] ?? {};
    return row(
      role === 'screen' ? msg('Shared screen') : (name ?? msg('Someone')),
      role === 'waiting' ? msg('waiting for a seat') : msg('watching'),
      hosting ? () => send({ type: 'table.removeWatcher', key }) : undefined,
    );
  };
  const locked = !!state.locked;
  const door = html`${toggle(msg('Lock the table: nobody new gets in'), locked, (on) => send(ask({ type: 'door', locked: on })))}
    <details>
      <summary data-testid="renew">${msg('Renew the invite')}</summary>
      <p class="soft">
        ${msg('The old link stops working for everyone who has not played here, and watchers need the new one.')}
      </p>
      <button
        class="button"
        data-testid="confirm-renew"
        @click=${tap(() => send(ask({ type: 'door', locked, pass: randomText(32) })))}
      >
        ${msg('Make a new link')}
      </button>
    </details>`;
  return html`<ul class="lines">
      ${names.map((_, seat) => seatRow(seat))} ${view.watchers.map(watcherRow)}
    </ul>
    ${view.online ? html`<dicelink-invite .url=${url}></dicelink-invite>${hosting ? door : nothing}` : nothing}`;
}
