// `import 'dicelink'` defines the elements. It loads no view until a page shows one, so a server can import it too.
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

defineElements((view) => VIEWS[view]());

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
