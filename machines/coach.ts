// One question to a game's coach at a time. A new one takes the place of the last.
import { assign, fromPromise, setup } from 'xstate';
import type { BotView } from '../src/game/bot.ts';
import type { Coaching } from '../src/game/view.ts';

export interface Question {
  view: BotView;
  /** The step of the game that it is about. */
  step?: number;
  /** The entry with which a hint was taken. */
  taken?: number;
}

export type Consult = (view: BotView) => Promise<object>;

export interface Consultation {
  question?: Question;
  answer?: Coaching<object>;
}

type CoachContext = Consultation & { consult: Consult };

export const coachChart = setup({
  types: {} as { context: CoachContext; events: { type: 'ASK'; question: Question }; input: { consult: Consult } },
  actors: {
    consult: fromPromise(({ input: { consult, question } }: { input: CoachContext }) => consult(question!.view)),
  },
  actions: {
    keepQuestion: assign(({ event }) => ({ question: event.question, answer: 'thinking' as const })),
    keepAnswer: assign((_, answer: Coaching<object>) => ({ answer })),
  },
}).createMachine({
  id: 'coach',
  context: ({ input }) => input,
  on: { ASK: { actions: 'keepQuestion', target: '.thinking' } },
  initial: 'idle',
  states: {
    idle: {},
    thinking: {
      invoke: {
        src: 'consult',
        input: ({ context }) => context,
        onDone: { actions: { type: 'keepAnswer', params: ({ event }) => event.output }, target: 'idle' },
        onError: { actions: { type: 'keepAnswer', params: 'failed' }, target: 'idle' },
      },
    },
  },
});
