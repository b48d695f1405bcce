// `<dicelink-table>` from within: the home screen, or one open table, with a panel over either.
import { msg } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { GAMES } from '../../machines/games/registry.ts';
import type { Opening } from '../../machines/table/session.ts';
import { inviteUrl, newSecret, readInvite, type Invite } from '../../src/net/invite.ts';
import { isServed } from '../../src/net/lan.ts';
import { deleteTable } from '../../src/store/database.ts';
import { preferenceEvents, preferences } from '../../src/store/preferences.ts';
import { LazyBots } from '../../workers/lazy-bots.ts';
import { isBlank, unquoted } from '../embeds/attributes.ts';
import { wrong } from '../embeds/wrong.ts';
import type { PanelName } from './dialogs/dialog.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { icon } from '../kit/icons.ts';
import { languageAround, toLanguage, type Language } from '../kit/language.ts';
import { controls, theme } from '../kit/theme.ts';
import './home.ts';
import type { NewTable } from './home.ts';
import { botName } from './lobby.ts';
import { readOptions, type Options } from './options.ts';
import { inviteInAddress, remember, remembered, slotOf } from './place.ts';
import './room.ts';
import type { Room } from './room.ts';
import { Sitting } from './sitting.ts';
import { tableStyles } from './styles.ts';

const isTyping = (event: Event): boolean => (event.composedPath()[0] as Element).matches?.('input, textarea, select');

