// Passing messages, in the line that the toolbar keeps for them.
import { LitElement, css, html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { define } from '../kit/element.ts';

const TOAST_TIME = 5000;
const TOASTS = 3;

export interface Line {
  text: string;
}

/** A line keeps its element, so that a screen reader says only what is new. */
export const paragraphs = (lines: Line[]): unknown =>
  repeat(
    lines,
    (line) => line,
    ({ text }) => html`<p>${text}</p>`,
  );

export class Toasts extends LitElement {
  static override styles = css`
    div {
      display: flex;
      flex-wrap: wrap;
      gap: 2px 4px;
      justify-content: center;
    }
    p {
      margin: 0;
      padding: 1px 10px;
      border-radius: 10px;
      background: #17171b;
      font-size: 14px;
      line-height: 18px;
      text-align: center;
      overflow-wrap: anywhere;
    }
  `;
  lines: Line[] = [];

  show(texts: string[]): void {
    if (!texts.length) return;
    const lines = texts.map((text) => ({ text }));
    this.lines = [...this.lines, ...lines].slice(-TOASTS);
    this.requestUpdate();
    setTimeout(() => {
      this.lines = this.lines.filter((line) => !lines.includes(line));
      this.requestUpdate();
    }, TOAST_TIME);
  }

  protected override render(): TemplateResult {
    return html`<div class="toasts" role="status" data-testid="toasts">${paragraphs(this.lines)}</div>`;
  }
}

define('dicelink-toasts', Toasts);
