// The board of a game that has none of its own: what is known, what has just happened, and a button for each move.
import { msg } from '@lit/localize';
import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { Course } from '../../machines/outside/course.ts';
import type { TypedMove } from '../../src/game/definition.ts';
import type { BoardView, Kit } from '../../src/game/looks.ts';
import { attempt } from './slips.ts';
import { ownText, readable, sentenceOf } from './words.ts';

const LINES = 4;
/** With more moves than this, none stands out. */
const FEW = 3;
/** The seats already say these. */
const TOLD = /^(turn|seat|current|player|players|scores)$/;

function facts({ definition, game }: Course, kit: Kit<TypedMove>): string {
  const own = attempt(definition, 'describe', () => definition.describe?.(game!, kit));
  const isFact = ([name, value]: [string, unknown]): boolean =>
    [value].flat().every((each) => typeof each === 'number' || typeof each === 'string') &&
    `${value}` !== '' &&
    !TOLD.test(name);
  const fact = ([name, value]: [string, unknown]): string =>
    `${ownText(definition, name) ?? readable(name)}: ${[value].flat().join(', ')}`;
  return (
    own ??
    Object.entries(game?.context ?? {})
      .filter(isFact)
      .map(fact)
      .join(' · ')
  );
}

/** The last dice, or the last cards that were turned up. */
function centre({ story }: Course, kit: Kit<TypedMove>): unknown {
  const at = story.findLastIndex(({ event }) => ['DICE', 'TURNED', 'DEALT'].includes(event.type));
  const { values = [], cards = [] } = (story[at]?.event ?? {}) as { values?: number[]; cards?: number[] };
  return keyed(at, [...values.map((value) => kit.die(value)), ...cards.map((card) => kit.card(card))]);
}

export function plainBoard(course: Course, view: BoardView<unknown, TypedMove>, kit: Kit<TypedMove>): TemplateResult {
  const { secrets, moves } = view;
  const own = [...secrets.dice.map((value) => kit.die(value)), ...secrets.cards.map((card) => kit.card(card))];
  const lines = course.story.slice(-LINES).map((each) => sentenceOf(course.definition, each, kit));
  const look = (index: number): string => (index || moves.length > FEW ? 'button' : 'primary');
  return html`${kit.seats()}
    <div class="centre">
      <div class="pieces large fresh">${centre(course, kit)}</div>
      <p class="facts" data-testid="facts">${facts(course, kit)}</p>
      <ol class="latest">
        ${lines.map((line) => html`<li>${line}</li>`)}
      </ol>
    </div>
    ${own.length ? html`<div class="pieces" role="group" aria-label=${msg('Your hand')} data-testid="secrets">${own}</div>` : nothing}
    <div class="moves">${moves.map((move, index) => kit.button(move, undefined, look(index)))}</div>`;
}
