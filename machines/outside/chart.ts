// The chart that the log runs for an outside game. It holds the game's own snapshot, and stops at its first fault.
import { assign, setup, type AnyEventObject, type SnapshotFrom } from 'xstate';
import type { AnyDefinition } from '../../src/game/definition.ts';
import type { GameInput, Move } from '../../src/game/game.ts';
import { canonical } from '../../src/log/entry.ts';
import { range } from '../../src/util/lists.ts';
import { hasSecrets, withFault, type Course } from './course.ts';
import { afterMove, orFault } from './moves.ts';
import { listMoves } from './offers.ts';
import { Fault, bounded, outcomeOf, start } from './sandbox.ts';
import { NO_SECRETS } from './secrets.ts';
import { afterAnswer, settle } from './steps.ts';

/** Without secrets, every device can see at once that a seat has no move. */
function withOffer(course: Course): Course {
  const { need, definition } = course;
  if (need.kind !== 'move' || need.automatic || hasSecrets(definition)) return course;
  const moves = outcomeOf(() => listMoves(course, need.seat, NO_SECRETS));
  return moves instanceof Fault ? withFault(course, moves.message) : course;
}

function firstCourse(definition: AnyDefinition, input: GameInput): Course {
  const { players } = input;
  const defaults = Object.entries(definition.options ?? {}).map(([name, [first]]) => [name, first]);
  const options = { ...Object.fromEntries(defaults), ...JSON.parse(canonical(input.options ?? {})) };
  const course: Course = {
    ...{ definition, players, wanted: { kind: 'over' }, need: { kind: 'over' } },
    ...{ scores: range(players).map(() => 0), places: range(players).map(() => 1), roundsScored: 0 },
    ...{ isInterlude: false, followsSummary: false, dealsAgain: false },
    ...{ story: [], mover: 0, shown: [], mayUndo: false, entries: 0, idle: 0 },
  };
  const begin = (): Course => settle({ ...course, game: start(bounded(definition.machine), { ...input, options }) });
  return withOffer(orFault(course, begin));
}

/** A move is asked about several times on its way into the log. */
const lastTried = new WeakMap<Course, { key: string; next?: Course }>();

export function tryMove(course: Course, move: Move): Course | undefined {
  const key = canonical(move);
  if (lastTried.get(course)?.key !== key) {
    const next = afterMove(course, move);
    lastTried.set(course, { key, next: next && withOffer(next) });
  }
  return lastTried.get(course)!.next;
}

function after(course: Course, event: AnyEventObject): Course | undefined {
  if (!('seat' in event)) return withOffer(orFault(course, () => afterAnswer(course, event)));
  const move: Move = { ...event };
  delete move.seat;
  return tryMove(course, move);
}

export const outsideChart = (definition: AnyDefinition) =>
  setup({
    types: {} as { context: { course: Course }; input: GameInput },
    guards: {
      isAllowed: ({ context, event }) => !('seat' in event) || !!after(context.course, event),
      hasFault: ({ context }) => !!context.course.fault,
      isOver: ({ context }) => context.course.need.kind === 'over',
    },
    actions: {
      step: assign(({ context, event }) => ({ course: after(context.course, event)! })),
    },
  }).createMachine({
    id: 'outside',
    context: ({ input }) => ({ course: firstCourse(definition, input) }),
    initial: 'playing',
    states: {
      playing: {
        always: [
          { guard: 'hasFault', target: 'stopped' },
          { guard: 'isOver', target: 'over' },
        ],
        on: { '*': { guard: 'isAllowed', actions: 'step' } },
      },
      stopped: {},
      over: { type: 'final' },
    },
  });

export type OutsideSnapshot = SnapshotFrom<ReturnType<typeof outsideChart>>;
