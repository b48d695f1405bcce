// Who plays on a pad, and by which rules.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { GAMES } from '../../machines/games/registry.ts';
import { readName } from '../../src/log/name.ts';
import type { SavedPad } from '../../src/store/pads.ts';
import { preferences } from '../../src/store/preferences.ts';
import { range, removeAt, replaceAt } from '../../src/util/lists.ts';
import { gameInfo } from '../games/screens.ts';
import { DicelinkElement, define, tap } from '../kit/element.ts';
import { choice } from '../kit/fields.ts';
import { icon } from '../kit/icons.ts';
import { controls } from '../kit/theme.ts';

export type PadSettings = Pick<SavedPad, 'names' | 'variant' | 'rounds' | 'target'>;

const TARGETS = [0, 2, 3, 4, 5, 7, 10];

/** Fires `pad-settings` with the settings, and `pad-cancel`. */
class PadSetup extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    ...Object.fromEntries(['game', 'seating', 'from', 'underWay'].map((name) => [name, { attribute: false }])),
    draft: { state: true },
    problem: { state: true },
  };
  static override styles = [
    controls,
    css`
      :host {
        display: block;
        width: min(100%, 440px);
        margin: 0 auto;
      }
      li.row {
        align-items: end;
      }
    `,
  ];
  declare game: string;
  declare seating: string;
  declare from?: PadSettings;
  /** The entries stay, and so must the seats and the rounds. */
  declare underWay: boolean;
  declare draft: PadSettings;
  declare problem?: { seat: number; kind: 'empty' | 'long' };

  protected override willUpdate(): void {
    const { seats, variants } = GAMES[this.game];
    const names = range(seats[0]).map((seat) => (seat ? '' : preferences().name));
    this.draft ??= this.from ?? { names, variant: variants[0], rounds: 0, target: 0 };
  }

  #set(change: Partial<PadSettings>): void {
    const draft = { ...this.draft, ...change };
    this.draft = { ...draft, rounds: draft.rounds < draft.names.length ? draft.rounds : 0 };
    this.problem = undefined;
  }

  async #focusName(seat: number): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelectorAll('input')[seat]?.focus();
  }

  #add(): void {
    this.#set({ names: [...this.draft.names, ''] });
    void this.#focusName(this.draft.names.length - 1);
  }

  #submit(event: Event): void {
    event.preventDefault();
    const { variant, rounds, target } = this.draft;
    const names: string[] = [];
    for (const [seat, typed] of this.draft.names.entries()) {
      const read = readName(typed);
      if ('problem' in read) {
        this.problem = { seat, kind: read.problem };
        return void this.#focusName(seat);
      }
      names.push(read.name);
    }
    this.fire('pad-settings', { names, variant, rounds, target: names.length > 1 ? target : 0 });
  }

  #nameField(name: string, seat: number): TemplateResult {
    const { names } = this.draft;
    const label = msg(str`Player ${seat + 1}`);
    const kind = this.problem?.seat === seat ? this.problem.kind : undefined;
    const type = (event: Event): void =>
      this.#set({ names: replaceAt(this.draft.names, seat, (event.target as HTMLInputElement).value) });
    const remove = html`<button
      type="button"
      class="icon"
      data-testid="pad-remove"
      aria-label=${msg(str`Remove ${name.trim() || label}`)}
      @click=${tap(() => this.#set({ names: removeAt(names, seat) }))}
    >
      ${icon('close')}
    </button>`;
    return html`<li class="row">
        <label class="grow"
          >${label}<input
            data-testid="pad-name"
            dir="auto"
            autocomplete="off"
            aria-invalid=${!!kind}
            .value=${live(name)}
            @input=${type}
        /></label>
        ${!this.underWay && names.length > GAMES[this.game].seats[0] ? remove : nothing}
      </li>
      ${kind ? html`<li><p class="bad" role="alert" data-testid="pad-error">${kind === 'empty' ? msg(str`Type a name for player ${seat + 1}.`) : msg('A name can have at most 24 characters.')}</p></li>` : nothing}`;
  }

  protected override render(): TemplateResult {
    const { draft, underWay } = this;
    const { seats: limits, variants } = GAMES[this.game];
    const { variant, hasRounds } = gameInfo(this.game);
    const seats = draft.names.length;
    const rules = variants.map((id): [string, string] => [id, variant?.(id) ?? id]);
    const rounds = range(seats).map((count): [number, string] => [
      count,
      count ? `${count}` : msg('One for each player'),
    ]);
    const targets = TARGETS.map((wins): [number, string] => [
      wins,
      wins ? msg(str`First to ${wins} wins`) : msg('No set end'),
    ]);
    return html`<form class="paper stack" tabindex="-1" @submit=${this.#submit}>
      <p>${this.seating}</p>
      <ol class="stack">
        ${draft.names.map((name, seat) => this.#nameField(name, seat))}
      </ol>
      ${underWay || seats === limits[1] ? nothing : html`<button type="button" class="button" data-testid="pad-add" @click=${tap(() => this.#add())}>${msg('Add a player')}</button>`}
      ${variant ? choice(msg('Rules'), rules, draft.variant, (id) => this.#set({ variant: id })) : nothing}
      ${hasRounds ? choice(msg('Rounds'), rounds, draft.rounds, (count) => this.#set({ rounds: count }), underWay) : nothing}
      ${seats > 1 ? choice(msg('Series'), targets, draft.target, (target) => this.#set({ target })) : nothing}
      <button class="primary" data-testid="pad-start">${underWay ? msg('Save') : msg('Start')}</button>
      ${this.from ? html`<button type="button" class="button" data-testid="pad-cancel" @click=${tap(() => this.fire('pad-cancel'))}>${msg('Cancel')}</button>` : nothing}
    </form>`;
  }
}

define('dicelink-pad-setup', PadSetup);
