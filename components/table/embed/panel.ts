// The Embed panel: a position, a replay or a table, as an element, an iframe or a picture.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { PlayerView } from '../../../src/game/view.ts';
import type { TableState } from '../../../src/log/state.ts';
import type { Routes } from '../../../src/net/route.ts';
import { heightOf, type ViewName } from '../../embeds/room.ts';
import { gameHelp } from '../../games/help.ts';
import { gameTitle } from '../../games/screens.ts';
import type { Figure } from '../../kit/board.ts';
import { download } from '../../kit/download.ts';
import { DicelinkElement, define, tap } from '../../kit/element.ts';
import { choice, copyFrom } from '../../kit/fields.ts';
import { controls } from '../../kit/theme.ts';
import { attributesOf, elementSnippet, frameSnippet, frameUrl } from './snippets.ts';

type Form = 'element' | 'iframe' | 'png';

const PREVIEWS = import.meta.glob('../../embeds/{scorecard,coach,trick,hand,draft}-view.ts');
const PICTURE_WIDTH = 1200;

function previewOf(figure: Figure): HTMLElement {
  PREVIEWS[`../../embeds/${figure.element}-view.ts`]().catch(reportError);
  const view = document.createElement(`dicelink-${figure.element}-view`);
  for (const [name, value] of attributesOf(figure)) view.setAttribute(name, value);
  view.style.cssText = 'color-scheme:inherit;--night:inherit';
  return view;
}

