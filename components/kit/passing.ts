// With several people on one device: the way to uncover the next hand.
import { msg, str } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import type { PlayerView } from '../../src/game/view.ts';
import { tap } from './element.ts';
import { isolate } from './language.ts';

/** It has a place of its own, where nothing else is ever tapped, so no stray tap can open another's hand. */
export function passingView(
  { acting, names, mine }: PlayerView,
  viewer: number | undefined,
  uncover: (seat: number) => void,
): unknown {
  if (mine.length < 2) return nothing;
  const prompt = (seat: number): TemplateResult =>
    html`<p class="grow">${msg(str`Pass the device to ${isolate(names[seat])}.`)}</p>
      <button class="primary" data-testid="uncover" data-focus @click=${tap(() => uncover(seat))}>
        ${msg('Show my hand')}
      </button>`;
  return html`<div class="passing">${acting === undefined || acting === viewer ? nothing : prompt(acting)}</div>`;
}
