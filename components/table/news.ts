// What is new since the last look: sentences for screen readers, and passing toasts.
import { msg, str } from '@lit/localize';
import { html, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { ChatLine } from '../../machines/table/view.ts';
import type { TableState } from '../../src/log/state.ts';
import { isolate } from '../kit/language.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { markText } from '../kit/marks.ts';
import { controls } from '../kit/theme.ts';
import { isLasting, noticeText } from './messages.ts';
import type { Scene } from './scene.ts';
import { asideText } from './story.ts';
import { paragraphs, type Line, type Toasts } from './toasts.ts';
import { statusText } from './toolbar.ts';

const SPOKEN_KEPT = 12;

export const speaker = ({ name, watching }: ChatLine): string =>
  watching ? `${isolate(name)} (${msg('watching')})` : isolate(name);

class News extends DicelinkElement {
  static override properties: PropertyDeclarations = { scene: { attribute: false }, chatIsOpen: { attribute: false } };
  static override styles = controls;
  declare scene: Scene;
  declare chatIsOpen: boolean;
  readonly #seen = new WeakSet<object>();
  #spoken: Line[] = [];
  #before?: TableState;
  #status = '';
  #waiting: string[] = [];
  /** How often each mark of this game has been told. */
  #marksTold = new Map<string, number>();

  #fresh<T extends object>(items: T[]): T[] {
    return items.filter((item) => !this.#seen.has(item) && this.#seen.add(item));
  }

  get #toasts(): Toasts {
    return (this.getRootNode() as ParentNode).querySelector('dicelink-toasts')!;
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
      else if (this.#toasts.lines.every((line) => line.text !== text)) this.#toasts.show([text]);
    }
    const hadAsked = before.undo?.device === view.me && before.undo.askedAt !== undefined;
    if (hadAsked && before.step !== state.step && fresh.every(({ kind }) => kind !== 'undo'))
      this.#toasts.show([msg('Too late to undo: the next player had moved.')]);
  }

  protected override willUpdate(): void {
    if (!this.isConnected) return;
    const { view, names, screen, fairness } = this.scene;
    const [before, { state }] = [this.#before, view];
    const [notices, chat] = [this.#fresh(view.notices), this.#fresh(view.chat).filter(({ old }) => !old)];
    this.#toasts.show(notices.filter((notice) => !isLasting(notice)).map((notice) => noticeText(notice, names)));
    if (!this.chatIsOpen) this.#toasts.show(chat.map((line) => `${speaker(line)}: ${line.text}`));

    if (state?.play && screen && before?.lobbyAt === state.lobbyAt) {
      this.#tellAsides(before, state);
      this.#speak(screen.story(state.play, names.map(isolate), before.play ? screen.storyLength(before.play) : 0));
    }
    const waiting = state?.play
      ? view.watchers.flatMap((key) => (view.wishes[key]?.role === 'waiting' && view.wishes[key].name) || [])
      : [];
    this.#toasts.show(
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
      this.#toasts.show([...this.#marksTold].flatMap(([text, count]) => (count > (told.get(text) ?? 0) ? text : [])));
    if (screen || !state?.play) this.#before = state;
    const status = statusText(this.scene);
    if (status !== this.#status && !state?.roll) this.#speak([(this.#status = status)]);
  }

  protected override render(): TemplateResult {
    return html`<div class="unseen" role="log" aria-live="polite" data-testid="announcer">
      ${paragraphs(this.#spoken)}
    </div>`;
  }
}

define('dicelink-news', News);
