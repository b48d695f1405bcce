import { html, nothing } from 'lit';
import type { TableView } from '../../machines/table/view.ts';
import type { Body } from '../../src/log/entry.ts';
import { tap } from '../kit/element.ts';
import { ask, type Send } from './command.ts';

/** A button that asks for entries which only the host may log. Others get nothing. */
export const hostButton = (
  view: TableView,
  send: Send,
  id: string,
  label: string,
  bodies: Body[],
  look = 'button',
): unknown =>
  view.me === view.state?.host
    ? html`<button
        class=${look}
        data-testid=${id}
        ?data-focus=${look === 'primary'}
        aria-disabled=${view.asked.length > 0}
        @click=${tap(() => bodies.map(ask).forEach(send))}
      >
        ${label}
      </button>`
    : nothing;
