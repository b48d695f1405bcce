// An outside game's sounds, chart of the lead and poster.
import { html } from 'lit';
import type { OutsideSnapshot } from '../../machines/outside/chart.ts';
import type { AnyDefinition } from '../../src/game/definition.ts';
import { range } from '../../src/util/lists.ts';
import type { Cue, GameFlair } from '../flair/games.ts';
import { cardFace } from '../kit/card.ts';
import { dieFace } from '../kit/die.ts';
import { attempt } from './slips.ts';
import { faceOf } from './words.ts';

const CUES: Record<string, Cue> = {
  DICE: 'dice',
  ROLLED: 'dice',
  DEALT: 'shuffle',
  DRAWN: 'card',
  TURNED: 'card',
  SHOWN: 'sweep',
};
const POSTER_DICE = ['red', 'plain', 'blue', 'plain', 'yellow'];

export const flairFor = (definition: AnyDefinition): GameFlair<OutsideSnapshot> => ({
  cues({ context: { course: before } }, { context: { course } }) {
    const moved: Cue = `${before.scores}` !== `${course.scores}` ? 'score' : course.shown.length ? 'card' : 'die';
    return course.story.slice(before.story.length).map(({ event }) => CUES[event.type] ?? moved);
  },

  /** Only where the highest score wins. */
  course({ context: { course } }) {
    if (definition.places || course.fault) return undefined;
    const totals = attempt(definition, 'scores', () => course.story.map(({ after }) => definition.scores(after)));
    const steps = totals?.filter((scores, step) => `${scores}` !== `${totals[step - 1]}`);
    return steps && steps.length > 2 ? steps : undefined;
  },

  poster: () =>
    POSTER_DICE.map((colour, index) => {
      const cards = range(definition.deck?.cards(definition.seats[0]) ?? 0);
      const face = cards.length ? faceOf(definition, Math.floor(((index * 1.17 + 0.1) / 5) * cards.length)) : undefined;
      return face
        ? html`<b .style=${'--card:min(48cqh,15cqw)'}>${cardFace(face)}</b>`
        : dieFace(((index * 2 + 2) % 5) + 2, colour);
    }),
});
