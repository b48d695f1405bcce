import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Piece } from '../../src/games/nokosu/piece.ts';
import { dieFace, dieStyles } from '../kit/die.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { theme } from '../kit/theme.ts';
import { isBlank, readFaces, readFlag } from './attributes.ts';
import { wrong } from './wrong.ts';

interface Face {
  value: number;
  colour?: Piece['colour'];
}

interface Die extends Face {
  kept: boolean;
  rolls: number;
}

const MAX_DICE = 12;
/** Loaded for the first attribute that is more than faces. */
let coloured: typeof import('./coloured-dice.ts') | undefined;

const randomFace = (): number => 1 + Math.floor(Math.random() * 6);
const readAny = (text: string): Face[] | undefined =>
  readFaces(text)?.map((value) => ({ value })) ?? coloured?.readDice(text);
const nameOf = ({ colour, value }: Face): string => (colour ? `${coloured!.suitName(colour)} ${value}` : `${value}`);

export class DiceView extends DicelinkElement {
  static override properties: PropertyDeclarations = { values: {}, kept: {}, rollable: {}, dice: { state: true } };
  static override styles = [
    theme,
    dieStyles,
    css`
      :host {
        display: inline;
        font-size: inherit;
        line-height: 0;
      }
      .wrong {
        line-height: 1.35;
      }
      .dice {
        --die: 1.4em;
        display: inline-flex;
        flex-wrap: wrap;
        gap: 0.2em;
        align-items: center;
        margin-block: -0.2em;
        vertical-align: middle;
      }
      .kept {
        --hue: #ffe9a6;
        border-radius: 21%;
        box-shadow: 0 0 0 2px #b9830a;
      }
      .dice:has(button) {
        margin: 0;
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

  protected override async scheduleUpdate(): Promise<unknown> {
    if (![this.values, this.kept].every((text) => readFaces(text ?? '')))
      coloured ??= await import('./coloured-dice.ts').catch(() => undefined);
    return super.scheduleUpdate();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.dice || ['values', 'kept', 'rollable'].some((name) => changed.has(name))) this.dice = this.#read();
  }

  #read(): typeof this.dice {
    const faces: Face[] | undefined =
      isBlank(this.values) && readFlag(this.rollable)
        ? Array.from({ length: 5 }, () => ({ value: randomFace() }))
        : readAny(this.values ?? '');
    if (!faces?.length || faces.length > MAX_DICE) return 'values';
    const dice = faces.map((face) => ({ ...face, kept: false, rolls: 0 }));
    for (const face of readAny(this.kept ?? '') ?? [{ value: -1 }]) {
      const die = dice.find(
        ({ value, colour, kept }) => value === face.value && colour === (face.colour ?? colour) && !kept,
      );
      if (!die) return 'kept';
      die.kept = true;
    }
    return dice;
  }

  protected override render(): TemplateResult {
    const { dice } = this;
    if (typeof dice === 'string') return wrong(dice, dice === 'values' ? '3 3 5 2 6' : '3 3');
    const faces = dice.map((die) => (die.kept ? msg(str`${nameOf(die)} (kept)`) : nameOf(die))).join(', ');
    const label = msg(str`Dice: ${faces}`);
    if (!readFlag(this.rollable)) {
      return html`<span class="dice" part="surface" role="img" aria-label=${label}
        >${dice.map(({ value, colour, kept }) => html`<span data-testid="die" data-value=${value} data-colour=${colour ?? nothing} class=${kept ? 'kept' : ''}>${dieFace(value, colour)}</span>`)}</span
      >`;
    }
    const roll = (): void =>
      void (this.dice = dice.map((die) =>
        die.kept || !die.value ? die : { ...die, value: randomFace(), rolls: die.rolls + 1 },
      ));
    const button = (die: Die, position: number): TemplateResult => {
      const { value, colour, kept, rolls } = die;
      return html`<button
        data-testid="die"
        data-value=${value}
        data-colour=${colour ?? nothing}
        class=${kept ? 'kept' : ''}
        aria-label=${msg(str`Die ${position + 1}: ${nameOf(die)}`)}
        aria-pressed=${kept}
        @click=${() => (this.dice = dice.map((other) => (other === die ? { ...die, kept: !kept } : other)))}
      >
        ${keyed(rolls, dieFace(value, colour, rolls ? 'landing' : ''))}
      </button>`;
    };
    return html`<span class="dice" part="surface"
      >${dice.map(button)}<button class="roll" data-testid="roll" @click=${roll}>${msg('Roll')}</button
      ><output>${label}</output></span
    >`;
  }
}

define('dicelink-dice-view', DiceView);
