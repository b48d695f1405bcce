// A bot's move: for a seat that this device runs a bot for, or for its own player when the turn timer runs out.
import { assign, fromPromise, setup } from 'xstate';
import type { Move } from '../../src/game/game.ts';
import { choiceDue, due } from '../../src/log/due.ts';
import { leadsToRoll } from '../../src/log/rolls.ts';
import { botView } from '../../src/log/state.ts';
import { undoable } from '../../src/log/undo.ts';
import { turnTimer, READING } from './debts.ts';
import { portsOf, watching, type ChartInput, type SituationEvent } from './ports.ts';
import { mayAsk, type Situation } from './situation.ts';

export interface Turn {
  /** Tells this turn from any other. */
  name: string;
  seat: number;
  bot: boolean;
}

export interface BotTurnContext extends ChartInput {
  turn?: Turn;
  move?: Move;
  /** A seat whose time ran out. For as long as the bot rolls, it goes on at a bot's pace, unless the player moves first. */
  lapsed?: number;
}

function turnOf({ ports, situation: { state, me, hands } }: ChartInput): Turn | undefined {
  const wanted = choiceDue(state, me);
  if (!state || !wanted || (!wanted.bot && !state.settings.timer)) return undefined;
  const { seat, bot } = wanted;
  if (state.dealt && (!hands[seat] || hands[seat].includes(-1))) return undefined;
  return { name: `${ports.replica.headAt(state.stepAt)} ${bot}`, seat, bot };
}

const isOver = (context: BotTurnContext): boolean => turnOf(context)?.name !== context.turn!.name;

/** The grant comes before the bot's move. The timer runs on, as the others' does, since the undo may come to nothing. */
const owesGrant = ({ state }: Situation): boolean => !!state && undoable(state)?.askedAt !== undefined;

function seatToMove({ state }: Situation): number | undefined {
  const wanted = due(state);
  return wanted?.kind === 'move' ? wanted.seat : state?.roll?.seat;
}

export const botTurnChart = setup({
  types: {} as { context: BotTurnContext; events: SituationEvent; input: ChartInput },
  actors: {
    watchSituation: watching((input) => [
      turnOf(input)?.name,
      mayAsk(input.situation),
      seatToMove(input.situation),
      input.situation.reading,
      owesGrant(input.situation),
    ]),
    think: fromPromise(({ input: { ports, situation, turn } }: { input: BotTurnContext }) =>
      ports.think(botView(situation.state!, turn!.seat, situation.hands[turn!.seat])),
    ),
  },
  actions: {
    note: assign(({ context: { lapsed } }, situation: Situation) => ({
      situation,
      lapsed: seatToMove(situation) === lapsed ? lapsed : undefined,
    })),
    beginTurn: assign(({ context }) => ({ turn: turnOf(context), move: undefined })),
    handBack: assign({ lapsed: undefined }),
    keepMove: assign((_, move: Move) => ({ move })),
    noteLapse: assign(({ context: { situation, turn, move } }) => ({
      lapsed: !turn!.bot && leadsToRoll(situation.state!, turn!.seat, move!) ? turn!.seat : undefined,
    })),
    showDeadline: ({ context: { ports, situation } }) =>
      ports.learn({ turnEnds: ports.clock.now() + turnTimer(situation.state!) }),
    hideDeadline: ({ context }) => context.ports.learn({ turnEnds: undefined }),
    askForMove: ({ context: { ports, turn, move } }) =>
      ports.ask({ type: 'move', seat: turn!.seat, move: move!, ...(!turn!.bot && { bot: true }) }),
  },
  guards: {
    hasTurn: ({ context }) => mayAsk(context.situation) && !!turnOf(context),
    turnIsOver: ({ context }) => isOver(context),
    isReading: ({ context: { situation } }) =>
      !!situation.reading && !!situation.state!.rules!.followsSummary?.(situation.state!.play!),
    hasRead: ({ context }) => !context.situation.reading,
    mayMove: ({ context }) => !isOver(context) && !owesGrant(context.situation) && !context.ports.isMoving(),
    isForBot: ({ context: { turn, lapsed } }) => turn!.bot || lapsed === turn!.seat,
  },
  delays: {
    pace: ({ context }) => context.ports.pace(context.situation.state!),
    turnTimer: ({ context }) => turnTimer(context.situation.state!),
    reading: READING,
    retry: 250,
  },
}).createMachine({
  id: 'botTurn',
  context: ({ input }) => input,
  invoke: { src: 'watchSituation', input: portsOf },
  on: {
    SITUATION: { actions: { type: 'note', params: ({ event }) => event.situation } },
  },
  initial: 'idle',
  states: {
    idle: { always: { guard: 'hasTurn', actions: 'beginTurn', target: 'turn' } },
    turn: {
      always: { guard: 'turnIsOver', target: 'idle' },
      initial: 'starting',
      states: {
        starting: {
          always: [
            { guard: 'isForBot', actions: 'handBack', target: 'playing' },
            { guard: 'isReading', target: 'reading' },
            { target: 'countingDown' },
          ],
        },
        reading: { always: { guard: 'hasRead', target: 'countingDown' }, after: { reading: 'countingDown' } },
        countingDown: {
          entry: 'showDeadline',
          exit: 'hideDeadline',
          after: { turnTimer: { target: ['playing.pause.over', 'playing.mind'] } },
        },
        playing: {
          type: 'parallel',
          states: {
            pause: { initial: 'running', states: { running: { after: { pace: 'over' } }, over: { type: 'final' } } },
            mind: {
              initial: 'thinking',
              states: {
                thinking: {
                  invoke: {
                    src: 'think',
                    input: ({ context }) => context,
                    onDone: { actions: { type: 'keepMove', params: ({ event }) => event.output }, target: 'decided' },
                    onError: 'failed',
                  },
                },
                failed: { after: { retry: 'thinking' } },
                decided: { type: 'final' },
              },
            },
          },
          onDone: 'ready',
        },
        // A move that was made in time counts, however long others keep it out of the log. It may also be refused.
        ready: {
          always: { guard: 'mayMove', actions: ['noteLapse', 'askForMove'], target: 'moved' },
          after: { retry: { target: 'ready', reenter: true } },
        },
        moved: {},
      },
    },
  },
});