export class EmbedPanel extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    ...Object.fromEntries(['state', 'view', 'routes', 'place'].map((name) => [name, { attribute: false }])),
    ...Object.fromEntries(['chosen', 'form', 'address', 'outcome'].map((name) => [name, { state: true }])),
  };
  static override styles = [
    controls,
    css`
      .pair {
        grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
      }
      textarea {
        font:
          13px/1.4 ui-monospace,
          monospace;
      }
    `,
  ];
  declare state: TableState;
  /** Absent in the lobby. */
  declare view?: PlayerView;
  /** The table's own servers. Without them, no table is offered. */
  declare routes?: Routes;
  /** In a replay: its game and step, from 1. */
  declare place?: { game: number; at: number };
  /** The label of the figure that the player has chosen. */
  declare chosen?: string;
  declare form?: Form;
  declare address?: string;
  /** What became of the last tap, and the text that it was for. */
  declare outcome?: { of: string; ok: boolean };

  #figures(): Figure[] {
    const { state, view, routes } = this;
    const { game, variant } = state.settings;
    const title = gameTitle(game);
    const replay: Figure = {
      label: msg('This game, move by move'),
      element: 'replay',
      attributes: { src: this.address?.trim() || 'game.json', ...this.place },
      text: msg(str`A saved game of ${title}.`),
    };
    const table: Figure = {
      label: msg('A table for your readers'),
      element: 'table',
      attributes: {
        game,
        rules: variant === state.game.variants[0] ? undefined : variant,
        broker: [routes?.broker ?? [], routes?.spares ?? []].flat().join(' ') || undefined,
        'ice-servers': routes?.iceServers && JSON.stringify(routes.iceServers),
      },
      text: msg(str`Play ${title} on Dicelink.`),
    };
    return [...(view ? [...(gameHelp(game).figures?.(view) ?? []), replay] : []), ...(routes ? [table] : [])];
  }

  #warning({ element, isSecret, attributes }: Figure, form: Form): string | undefined {
    if (isSecret) return msg('This shows your cards. Publish it once the round is over.');
    if (element === 'table' && this.routes!.iceServers?.some(({ credential }) => credential))
      return msg('This holds the password of your TURN server, which every reader can see.');
    if (element !== 'replay') return undefined;
    return form === 'iframe' && !/^https?:/i.test(`${attributes.src}`)
      ? msg('An iframe needs the file’s full address, on a server that lets other sites read it.')
      : msg('Save the game, and upload the file to that address.');
  }

  #snippet(figure: Figure, form: Form): TemplateResult {
    const { element, attributes } = figure;
    const link = element === 'table' ? frameUrl(figure) : (attributes.src as string | undefined);
    const names = attributesOf(figure).map(([name]) => name);
    const text =
      form === 'iframe'
        ? frameSnippet(figure, heightOf(element as ViewName, names), link)
        : elementSnippet(figure, link);
    return this.#field(msg('Paste this into your post'), text);
  }

  #field(label: string, text: string): TemplateResult {
    const copy = async (): Promise<void> =>
      void (this.outcome = { of: text, ok: await copyFrom(this.renderRoot.querySelector('textarea')!) });
    const copied = this.outcome?.of === text ? this.outcome.ok : undefined;
    return html`<label>${label}<textarea data-testid="snippet" readonly rows="4" .value=${text}></textarea></label>
      <button class="button" data-testid="copy" aria-live="polite" @click=${copy}>
        ${copied ? msg('Copied') : msg('Copy')}
      </button>
      ${copied === false ? html`<p class="bad" role="alert">${msg('This browser did not copy it. It is selected, so copy it by hand.')}</p>` : nothing}`;
  }

  async #savePicture({ element }: Figure): Promise<void> {
    const view = this.renderRoot.querySelector<DicelinkElement>('.preview > *')!;
    try {
      const [{ domToBlob }] = await Promise.all([
        import('modern-screenshot'),
        PREVIEWS[`../../embeds/${element}-view.ts`](),
      ]);
      await view.updateComplete;
      const picture = await domToBlob(view, { scale: PICTURE_WIDTH / view.offsetWidth, font: false });
      download(`dicelink-${element}.png`, picture);
    } catch {
      this.outcome = { of: 'png', ok: false };
    }
  }

  #picture(figure: Figure): TemplateResult {
    return html`<button class="primary" data-testid="save-png" @click=${tap(() => this.#savePicture(figure))}>
        ${msg('Save the picture')}
      </button>
      ${this.outcome?.of === 'png' ? html`<p class="bad" role="alert">${msg('The picture could not be made here. Take a screenshot of the figure below.')}</p>` : nothing}
      ${this.#field(msg('Its text, for readers who cannot see it'), figure.text)}`;
  }

  protected override render(): TemplateResult {
    const figures = this.#figures();
    const figure = figures.find(({ label }) => label === this.chosen) ?? figures[0];
    const isStill = !['replay', 'table'].includes(figure.element);
    const forms: [Form, string][] = [
      ['element', msg('Element')],
      ['iframe', 'iframe'],
      ...(isStill ? [['png', msg('Picture (PNG)')] as [Form, string]] : []),
    ];
    const form = forms.find(([each]) => each === this.form)?.[0] ?? 'element';
    const labels = figures.map(({ label }): [string, string] => [label, label]);
    const warning = this.#warning(figure, form);
    const address = html`<label
      >${msg('Address of the saved game')}<input
        data-testid="address"
        placeholder="game.json"
        inputmode="url"
        .value=${this.address ?? ''}
        @input=${(event: Event) => (this.address = (event.target as HTMLInputElement).value)}
    /></label>`;
    return html`<div class="stack">
      <div class="stack pair">
        ${choice(msg('What to show'), labels, figure.label, (label) => (this.chosen = label))}
        ${choice(msg('Form'), forms, form, (chosen) => (this.form = chosen))}
      </div>
      ${figure.element === 'replay' ? address : nothing}
      ${warning ? html`<p class="soft" data-testid="warning">${warning}</p>` : nothing}
      ${form === 'png' ? this.#picture(figure) : this.#snippet(figure, form)}
      ${isStill ? html`<div class="preview" inert>${guard([JSON.stringify(figure)], () => previewOf(figure))}</div>` : nothing}
    </div>`;
  }
}

define('dicelink-embed-panel', EmbedPanel);
