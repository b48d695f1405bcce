// What is new since the last look: sentences for screen readers, passing toasts, and notices that stay.
import { msg, str } from '@lit/localize';
import { html, type ReactiveController, type ReactiveControllerHost } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { ChatLine, Notice, TableView } from '../../machines/table/view.ts';
import type { Mark, Roll, TableState } from '../../src/log/state.ts';
import { isolate, type GameScreen, type Scene } from '../kit/board.ts';
import { noticeText } from './messages.ts';

interface Line {
  text: string;
  until?: number;
}

const TOAST_TIME = 5000;
const TOASTS = 3;
const SPOKEN_KEPT = 12;
const STANDING = new Set<Notice['kind']>(['storage', 'refused']);

export function markText({ kind, seat }: Mark, names: string[]): string {
  const name = isolate(names[seat] ?? '');
  return {
    hint: msg(str`${name} took a hint.`),
    withheld: msg(str`${name} withheld the deck key, so the round is void.`),
    redealt: msg(str`The round is dealt again, since a bot took over from ${name}.`),
    forced: msg(str`The table went on without ${name}.`),
  }[kind];
}

export const rollMarkText = (mark: NonNullable<Roll['mark']>): string =>
  ({
    dropped: msg('Marked roll: a witness dropped out of it.'),
    alone: msg('Marked roll: no second device witnessed it.'),
    again: msg('Marked roll: it had to be asked for again.'),
  })[mark];

export const speaker = ({ seat, name }: ChatLine, names: string[]): string =>
  seat === undefined ? `${isolate(name ?? '')} (${msg('watching')})` : isolate(names[seat] ?? '');

const paragraphs = (lines: Line[]): unknown =>
  repeat(
    lines,
    (line) => line,
    ({ text }) => html`<p>${text}</p>`,
  );

export class News implements ReactiveController {
  standing: Notice[] = [];
  unread = false;
  readonly #host: ReactiveControllerHost;
  readonly #seen = new WeakSet<object>();
  #toasts: Line[] = [];
  #spoken: Line[] = [];
  #before?: TableState;
  #status = '';
  #alarm?: { timer: ReturnType<typeof setTimeout>; at: number };

  constructor(host: ReactiveControllerHost) {
    (this.#host = host).addController(this);
  }

  hostDisconnected(): void {
    clearTimeout(this.#alarm?.timer);
    this.#alarm = undefined;
  }

  /** Renders the host again after this long, at the latest. */
  wakeIn(delay: number): void {
    const at = performance.now() + delay;
    if (this.#alarm && this.#alarm.at <= at) return;
    this.hostDisconnected();
    this.#alarm = { at, timer: setTimeout(() => (this.hostDisconnected(), this.#host.requestUpdate()), delay + 1) };
  }

  dismiss(notice: Notice): void {
    this.standing = this.standing.filter((other) => other !== notice);
    this.#host.requestUpdate();
  }

  read(
    { notices, chat }: TableView,
    scene: Scene | undefined,
    screen: GameScreen | undefined,
    status: string,
    chatIsOpen: boolean,
  ): void {
    const names = scene?.names ?? [];
    const now = performance.now();
    const fresh = <T extends object>(items: T[]): T[] =>
      items.filter((item) => !this.#seen.has(item) && this.#seen.add(item));
    const toasts: string[] = [];
    const spoken: string[] = [];
    for (const notice of fresh(notices)) {
      if (STANDING.has(notice.kind))
        this.standing = [...this.standing.filter(({ kind }) => kind !== notice.kind), notice];
      else toasts.push(noticeText(notice, names));
    }
    const lines = fresh(chat);
    this.unread = !chatIsOpen && (this.unread || lines.length > 0);
    if (!chatIsOpen) toasts.push(...lines.map((line) => `${speaker(line, names)}: ${line.text}`));

    const [before, state] = [this.#before, scene?.state];
    if (state?.play && screen && before?.lobbyAt === state.lobbyAt) {
      spoken.push(...screen.story(state, names.map(isolate), before.play ? screen.storyLength(before) : 0));
      toasts.push(...state.marks.slice(before.marks.length).map((mark) => markText(mark, names)));
      toasts.push(
        ...new Set(state.rolls.slice(before.rolls.length).flatMap(({ mark }) => (mark ? rollMarkText(mark) : []))),
      );
    }
    if (screen || !state?.play) this.#before = state;
    if (status !== this.#status && !state?.roll) spoken.push((this.#status = status));

    this.#spoken = [...this.#spoken, ...spoken.map((text) => ({ text }))].slice(-SPOKEN_KEPT);
    this.#toasts = [
      ...this.#toasts.filter(({ until }) => until! > now),
      ...toasts.map((text) => ({ text, until: now + TOAST_TIME })),
    ].slice(-TOASTS);
    if (this.#toasts.length) this.wakeIn(this.#toasts[0].until! - now);
  }

  toasts(): unknown {
    return paragraphs(this.#toasts);
  }

  spoken(): unknown {
    return paragraphs(this.#spoken);
  }
}
