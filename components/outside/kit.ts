// The parts that an outside game's board is handed.
import { msg, str } from '@lit/localize';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { keyOf } from '../../machines/outside/offers.ts';
import type { AnyDefinition, TypedMove } from '../../src/game/definition.ts';
import type { BoardView, Colour, Kit, Words } from '../../src/game/looks.ts';
import { cardFace } from '../kit/card.ts';
import { COLOUR_NAMES } from '../kit/colours.ts';
import { dieFace } from '../kit/die.ts';
import { tap } from '../kit/element.ts';
import { seatsView } from '../kit/seats.ts';
import type { OutsideView } from './view.ts';
import { faceOf, labelOf, wordsOf } from './words.ts';

const MOST_PIPS = 7;

const piece = (label: string, face: TemplateResult): TemplateResult =>
  html`<span class="piece" role="img" aria-label=${label}>${face}</span>`;

/** A face that pips cannot show, or a card that has no colour. */
const lettered = (kind: 'die' | 'card', look: string, text: string): TemplateResult =>
  html`<svg
    part=${kind}
    class="${kind} ${look} lettered"
    viewBox="0 0 44 ${kind === 'die' ? 44 : 60}"
    aria-hidden="true"
  >
    ${svg`<text x="22" y=${kind === 'die' ? 30 : 38}>${text}</text>`}
  </svg>`;

function die(value?: number, colour?: Colour): TemplateResult {
  if (value === undefined) return piece(msg('hidden die'), lettered('die', 'back', '?'));
  const look = colour && Object.hasOwn(COLOUR_NAMES, colour) ? colour : undefined;
  const face = value >= 1 && value <= MOST_PIPS ? dieFace(value, look) : lettered('die', look ?? 'plain', `${value}`);
  return piece(look ? `${COLOUR_NAMES[look]()} ${value}` : msg(str`die ${value}`), face);
}

function card(definition: AnyDefinition, words: Words, number?: number): TemplateResult {
  if (number === undefined) return piece(msg('hidden card'), lettered('card', 'back', '❖'));
  const face = faceOf(definition, number);
  return piece(words.cardName(number), face ? cardFace(face) : lettered('card', 'plain', `${number}`));
}

export function kitOf(view: OutsideView, { moves, play, turn }: BoardView<unknown, TypedMove>): Kit<TypedMove> {
  const { definition } = view.snapshot.context.course;
  const words = wordsOf(definition, view.names);
  const legal = new Set(moves.map(keyOf));
  const notes = (note: (seat: number) => unknown): TemplateResult =>
    html`<div class="notes">
      ${view.names.map((_, seat) => html`<div><span class="unseen">${words.name(seat)}: </span>${note(seat)}</div>`)}
    </div>`;
  return {
    ...words,
    html,
    die,
    card: (number) => card(definition, words, number),
    seats: (note) =>
      html`<div class="seats ${definition.places ? 'unranked' : ''}">
        ${seatsView(view, turn)}${note ? notes(note) : nothing}
      </div>`,
    button: (move, content, look = 'button') =>
      html`<button
        class=${look}
        data-testid="move"
        data-type=${move.type}
        data-step
        data-focus
        aria-disabled=${!legal.has(keyOf(move))}
        @click=${tap(() => play(move))}
      >
        ${content ?? labelOf(definition, move, words)}
      </button>`,
  };
}
