// `import 'dicelink'` defines the elements.
import {
  defineElements,
  type DicelinkCoach,
  type DicelinkDice,
  type DicelinkReplay,
  type DicelinkScorecard,
  type DicelinkShell,
  type DicelinkTable,
  type DicelinkTrick,
  type ViewName,
} from './shell.ts';

export type { DicelinkShell };

const VIEWS: Record<ViewName, () => Promise<unknown>> = {
  table: () => import('./app/table-element.ts'),
  dice: () => import('./embeds/dice-view.ts'),
  scorecard: () => import('./embeds/scorecard-view.ts'),
  coach: () => import('./embeds/coach-view.ts'),
  trick: () => import('./embeds/trick-view.ts'),
  replay: () => import('./embeds/replay-view.ts'),
};

defineElements((view) => VIEWS[view]());

declare global {
  interface HTMLElementTagNameMap {
    'dicelink-table': DicelinkTable;
    'dicelink-dice': DicelinkDice;
    'dicelink-scorecard': DicelinkScorecard;
    'dicelink-coach': DicelinkCoach;
    'dicelink-trick': DicelinkTrick;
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
