// Pairing with a device nearby: showing a code, reading the other's, and waiting for the line.
import { assign, fromCallback, fromPromise, raise, setup, type EventObject } from 'xstate';
import type { Code } from '../src/net/nearby/code.ts';
import type { Paired, Pairing, Refusal, Shown } from '../src/net/nearby/pairing.ts';

export type PairingProblem = Refusal | 'apart' | 'expired' | 'no-webrtc';

export interface PairingContext {
  pairing: Pairing;
  /** The other device's code. */
  other?: Code;
  shown?: Shown;
  problem?: PairingProblem;
  paired?: Paired;
}

export type PairingEvent =
  | { type: 'READ'; text: string }
  | { type: 'JUDGED'; verdict: Code | Refusal }
  /** The camera has started, so the browser may now show its address. */
  | { type: 'CAMERA' }
  | { type: 'PAIRED'; paired: Paired };

const verdictOf = (event: PairingEvent): Code | Refusal | undefined =>
  event.type === 'JUDGED' ? event.verdict : undefined;

export const pairingChart = setup({
  types: {} as { context: PairingContext; events: PairingEvent; input: Pairing },
  actors: {
    listen: fromCallback<EventObject, Pairing>(({ input: pairing, sendBack }) => {
      pairing.onPaired = (paired) => sendBack({ type: 'PAIRED', paired });
      return () => pairing.close();
    }),
    makeCode: fromPromise(({ input: { pairing, other } }: { input: PairingContext }) => pairing.show(other)),
    connect: fromPromise(({ input: { pairing, other } }: { input: PairingContext }) => pairing.connect(other!)),
  },
  actions: {
    keep: assign((_, change: Partial<PairingContext>) => change),
    judge: raise(({ context }, text: string) => ({ type: 'JUDGED' as const, verdict: context.pairing.judge(text) })),
    keepCode: assign(({ event }) => ({ other: verdictOf(event) as Code, problem: undefined })),
    keepRefusal: assign(({ event }) => ({ problem: verdictOf(event) as Refusal })),
    withdraw: ({ context }) => context.pairing.withdraw(),
  },
  guards: {
    mayOffer: ({ context }) => context.pairing.mayOffer,
    isRefused: ({ event }) => typeof verdictOf(event) === 'string',
    isAnswer: ({ event }) => !!(verdictOf(event) as Code).answers,
    hidesAddress: ({ context }) => !!context.shown?.hidesAddress,
  },
  delays: { lifetime: 600_000, patience: 12_000 },
}).createMachine({
  id: 'pairing',
  context: ({ input }) => ({ pairing: input }),
  invoke: { src: 'listen', input: ({ context }) => context.pairing },
  on: {
    READ: { actions: { type: 'judge', params: ({ event }) => event.text } },
    JUDGED: [
      { guard: 'isRefused', actions: 'keepRefusal' },
      { guard: 'isAnswer', actions: 'keepCode', target: '.connecting' },
      { actions: 'keepCode', target: '.showing' },
    ],
    PAIRED: { actions: { type: 'keep', params: ({ event }) => ({ paired: event.paired }) }, target: '.paired' },
  },
  initial: 'looking',
  states: {
    looking: {
      entry: { type: 'keep', params: { other: undefined, shown: undefined } },
      always: { guard: 'mayOffer', target: 'showing' },
    },
    showing: {
      entry: { type: 'keep', params: { shown: undefined } },
      after: {
        lifetime: { actions: ['withdraw', { type: 'keep', params: { problem: 'expired' } }], target: 'looking' },
      },
      initial: 'making',
      states: {
        making: {
          on: { CAMERA: { target: 'making', reenter: true } },
          invoke: {
            src: 'makeCode',
            input: ({ context }) => context,
            onDone: { actions: { type: 'keep', params: ({ event }) => ({ shown: event.output }) }, target: 'shown' },
            onError: { actions: { type: 'keep', params: { problem: 'no-webrtc' } }, target: 'shown' },
          },
        },
        shown: { on: { CAMERA: { guard: 'hidesAddress', target: 'making' } } },
      },
    },
    connecting: {
      // A second tap, or a second look at the same screen.
      on: { READ: {} },
      invoke: {
        src: 'connect',
        input: ({ context }) => context,
        onError: { actions: { type: 'keep', params: { problem: 'cut' } }, target: 'looking' },
      },
      after: { patience: { actions: ['withdraw', { type: 'keep', params: { problem: 'apart' } }], target: 'looking' } },
    },
    paired: { type: 'final' },
  },
});
