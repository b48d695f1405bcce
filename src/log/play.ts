// Feeding the game's statechart.
import { createActor, type AnyEventObject, type AnyStateMachine } from 'xstate';
import type { GameInput, Rules, Snapshot } from '../game/game.ts';
import { LIMITS } from './limits.ts';
import { withMark, type Marking } from './marks.ts';
import { need, type TableState } from './state.ts';
import { openTally } from './tally.ts';

type Scope = Parameters<AnyStateMachine['transition']>[2];
const scopes = new WeakMap<AnyStateMachine, Scope>();

// XState's `transition()` builds a fresh actor for every call. Game machines have no effects, so one scope serves all.
function inertScope(machine: AnyStateMachine): Scope {
  if (!scopes.has(machine)) {
    const self = createActor(machine, { input: { players: 3 } });
    const ignore = (): void => {};
    scopes.set(machine, {
      self,
      system: self.system,
      id: '',
      sessionId: '',
      logger: ignore,
      defer: ignore,
      emit: ignore,
      stopChild: ignore,
      actionExecutor: ignore,
    });
  }
  return scopes.get(machine)!;
}

export const firstSnapshot = (machine: AnyStateMachine, input: GameInput): Snapshot =>
  machine.getInitialSnapshot(inertScope(machine), input);

export const nextSnapshot = (snapshot: Snapshot, event: AnyEventObject): Snapshot =>
  snapshot.machine.transition(snapshot, event, inertScope(snapshot.machine));

/** Takes the game one step on, which outdates every move made before it. */
export const withPlay = (state: TableState, play: Snapshot | undefined): TableState => ({
  ...state,
  play,
  stepAt: state.length + 1,
  playedAt: state.length,
  step: state.step + 1,
  undo: undefined,
});

export function begin(state: TableState, rules: Rules): TableState {
  const { options, variant, rounds } = state.settings;
  const first = firstSnapshot(rules.machine, { players: state.seats.length, options, variant, rounds });
  // Every device starts a game with its chores paid off.
  return withPlay({ ...openTally(state), rules, step: state.step + LIMITS.chores }, first);
}

export const advance = (state: TableState, event: AnyEventObject): TableState =>
  withPlay(state, nextSnapshot(state.play!, event));

/**
 * Outdates every move under way. A request that is cut off may have shown a link to the host, so every device has
 * to commit afresh.
 */
export const interrupt = (state: TableState): TableState => ({
  ...state,
  stepAt: state.length + 1,
  devices: state.devices.map((device) => ({ ...device, chain: undefined })),
});

/** Voids the round in hand, with a mark. */
export function redeal(state: TableState, marking: Marking): TableState {
  if (!need(state)) return state;
  return interrupt({
    ...advance(withMark(state, marking), { type: 'REDEAL' }),
    deal: undefined,
    roll: undefined,
  });
}
