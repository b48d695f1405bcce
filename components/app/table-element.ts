// A table from within, on the site and in a post. It takes attributes and keys to the app's chart, and renders that.
import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { AppCommand } from '../../machines/app.ts';
import { isSideScreen, type Visit } from '../../machines/platform.ts';
import { inviteUrl, readInvite, type Invite } from '../../src/net/invite.ts';
import { routesFor } from '../../src/net/lan.ts';
import type { Routes } from '../../src/net/route.ts';
import { preferenceEvents, preferences } from '../../src/store/preferences.ts';
import { wrong } from '../embeds/wrong.ts';
import { DicelinkElement, isComposing } from '../kit/element.ts';
import { icon } from '../kit/icons.ts';
import { languageAround, toLanguage, type Language } from '../kit/language.ts';
import { controls, theme } from '../kit/theme.ts';
import { alertStyles } from '../table/alert.ts';
import '../table/room.ts';
import type { Room } from '../table/room.ts';
import { tableStyles } from '../table/styles.ts';
import { AppController } from './controller.ts';
import { readOptions, type Options } from './options.ts';
import { remember, remembered } from './tab-memory.ts';

export const isTyping = (event: Event): boolean =>
  (event.composedPath()[0] as Element).matches?.('input, textarea, select');

export abstract class TableElement extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    game: {},
    rules: {},
    bots: {},
    invite: {},
    broker: {},
    theme: {},
    iceServers: { attribute: 'ice-servers' },
  };
  static override styles = [theme, controls, tableStyles, alertStyles];
  declare game?: string | null;
  declare rules?: string | null;
  declare bots?: string | null;
  declare invite?: string | null;
  declare broker?: string | null;
  declare iceServers?: string | null;
  declare app: AppController;
  #listeners?: AbortController;
  #announced?: Visit;
  /** While a dialog is open: the control that opened it. */
  #opener?: HTMLElement;
  /** Whether this table is the whole page, as on Dicelink's own site. */
  protected abstract readonly isPage: boolean;
  /** Its number among its page's tables. */
  protected abstract readonly slotNumber: number;

  /** Follows the page until the signal ends that. */
  protected abstract listen(signal: AbortSignal): void;

  get #route(): Routes {
    const options = readOptions(this, this.isPage);
    return 'route' in options ? options.route : {};
  }

  /** The reader's own choice comes before the page's language. */
  protected override get language(): Language {
    return toLanguage(preferences().language) ?? languageAround(this);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.app ??= new AppController(this, {
      isWhole: this.isPage,
      routesOf: (invite) => routesFor({ ...invite, iceServers: invite.iceServers ?? this.#route.iceServers }),
      fire: (type, detail) => this.fire(type, detail, true),
    });
    const { signal } = (this.#listeners = new AbortController());
    preferenceEvents.addEventListener('change', () => this.requestUpdate(), { signal });
    this.listen(signal);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listeners?.abort();
  }

  protected override willUpdate(): void {
    if (!this.app.context.dialog || this.#opener) return;
    let focused = this.shadowRoot!.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    this.#opener = (focused as HTMLElement | null) ?? this;
  }

  protected override updated(): void {
    const { visit, dialog, wanted } = this.app.context;
    if (!visit) import('./home.ts').catch(reportError);
    if (!visit) remember(this.slotNumber, isSideScreen(wanted?.dialog) ? wanted.dialog : undefined);
    if (visit !== this.#announced) this.announce(visit ? inviteUrl(location.href, visit.invite) : null);
    this.#announced = visit;
    if (dialog || !this.#opener) return;
    (this.#opener.isConnected ? this.#opener : this).focus({ preventScroll: true });
    this.#opener = undefined;
  }

  protected announce(url: string | null): void {
    this.fire('dicelink-open', { url }, true);
  }

  protected follow(invite: Invite | 'broken' | undefined): void {
    const { visit, view } = this.app.context;
    const isNew = ({ secret, seat, pass }: Invite): boolean =>
      secret !== visit?.invite.secret ||
      (!!seat && seat !== visit.invite.seat) ||
      (!!view?.ending && pass !== visit.invite.pass);
    if (invite === 'broken') this.app.send({ type: 'BROKEN_INVITE' });
    else if (invite && isNew(invite))
      this.app.send({ type: 'OPEN', visit: { invite: { ...invite, slot: this.slotNumber } } });
    else if (invite?.spares) this.app.send({ type: 'table.move', brokers: invite.spares });
  }

  protected followOrGoHome(invite: Invite | 'broken' | undefined): void {
    if (invite) this.follow(invite);
    else this.app.send({ type: 'LEAVE' });
  }

  /** Opens the invite, or else home, or the pad or guide that was open there. */
  protected begin(invite: Invite | 'broken' | undefined): void {
    const memory = remembered(this.slotNumber);
    this.followOrGoHome(invite);
    if (!this.pairByAddress() && !invite && isSideScreen(memory)) this.app.send({ type: 'SHOW', dialog: memory });
  }

  /** A pairing code serves once, so it leaves the address. */
  protected pairByAddress(): boolean {
    const code = location.hash;
    if (!code.startsWith('#pair=') || this.slotNumber) return false;
    history.replaceState(history.state, '', location.pathname + location.search);
    this.app.send({ type: 'SHOW', dialog: 'pair', code });
    return true;
  }

  #obey(event: CustomEvent<AppCommand>): void {
    event.stopPropagation();
    this.app.send(event.detail);
  }

  protected press(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    const { dialog } = this.app.context;
    if (ctrlKey || metaKey || altKey || isComposing(event) || (repeat && !key.startsWith('Arrow'))) return;
    if (key === 'Escape' && dialog && !isSideScreen(dialog)) this.app.send({ type: 'CLOSE' });
    else if (isTyping(event) || dialog) return;
    else if (key === '?') this.app.send({ type: 'SHOW', dialog: 'keys' });
    else if (!this.renderRoot.querySelector<Room>('dicelink-room')?.press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #drop(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') this.app.send({ type: 'SHOW', dialog: 'replay', subject: event.dataTransfer.files[0] });
  }

  #home(options: Options): TemplateResult {
    const { app } = this;
    const { dialog, brokenInvite, saved, listed } = app.context;
    const brand = this.isPage ? html`<h1 class="brand">Dicelink</h1>` : html`<p class="brand">Dicelink</p>`;
    return html`<div class="inner" ?inert=${!!dialog}>
      <div class="toolbar">
        ${brand}<button
          class="icon"
          data-testid="menu"
          aria-label=${msg('Settings')}
          title=${msg('Settings')}
          @click=${() => app.send({ type: 'SHOW', dialog: 'settings' })}
        >
          ${icon('menu')}
        </button>
      </div>
      ${brokenInvite ? html`<p class="alert paper" part="error" role="alert" data-testid="error">${msg('This invite link is wrong or cut off. Ask for it again and copy all of it, or start a table of your own.')}</p>` : nothing}
      <dicelink-home
        .options=${options}
        .slotNumber=${this.slotNumber}
        .page=${this.isPage}
        .saved=${saved}
        .listed=${listed}
        @open=${({ detail }: CustomEvent<string>) => this.follow(readInvite(detail) ?? 'broken')}
      ></dicelink-home>
    </div>`;
  }

  protected override render(): TemplateResult {
    const options = readOptions(this, this.isPage);
    const { scene } = this.app;
    const { visit, dialog, file, wanted } = this.app.context;
    const isAside = isSideScreen(dialog);
    if ('wrong' in options && !visit) return wrong(...options.wrong);
    const scheme = this.getAttribute('theme') ? '' : preferences().theme;
    const room = html`<dicelink-room
      exportparts="die, card, sheet, status, error"
      ?inert=${!!dialog}
      .scene=${scene}
      .chatIsOpen=${dialog === 'chat'}
    ></dicelink-room>`;
    return html`<div
      class="surface felt"
      part="surface"
      lang=${this.language}
      .style=${scheme ? `color-scheme:${scheme};--night:${scheme === 'dark' ? 100 : 0}%` : ''}
      tabindex="-1"
      @keydown=${this.press}
      @app-command=${this.#obey}
      @dragover=${this.#drop}
      @drop=${this.#drop}
    >
      ${(scene || isAside) && this.isPage ? html`<h1 class="unseen">Dicelink</h1>` : nothing}
      ${scene ? keyed(visit, room) : visit || isAside ? nothing : this.#home(options as Options)}
      ${isAside ? html`<dicelink-side-screen .name=${dialog}></dicelink-side-screen>` : dialog ? html`<dicelink-dialog .name=${dialog} .file=${file} .game=${wanted?.game} .code=${wanted?.code} .scene=${scene} .route=${this.#route}></dicelink-dialog>` : nothing}
    </div>`;
  }
}
