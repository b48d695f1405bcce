// What is new since the last look: sentences for screen readers, and passing toasts.
import { msg } from '@lit/localize';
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
import { statusText } from './toolbar.ts';

interface Line {
  text: string;
}

const TOAST_TIME = 5000;
const TOASTS = 3;
const SPOKEN_KEPT = 12;

export const speaker = ({ seat, name }: ChatLine, names: string[]): string =>
  seat === undefined ? `${isolate(name ?? '')} (${msg('watching')})` : isolate(names[seat] ?? '');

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

  protected override willUpdate(): void {
    const { view, names, screen, fairness } = this.scene;
    const [before, { state }] = [this.#before, view];
    const [notices, chat] = [this.#fresh(view.notices), this.#fresh(view.chat)];
    this.#toast(notices.filter((notice) => !isLasting(notice)).map((notice) => noticeText(notice, names)));
    if (!this.chatIsOpen) this.#toast(chat.map((line) => `${speaker(line, names)}: ${line.text}`));

    if (state?.play && screen && before?.lobbyAt === state.lobbyAt) {
      this.#speak(screen.story(state.play, names.map(isolate), before.play ? screen.storyLength(before.play) : 0));
    }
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
