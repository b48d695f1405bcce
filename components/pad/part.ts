// What the pad asks of a game's `pad.ts`, and the pieces that it lends it.
import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { GenericSchema } from 'valibot';
import type { Cell, PadGame, PadResult } from '../../src/game/pad.ts';

export type Reading<Entry> = { entry: Entry } | { problem: string };

/** Holds what has been tapped and typed for one entry. The pad draws it again after each click, input and key. */
export interface Editor<Entry extends Cell = Cell> {
  title(names: string[]): string;
  view(pad: PadGame<Entry>, names: string[]): TemplateResult;
  read(pad: PadGame<Entry>, names: string[]): Reading<Entry>;
  /** True if the key meant something. */
  press?(key: string): boolean;
}

/** A table cell that opens the editor. `label` is all that a screen reader hears of it. */
export type CellView = (at: Required<Cell>, id: string, label: string, content: unknown) => TemplateResult;

export interface PadPart<Entry extends Cell = Cell> {
  styles: CSSResultGroup;
  entrySchema(pad: PadGame): GenericSchema<Entry>;
  result(pad: PadGame<Entry>): PadResult;
  /** The cell whose entry covers this place on the sheet. */
  cell(at: Required<Cell>): Cell;
  /** How to order the names. */
  seating(): string;
  status(turn: number, names: string[]): string;
  rows(pad: PadGame<Entry>, names: string[], cell: CellView): TemplateResult;
  /** Goes under the sheet. */
  notes?(pad: PadGame<Entry>): TemplateResult;
  editor(pad: PadGame<Entry>, at: Required<Cell>): Editor<Entry>;
}

/** The switch between an editor's two ways in. */
export const ways = (
  labels: [dice: string, points: string],
  typing: boolean,
  set: (typing: boolean) => void,
): TemplateResult =>
  html`<div class="row ways">
    ${labels.map(
      (label, index) =>
        html`<button
          type="button"
          class="button grow"
          data-testid=${index ? 'pad-by-points' : 'pad-by-dice'}
          aria-pressed=${typing === !!index}
          @click=${() => set(!!index)}
        >
          ${label}
        </button>`,
    )}
  </div>`;

interface NumberField {
  id: string;
  value: string;
  set(value: string): void;
  label?: string;
  focus?: boolean;
}

export const numberField = ({ id, value, set, label, focus }: NumberField): TemplateResult =>
  html`<input
    data-testid=${id}
    ?data-focus=${focus}
    inputmode="numeric"
    autocomplete="off"
    aria-label=${label ?? nothing}
    aria-describedby="problem"
    .value=${live(value)}
    @input=${(event: Event) => set((event.target as HTMLInputElement).value)}
  />`;
