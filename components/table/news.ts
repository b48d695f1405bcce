// What is new since the last look: sentences for screen readers, and passing toasts.
import { msg, str } from '@lit/localize';
import { css, html, type PropertyDeclarations, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatLine } from '../../machines/table/view.ts';
import type { TableState } from '../../src/log/state.ts';
import { isolate } from '../kit/language.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { markText } from '../kit/marks.ts';
import { controls } from '../kit/theme.ts';
import { isLasting, noticeText } from './messages.ts';
import type { Scene } from './scene.ts';
import { asideText } from './story.ts';
import { statusText } from './toolbar.ts';

interface Line {
  text: string;
}

const TOAST_TIME = 5000;
const TOASTS = 3;
const SPOKEN_KEPT = 12;

export const speaker = ({ name, watching }: ChatLine): string =>
  watching ? `${isolate(name)} (${msg('watching')})` : isolate(name);

const paragraphs = (lines: Line[]): unknown =>
  repeat(
    lines,
    (line) => line,
    ({ text }) => html`<p>${text}</p>`,
  );

class News extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false }, chatIsOpen: { attribute: false } };
  static override styles = [
    controls,
    css`
      .toasts {
        position: absolute;
        z-index: 2;
        inset: 4px 4px auto;
        display: grid;
        gap: 4px;
        justify-items: center;
        pointer-events: none;
      }
      .toasts p {
        max-width: min(100%, 480px);
        padding: 6px 14px;
        border-radius: 18px;
        background: #17171b;
        box-shadow: 0 2px 10px #0007;
        font-size: 15px;
        overflow-wrap: anywhere;
      }
    `,
  ];
  declare scene: Scene;
  declare chatIsOpen: boolean;
  readonly #seen = new WeakSet<object>();
  #toasts: Line[] = [];
  #spoken: Line[] = [];
  #before?: TableState;
  #status = '';
  #waiting: string[] = [];
  /** How often each mark of this game has been told. */
  #marksTold = new Map<string, number>();

  #fresh<T extends object>(items: T[]): T[] {
    return items.filter((item) => !this.#seen.has(item) && this.#seen.add(item));
  }

  #toast(texts: string[]): void {
    if (!texts.length) return;
    const lines = texts.map((text) => ({ text }));
    this.#toasts = [...this.#toasts, ...lines].slice(-TOASTS);
    setTimeout(() => {
      this.#toasts = this.#toasts.filter((line) => !lines.includes(line));
      this.requestUpdate();
    }, TOAST_TIME);
  }

  #speak(texts: string[]): void {
    this.#spoken = [...this.#spoken, ...texts.map((text) => ({ text }))].slice(-SPOKEN_KEPT);
  }

  /** A bot that stands in for good moves too often for a toast. */
  #tellAsides(before: TableState, state: TableState): void {
    const { screen, names, view } = this.scene;
    const fresh = state.asides.slice(before.asides.length);
    for (const aside of fresh) {
      const text = asideText(aside, screen!, names.map(isolate));
      if (aside.kind === 'bot') this.#speak([text]);
      else if (this.#toasts.every((line) => line.text !== text)) this.#toast([text]);
    }
    const hadAsked = before.undo?.device === view.me && before.undo.askedAt !== undefined;
    if (hadAsked && before.step !== state.step && fresh.every(({ kind }) => kind !== 'undo'))
      this.#toast([msg('Too late to undo: the next player had moved.')]);
  }

  protected override willUpdate(): void {
    const { view, names, screen, fairness } = this.scene;
    const [before, { state }] = [this.#before, view];
    const [notices, chat] = [this.#fresh(view.notices), this.#fresh(view.chat).filter(({ old }) => !old)];
    this.#toast(notices.filter((notice) => !isLasting(notice)).map((notice) => noticeText(notice, names)));
    if (!this.chatIsOpen) this.#toast(chat.map((line) => `${speaker(line)}: ${line.text}`));

    if (state?.play && screen && before?.lobbyAt === state.lobbyAt) {
      this.#tellAsides(before, state);
      this.#speak(screen.story(state.play, names.map(isolate), before.play ? screen.storyLength(before.play) : 0));
    }
    const waiting = state?.play
      ? view.watchers.flatMap((key) => (view.wishes[key]?.role === 'waiting' && view.wishes[key].name) || [])
      : [];
    this.#toast(
      waiting
        .filter((name) => !this.#waiting.includes(name))
        .map((name) => msg(str`${isolate(name)} would like to play.`)),
    );
    this.#waiting = waiting;
    const told = this.#marksTold;
    this.#marksTold = new Map();
    for (const text of fairness?.marks.map((mark) => markText(mark, state!)) ?? [])
      this.#marksTold.set(text, 1 + (this.#marksTold.get(text) ?? 0));
    if (before)
      this.#toast([...this.#marksTold].flatMap(([text, count]) => (count > (told.get(text) ?? 0) ? text : [])));
    if (screen || !state?.play) this.#before = state;
    const status = statusText(this.scene);
    if (status !== this.#status && !state?.roll) this.#speak([(this.#status = status)]);
  }

  protected override render(): TemplateResult {
    return html`<div class="toasts" role="status" data-testid="toasts">${paragraphs(this.#toasts)}</div>
      <div class="unseen" role="log" aria-live="polite" data-testid="announcer">${paragraphs(this.#spoken)}</div>`;
  }
}

define('dicelink-news', News);
