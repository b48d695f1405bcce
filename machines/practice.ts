// A game from a past decision on, against bots. It has no table and no log, and its dice are plain random numbers.
import { assign, fromPromise, setup, type AnyEventObject } from 'xstate';
import type { BotView } from '../src/game/bot.ts';
import type { Move, TableNeed, Rules, Snapshot } from '../src/game/game.ts';
import type { Puzzle } from '../src/game/puzzle.ts';
import { nextSnapshot } from '../src/log/play.ts';
import type { Random } from '../src/util/random.ts';

export interface PracticeInput {
  game: string;
  rules: Rules;
  puzzle: Puzzle;
  random: Random;
  think(view: BotView): Promise<Move>;
  /** Milliseconds before a bot's move. */
  pause(snapshot: Snapshot): number;
}

interface PracticeContext extends PracticeInput {
  snapshot: Snapshot;
  /** Both rise across new starts. */
  step: number;
  rolls: number;
  /** The player's answer to the puzzle. */
  answer?: Move;
}

const EXPERT = 3;

const startOf = ({ rules, puzzle: { value, context } }: PracticeInput): Snapshot =>
  rules.machine.resolveState({ value, context });
const needOf = ({ rules, snapshot }: PracticeContext): TableNeed => rules.need(snapshot);
const seatOf = (context: PracticeContext): number => (needOf(context) as Extract<TableNeed, { kind: 'move' }>).seat;

const played = ({ snapshot, step }: PracticeContext, event: Move): Partial<PracticeContext> => ({
  snapshot: nextSnapshot(snapshot, event as AnyEventObject),
  step: step + 1,
});

export function viewToMove(context: PracticeContext): BotView {
  const seat = seatOf(context);
  return {
    game: context.game,
    context: context.snapshot.context,
    seat,
    cards: context.puzzle.hands[seat],
    level: EXPERT,
  };
}

export const practiceChart = setup({
  types: {} as {
    context: PracticeContext;
    events: { type: 'MOVE'; move: Move } | { type: 'AGAIN' };
    input: PracticeInput;
  },
  actors: { think: fromPromise(({ input }: { input: PracticeContext }) => input.think(viewToMove(input))) },
  actions: {
    startOver: assign(({ context }) => ({ snapshot: startOf(context), step: context.step + 1, answer: undefined })),
    makeMove: assign(({ context }, move: Move) => ({
      ...played(context, { ...move, seat: seatOf(context) }),
      answer: context.answer ?? move,
    })),
    rollDice: assign(({ context }) => {
      const { sides } = needOf(context) as Extract<TableNeed, { kind: 'dice' }>;
      const values = sides.map((count) => 1 + Math.floor(context.random() * count));
      return { ...played(context, { type: 'DICE', values }), rolls: context.rolls + 1 };
    }),
    closeRound: assign(({ context }) => played(context, { type: 'AUDITED' })),
  },
  guards: {
    needs: ({ context }, kind: TableNeed['kind']) => needOf(context).kind === kind,
    isOwnTurn: ({ context }) => seatOf(context) === context.puzzle.seat,
  },
  delays: { pause: ({ context }) => context.pause(context.snapshot) },
}).createMachine({
  id: 'practice',
  context: ({ input }) => ({ ...input, snapshot: startOf(input), step: 0, rolls: 0 }),
  on: { AGAIN: { actions: 'startOver', target: '.looking' } },
  initial: 'looking',
  states: {
    looking: {
      always: [
        { guard: { type: 'needs', params: 'over' }, target: 'over' },
        { guard: { type: 'needs', params: 'dice' }, actions: 'rollDice' },
        { guard: { type: 'needs', params: 'audit' }, actions: 'closeRound' },
        { guard: 'isOwnTurn', target: 'waiting' },
        { target: 'pausing' },
      ],
    },
    waiting: { on: { MOVE: { actions: { type: 'makeMove', params: ({ event }) => event.move }, target: 'looking' } } },
    pausing: { after: { pause: 'thinking' } },
    thinking: {
      invoke: {
        src: 'think',
        input: ({ context }) => context,
        onDone: { actions: { type: 'makeMove', params: ({ event }) => event.output }, target: 'looking' },
        onError: 'failed',
      },
    },
    failed: {},
    over: {},
  },
});
