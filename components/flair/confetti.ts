// One burst over the box that it stands in.
import { LitElement, css, html, type TemplateResult } from 'lit';
import { range } from '../../src/util/lists.ts';
import { define } from '../kit/element.ts';

const COLOURS = ['#ffcd4d', '#e2533f', '#3d86e8', '#7cc94e', '#e5679c', '#fff7e6'];
const SCRAPS = 36;

class Confetti extends LitElement {
  static override styles = css`
    :host {
      container-type: size;
      position: absolute;
      z-index: 2;
      inset: 0;
      max-height: 100dvh;
      overflow: hidden;
      pointer-events: none;
    }
    i {
      position: absolute;
      top: 30%;
      left: 50%;
      width: 7px;
      height: 12px;
      border-radius: 2px;
      opacity: 0;
      animation: fly var(--time) var(--wait);
    }
    @keyframes fly {
      from {
        opacity: 1;
        animation-timing-function: cubic-bezier(0.1, 0.8, 0.4, 1);
      }
      30% {
        opacity: 1;
        transform: translate(calc(var(--x) * 0.8), var(--y)) rotate(calc(var(--turn) / 3));
        animation-timing-function: ease-in;
      }
      to {
        transform: translate(var(--x), 70cqh) rotate(var(--turn));
      }
    }
    @media (prefers-reduced-motion: reduce) {
      i {
        display: none;
      }
    }
  `;

  protected override render(): TemplateResult[] {
    const between = (low: number, high: number): number => Math.round(low + Math.random() * (high - low));
    return range(SCRAPS).map((index) => {
      const path = `--x:${between(-58, 58)}cqw;--y:${between(-30, 10)}cqh;--turn:${between(-900, 900)}deg`;
      const timing = `--time:${between(1400, 2400)}ms;--wait:${between(0, 250)}ms`;
      return html`<i .style=${`background:${COLOURS[index % COLOURS.length]};${path};${timing}`}></i>`;
    });
  }
}

define('dicelink-confetti', Confetti);
