// The statecharts, and their states and transitions as plain lists.
import { appChart } from '../machines/app.ts';
import { coachChart } from '../machines/coach.ts';
import { GAMES } from '../machines/games/registry.ts';
import { pairingChart } from '../machines/pairing.ts';
import { practiceChart } from '../machines/practice.ts';
import * as later from '../machines/table/later.ts';
import { pollingChart } from '../machines/table/polling.ts';
import { tableChart } from '../machines/table/table.ts';

const withChildren = (chart) => [
  chart,
  ...Object.values(chart.implementations.actors)
    .filter((actor) => actor.root)
    .flatMap(withChildren),
];

/** The table's chart, and all that run inside it. */
export const TABLE_CHARTS = [
  ...new Set([tableChart, ...Object.values(later).filter(({ root }) => root), pollingChart].flatMap(withChildren)),
];

const rules = await Promise.all(Object.values(GAMES).map((game) => game.loadRules()));
export const CHARTS = [
  ...rules.map(({ machine }) => machine),
  ...TABLE_CHARTS,
  appChart,
  coachChart,
  practiceChart,
  pairingChart,
];

export const statesOf = (node) => [node, ...Object.values(node.states).flatMap(statesOf)];

export const transitionsOf = (node) => [...[...node.transitions.values()].flat(), ...(node.always ?? [])];

function triggerOf({ eventType }) {
  const [, kind, detail] = /^xstate\.(after|done|error)\.([^.]*)/.exec(eventType) ?? [];
  return kind === 'after' ? `after ${detail}` : (kind ?? eventType);
}

function guardOf(guard) {
  if (typeof guard === 'string') return guard;
  if (!guard.guards) return guard.type;
  return guard.name === 'not' ? `not ${guardOf(guard.guards[0])}` : guard.guards.map(guardOf).join(` ${guard.name} `);
}

/** Such as `ROLL [isActingSeat and mayRollAgain]`. */
export const labelOf = (transition) =>
  [triggerOf(transition), transition.guard && `[${guardOf(transition.guard)}]`].filter(Boolean).join(' ');
