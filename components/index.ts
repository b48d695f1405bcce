// `import 'dicelink'` defines the elements. It loads no view until a page shows one, so a server can import it too.
import { CONSULTO, NOKOSU } from '../machines/games/outlines.ts';
import { checkDefinition } from '../src/game/check.ts';
import type { AnyDefinition } from '../src/game/definition.ts';
import {
  defineElements,
  type DicelinkCoach,
  type DicelinkDice,
  type DicelinkDraft,
  type DicelinkHand,
  type DicelinkReplay,
  type DicelinkScorecard,
  type DicelinkShell,
  type DicelinkTable,
  type DicelinkTrick,
} from './elements.ts';
import type { ViewName } from './embeds/room.ts';

export type { DicelinkShell };

const VIEWS: Record<ViewName, () => Promise<unknown>> = {
  table: () => import('./embeds/table-view.ts'),
  dice: () => import('./embeds/dice-view.ts'),
  scorecard: () => import('./embeds/scorecard-view.ts'),
  coach: () => import('./embeds/coach-view.ts'),
  trick: () => import('./embeds/trick-view.ts'),
  hand: () => import('./embeds/hand-view.ts'),
  draft: () => import('./embeds/draft-view.ts'),
  replay: () => import('./embeds/replay-view.ts'),
};

let registering: Promise<unknown> | undefined;

/** A page registers its games just after this import, and its first table should find them. */
async function loadView(view: ViewName): Promise<unknown> {
  await new Promise((resolve) => setTimeout(resolve));
  await registering;
  return VIEWS[view]();
}

defineElements(loadView);

/** Lets this page's tables and replays use a game. Throws if the definition is wrong, and names the field. */
export function registerGame(definition: AnyDefinition): void {
  checkDefinition(definition);
  if ([CONSULTO, NOKOSU].some(({ id }) => id === definition.id))
    throw new RangeError(`id "${definition.id}" belongs to a built-in game`);
  if (typeof customElements === 'undefined') return;
  registering = Promise.all([import('./outside/register.ts'), registering]).then(
    ([{ register }]) => register(definition),
    reportError,
  );
}

declare global {
  interface HTMLElementTagNameMap {
    'dicelink-table': DicelinkTable;
    'dicelink-dice': DicelinkDice;
    'dicelink-scorecard': DicelinkScorecard;
    'dicelink-coach': DicelinkCoach;
    'dicelink-trick': DicelinkTrick;
    'dicelink-hand': DicelinkHand;
    'dicelink-draft': DicelinkDraft;
    'dicelink-replay': DicelinkReplay;
  }
  interface GlobalEventHandlersEventMap {
    'dicelink-invite': CustomEvent<{ url: string }>;
    'dicelink-move': CustomEvent<{ seat: number; move: Record<string, unknown> }>;
    'dicelink-end': CustomEvent<{ scores: number[] }>;
    'dicelink-open': CustomEvent<{ url: string | null }>;
    'dicelink-turn': CustomEvent<{ title: string | null }>;
  }
}
