// The room that each element takes in a post, from before it has loaded. Its view is made to fill that.

export const VIEWS = ['table', 'dice', 'scorecard', 'coach', 'trick', 'hand', 'draft', 'replay'] as const;
export type ViewName = (typeof VIEWS)[number];

/** In pixels, by the attribute that is present. The last that applies counts. */
const HEIGHTS: Record<ViewName, Record<string, number>> = {
  table: { '': 760, bots: 665 },
  dice: {},
  scorecard: { '': 368, dice: 452 },
  coach: { '': 533, need: 555 },
  trick: { '': 265 },
  hand: { '': 184, trump: 258, plays: 429 },
  draft: { '': 516 },
  replay: { '': 129, src: 870 },
};

export const heightOf = (view: ViewName, attributes: string[]): number =>
  Object.entries(HEIGHTS[view]).findLast(([name]) => !name || attributes.includes(name))![1];

/** Room for five dice, or for as many as the shell has counted. */
const AS_DICE =
  'display:inline-block;width:calc(var(--dicelink-dice,5)*1.6em - .2em);overflow-x:clip;white-space:nowrap;text-overflow:ellipsis';

/** On a narrow screen, the games of a table's home page stand under each other. */
const STACKED = 1190;

/** `selector` gives the element with a selector of attributes, and `waiting` what is on show until its view has loaded. */
function rules(view: ViewName, selector: (attributes: string) => string, waiting = selector): string {
  if (view === 'dice') return `${waiting('')}{${AS_DICE}}${waiting('[rollable]')}{width:100%;line-height:44px}`;
  const heights = Object.entries(HEIGHTS[view]).map(
    ([name, height]) => `${selector(name && `[${name}]`)}{--room:${height}px}`,
  );
  const common = `${selector('')}{display:block}${heights.join('')}`;
  // A table keeps that room only on its home page, since a game has to fit the screen.
  if (view === 'table')
    return `${common}@media (max-width:680px){${selector(':not([game])')}{--room:${STACKED}px}}${waiting('')}{display:block;min-height:var(--room)}`;
  return `${common}${selector('')}{min-height:var(--room)${view === 'replay' ? '' : ';max-width:480px'}}`;
}

/** A view takes its width from outside, so an empty grid asks for some where the parent gives only what is asked for. */
const WIDTH = ":host::after{content:'';display:grid;grid-template-columns:minmax(280px,1120px);overflow:hidden}";

const host = (attributes: string): string => (attributes ? `:host(${attributes})` : ':host');

export const shellStyles = (view: ViewName): string =>
  rules(view, host, (attributes) => `${host(attributes)}>:not(:defined)`) + (view === 'dice' ? '' : WIDTH);

/** `dicelink.css`, for a page that is painted before the elements are defined. Without scripts, their text needs no room. */
export const pageStyles = (): string =>
  `@media (scripting:enabled){${VIEWS.map((view) => rules(view, (attributes) => `dicelink-${view}${attributes}:not(:defined)`)).join('')}}\n`;
