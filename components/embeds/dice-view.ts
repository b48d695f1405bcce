import { msg, str } from '@lit/localize';
import { css, html, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { dieFace, dieStyles } from '../kit/die.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { theme } from '../kit/theme.ts';
import { isBlank, readFaces, readFlag } from './attributes.ts';
import { wrong } from './wrong.ts';

interface Die {
  value: number;
  kept: boolean;
  rolls: number;
}

const MAX_DICE = 12;
const randomFace = (): number => 1 + Math.floor(Math.random() * 6);

export class DiceView extends DicelinkElement {
  static override properties: PropertyDeclarations = { values: {}, kept: {}, rollable: {}, dice: { state: true } };
  static override styles = [
    theme,
    dieStyles,
    css`
      :host {
        display: inline;
        font-size: inherit;
      }
      .dice {
        --die: 1.4em;
        display: inline-flex;
        flex-wrap: wrap;
        gap: 0.2em;
        align-items: center;
        vertical-align: middle;
      }
      .kept {
        --hue: #ffe9a6;
        border-radius: 21%;
        box-shadow: 0 0 0 2px #b9830a;
      }
      button {
        --die: 44px;
        padding: 0;
        border: 0;
        background: none;
        font: inherit;
        cursor: pointer;
        touch-action: manipulation;
      }
      .roll {
        height: 44px;
        padding: 0 14px;
        border-radius: 10px;
        background: var(--accent);
        color: #2b2105;
        font-weight: 700;
      }
      output {
        position: absolute;
        width: 1px;
        height: 1px;
        overflow: hidden;
        clip-path: inset(50%);
      }
    `,
  ];
  declare values?: string | null;
  declare kept?: string | null;
  declare rollable?: string | null;
  declare dice: Die[] | 'values' | 'kept';

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.dice || ['values', 'kept', 'rollable'].some((name) => changed.has(name))) this.dice = this.#read();
  }

  #read(): typeof this.dice {
    const faces =
      isBlank(this.values) && readFlag(this.rollable)
        ? Array.from({ length: 5 }, randomFace)
        : readFaces(this.values ?? '');
    if (!faces?.length || faces.length > MAX_DICE) return 'values';
    const dice = faces.map((value) => ({ value, kept: false, rolls: 0 }));
    for (const face of readFaces(this.kept ?? '') ?? [0]) {
      const die = dice.find(({ value, kept }) => value === face && !kept);
      if (!die) return 'kept';
      die.kept = true;
    }
    return dice;
  }

  protected override render(): TemplateResult {
    const { dice } = this;
    if (typeof dice === 'string') return wrong(dice, dice === 'values' ? '3 3 5 2 6' : '3 3');
    const faces = dice.map(({ value, kept }) => (kept ? msg(str`${value} (kept)`) : value)).join(', ');
    const label = msg(str`Dice: ${faces}`);
    if (!readFlag(this.rollable)) {
      return html`<span class="dice" part="surface" role="img" aria-label=${label}
        >${dice.map(({ value, kept }) => html`<span data-testid="die" data-value=${value} class=${kept ? 'kept' : ''}>${dieFace(value)}</span>`)}</span
      >`;
    }
    const roll = (): void =>
      void (this.dice = dice.map((die) => (die.kept ? die : { ...die, value: randomFace(), rolls: die.rolls + 1 })));
    const button = (die: Die, position: number): TemplateResult => {
      const { value, kept, rolls } = die;
      return html`<button
        data-testid="die"
        data-value=${value}
        class=${kept ? 'kept' : ''}
        aria-label=${msg(str`Die ${position + 1}: ${value}`)}
        aria-pressed=${kept}
        @click=${() => (this.dice = dice.map((other) => (other === die ? { ...die, kept: !kept } : other)))}
      >
        ${keyed(rolls, dieFace(value, 'plain', rolls ? 'landing' : ''))}
      </button>`;
    };
    return html`<span class="dice" part="surface"
      >${dice.map(button)}<button class="roll" data-testid="roll" @click=${roll}>${msg('Roll')}</button
      ><output>${label}</output></span
    >`;
  }
}

define('dicelink-dice-view', DiceView);
