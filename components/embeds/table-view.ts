// A table in a post. The page's address is not its own to change, so the tab remembers what was open.
import { msg, str } from '@lit/localize';
import { css, html, type TemplateResult } from 'lit';
import { isSideScreen } from '../../machines/platform.ts';
import { hasInvite } from '../../src/net/invite-address.ts';
import { readInvite, type Invite } from '../../src/net/invite.ts';
import { readOptions } from '../app/options.ts';
import { remember, remembered } from '../app/tab-memory.ts';
import { TableElement } from '../app/table-element.ts';
import { define } from '../kit/element.ts';
import { isBlank, unquoted } from './attributes.ts';
import { avoidBars, holdInView, visibleTop } from './in-view.ts';
import { guardTyping, submitByClick } from './input.ts';

const arrival = performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
/** A link that the reader has just followed counts even if it was followed before. It does so once. */
let linkIsFresh = !arrival || arrival.type === 'navigate';

class PostTable extends TableElement {
  static override styles = [
    ...TableElement.styles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
      }
      .surface,
      :host([data-home])::after {
        grid-area: 1 / 1;
      }
      :host([data-home])::after {
        content: '';
        height: var(--room);
        visibility: hidden;
      }
    `,
  ];
  protected readonly isPage = false;
  /** The table that was open when the element was taken out of its page. */
  #parked?: { invite?: Invite };
  #invite?: string | null;

  get #shell(): Element {
    return (this.getRootNode() as ShadowRoot).host;
  }

  protected get slotNumber(): number {
    const tables = (this.#shell.getRootNode() as ParentNode).querySelectorAll<Element>('dicelink-table');
    return Math.max(0, [...tables].indexOf(this.#shell));
  }

  /** The invite in the page's address, if it is for this element. A broken one goes to the page's first table. */
  get #linked(): Invite | 'broken' | undefined {
    if (!hasInvite(location.href)) return undefined;
    const invite = readInvite(location.href);
    const tables = Math.max(1, document.querySelectorAll('dicelink-table').length);
    const wanted = invite?.slot && invite.slot < tables ? invite.slot : 0;
    return wanted === this.slotNumber ? (invite ?? 'broken') : undefined;
  }

  get #given(): Invite | 'broken' | undefined {
    return isBlank(this.invite) ? undefined : (readInvite(unquoted(this.invite)) ?? 'broken');
  }

  protected listen(signal: AbortSignal): void {
    if (!this.hasUpdated) this.toggleAttribute('data-home', true);
    const followLink = (): void => {
      const linked = this.#linked;
      if (this.pairByAddress()) holdInView(this, 0);
      if (!linked) return;
      this.#noteOffer();
      this.follow(linked);
      holdInView(this, 0);
    };
    const notePlace = (): void =>
      remember(`top ${this.slotNumber}`, this.app.context.visit && visibleTop(this)?.toString());
    addEventListener('hashchange', followLink, { signal });
    addEventListener('pagehide', notePlace, { signal });
    for (const follow of [guardTyping, submitByClick, avoidBars]) follow(this, signal);
    if (this.#parked) this.followOrGoHome(this.#parked.invite);
    this.#parked = undefined;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is being moved is back before this runs.
    setTimeout(() => {
      if (this.isConnected || this.#parked) return;
      this.#parked = { invite: this.app.context.visit?.invite };
      this.app.send({ type: 'PARK' });
    });
  }

  /** Notes which invite the page offers, and says whether that is a new one. */
  #noteOffer(): boolean {
    const [name, offer] = [`offer ${this.slotNumber}`, JSON.stringify([this.#given, this.#linked])];
    const isNew = remembered(name) !== offer;
    remember(name, offer);
    return isNew;
  }

  /** After a reload, what the reader did last counts for more than the invite that they came by. */
  #arrive(): void {
    const [given, linked, top] = [this.#given, this.#linked, remembered(`top ${this.slotNumber}`)];
    const isInvited = this.#noteOffer() || (!!linked && linkIsFresh) || [given, linked].includes('broken');
    const known = readInvite(remembered(this.slotNumber));
    if (linked) linkIsFresh = false;
    remember(`top ${this.slotNumber}`, undefined);
    const isPairing = location.hash.startsWith('#pair=') && !this.slotNumber;
    this.begin((isInvited ? (given ?? linked) : undefined) ?? known ?? given);
    if (isPairing || (linked && isInvited)) holdInView(this, 0);
    else if (top && known && arrival?.type === 'reload') holdInView(this, Number(top));
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) this.#arrive();
    else if (this.invite !== this.#invite && (this.#given || !isBlank(this.#invite))) {
      this.#noteOffer();
      this.followOrGoHome(this.#given);
    }
    this.#invite = this.invite;
    super.willUpdate();
  }

  protected override render(): TemplateResult {
    const options = readOptions(this, false);
    if (!('wrong' in options) || options.wrong[0] !== 'game' || this.app.context.visit) return super.render();
    return html`${super.render()}
      <p class="wrong">
        ${msg(str`For a game of your own with the id “${this.game}”, the page has to call registerGame.`)}
      </p>`;
  }

  protected override updated(): void {
    const { visit, dialog } = this.app.context;
    this.toggleAttribute('data-home', !visit && !isSideScreen(dialog) && !this.renderRoot.querySelector('.wrong'));
    if (!this.#parked) super.updated();
  }

  protected override announce(url: string | null): void {
    remember(this.slotNumber, url);
    super.announce(url);
  }
}

define('dicelink-table-view', PostTable);