export class TableView extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    game: {},
    rules: {},
    bots: {},
    invite: {},
    broker: {},
    theme: {},
    iceServers: { attribute: 'ice-servers' },
    sitting: { state: true },
    panel: { state: true },
    subject: { state: true },
    broken: { state: true },
  };
  static override styles = [theme, controls, tableStyles];
  declare game?: string | null;
  declare rules?: string | null;
  declare bots?: string | null;
  declare invite?: string | null;
  declare broker?: string | null;
  declare iceServers?: string | null;
  declare sitting?: Sitting;
  declare panel?: PanelName;
  /** The saved table or the file that the replay panel shows. */
  declare subject?: string | File;
  /** An invite could not be read. */
  declare broken?: boolean;
  readonly #bots = new LazyBots();
  #listeners?: AbortController;
  #opener?: HTMLElement;
  /** The table that was open when the element was taken out of its page. */
  #parked?: Invite;

  /** Whether this table is the whole page, as on Dicelink's own site. */
  get #isPage(): boolean {
    return !!(this.getRootNode() as ShadowRoot).host?.hasAttribute('data-page');
  }

  /** The reader's own choice comes before the page's language. */
  protected override get language(): Language {
    return toLanguage(preferences().language) ?? languageAround(this);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#listeners = new AbortController());
    addEventListener(
      'hashchange',
      () => this.#follow(inviteInAddress(slotOf(this))) || (this.#isPage && this.#leave()),
      { signal },
    );
    preferenceEvents.addEventListener('change', () => this.requestUpdate(), { signal });
    if (this.#isPage)
      document.addEventListener('keydown', (event) => event.target === document.body && this.#press(event), { signal });
    this.#follow(this.#parked);
    this.#parked = undefined;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listeners?.abort();
    // An element that is being moved is back before this runs.
    setTimeout(() => {
      if (this.isConnected) return;
      this.#parked = this.sitting?.session.invite;
      this.#close();
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('invite') && !isBlank(this.invite)) this.#follow(readInvite(unquoted(this.invite)) ?? 'broken');
    else if (!this.hasUpdated) {
      const linked = inviteInAddress(slotOf(this));
      const known = this.#isPage ? undefined : remembered(slotOf(this));
      this.#follow(linked ?? known);
      if (linked && !known && !this.#isPage) requestAnimationFrame(() => this.scrollIntoView());
    } else if (changed.get('invite')) this.#leave();
  }

  #follow(invite: Invite | 'broken' | undefined): boolean {
    if (invite === 'broken') {
      this.#close();
      this.broken = true;
    } else if (invite && invite.secret !== this.sitting?.session.invite.secret)
      this.#open({ invite: { ...invite, slot: slotOf(this) } });
    return !!invite;
  }

  #open(opening: Opening, guide = false): Sitting {
    this.#close();
    const options = readOptions(this, this.#isPage);
    const sitting = (this.sitting = new Sitting(opening, {
      guide,
      bots: this.#bots,
      ownIceServers: 'route' in options ? options.route.iceServers : undefined,
      changed: () => this.requestUpdate(),
      fire: (type, detail) => this.fire(type, detail, true),
    }));
    this.#announce(inviteUrl(location.href, opening.invite));
    return sitting;
  }

  #announce(url: string | null): void {
    if (!this.#isPage) remember(slotOf(this), url);
    this.fire('dicelink-open', { url }, true);
  }

  #close(): void {
    this.sitting?.close();
    this.#bots.close();
    this.sitting = this.panel = this.broken = undefined;
  }

  #leave(): void {
    this.#close();
    this.#announce(null);
  }

  async #reopen(): Promise<void> {
    const { id, session, view } = this.sitting!;
    // The seat is gone for good, so asking again means coming as someone new.
    if (view.ending?.kind === 'dismissed' && view.ending.why === 'removed') await deleteTable(id).catch(() => {});
    this.#open({ invite: session.invite });
  }

  #create({ game: id, name, mode }: NewTable, options: Options): void {
    const { variants, minSeats, maxSeats } = GAMES[id];
    const guide = mode === 'guide';
    const asked = mode === 'friends' ? (options.bots ?? 0) : Math.max(1, guide ? 0 : (options.bots ?? 0));
    const bots = asked && Math.min(maxSeats - 1, Math.max(minSeats - 1, asked));
    const settings = {
      game: id,
      variant: variants.find((variant) => variant === options.variant) ?? variants[0],
      rounds: guide ? 1 : 0,
      hints: bots > 0,
      timer: 0,
    };
    const invite = {
      secret: newSecret(),
      ...options.route,
      server: isServed() && !options.route.broker ? location.origin : undefined,
      slot: slotOf(this),
    };
    const { session } = this.#open({ invite, create: { name, settings, online: !bots } }, guide);
    for (const names = [name]; names.length <= bots;) {
      names.push(botName(names));
      session.ask({ type: 'bot', name: names[names.length - 1], level: guide ? 1 : 2 });
    }
    if (guide) session.ask({ type: 'start' });
  }

  async #show(panel: PanelName | undefined, subject?: string | File): Promise<void> {
    if (!this.panel) {
      let focused = this.shadowRoot!.activeElement;
      while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
      this.#opener = (focused as HTMLElement | null) ?? undefined;
    }
    if (panel) await import('./dialogs/dialog.ts');
    [this.panel, this.subject] = [panel, subject];
    await this.updateComplete;
    if (!panel) (this.#opener?.isConnected ? this.#opener : this).focus({ preventScroll: true });
  }

  #press(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey || (repeat && !key.startsWith('Arrow'))) return;
    if (key === 'Escape' && this.panel) void this.#show(undefined);
    else if (isTyping(event) || this.panel) return;
    else if (key === '?') void this.#show('keys');
    else if (!this.renderRoot.querySelector<Room>('dicelink-room')?.press(key)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #drop(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') void this.#show('replay', event.dataTransfer.files[0]);
  }

  #home(options: Options): TemplateResult {
    const brand = this.#isPage ? html`<h1 class="brand">Dicelink</h1>` : html`<p class="brand">Dicelink</p>`;
    return html`<div class="inner" ?inert=${!!this.panel}>
      <div class="toolbar">
        ${brand}<button
          class="icon"
          data-testid="menu"
          aria-label=${msg('Settings')}
          title=${msg('Settings')}
          @click=${() => this.#show('settings')}
        >
          ${icon('menu')}
        </button>
      </div>
      ${this.broken ? html`<p class="alert paper" part="error" role="alert" data-testid="error">${msg('This invite link is wrong or cut off. Ask for it again and copy all of it, or start a table of your own.')}</p>` : nothing}
      <dicelink-home
        .only=${options.game}
        .withBots=${!!options.bots}
        .page=${this.#isPage}
        @new=${({ detail }: CustomEvent<NewTable>) => this.#create(detail, options)}
        @open=${({ detail }: CustomEvent<string>) => this.#follow(readInvite(detail) ?? 'broken')}
        @look=${({ detail }: CustomEvent<string | null>) => this.#show('replay', detail ?? undefined)}
      ></dicelink-home>
    </div>`;
  }

  protected override render(): TemplateResult {
    const options = readOptions(this, this.#isPage);
    const { sitting, panel } = this;
    if ('wrong' in options && !sitting) return wrong(...options.wrong);
    const showPanel = ({ detail }: CustomEvent<PanelName | null>): void => void this.#show(detail ?? undefined);
    const scheme = this.getAttribute('theme') ? '' : preferences().theme;
    const room = (table: Sitting): unknown =>
      keyed(
        table,
        html`<dicelink-room
          exportparts="die, card, sheet, status, error"
          ?inert=${!!panel}
          .sitting=${table}
          .view=${table.view}
          .scene=${table.scene}
          .screen=${table.screen}
          .panel=${panel}
          @leave=${() => this.#leave()}
          @reopen=${() => this.#reopen()}
          @next=${() => table.leaveSummary()}
        ></dicelink-room>`,
      );
    sitting?.herald(msg('Your turn'));
    return html`<div
      class="surface felt"
      part="surface"
      lang=${this.language}
      .style=${scheme ? `color-scheme:${scheme}` : ''}
      tabindex="-1"
      @keydown=${this.#press}
      @panel=${showPanel}
      @dragover=${this.#drop}
      @drop=${this.#drop}
    >
      ${sitting && this.#isPage ? html`<h1 class="unseen">Dicelink</h1>` : nothing}
      ${sitting ? room(sitting) : this.#home(options as Options)}
      ${panel ? html`<dicelink-panel .name=${panel} .subject=${this.subject} .sitting=${sitting} .view=${sitting?.view} .route=${'route' in options ? options.route : {}}></dicelink-panel>` : nothing}
    </div>`;
  }
}

define('dicelink-table-view', TableView);
