// This device's requests. One is under way at a time, and is repeated until the log holds it or rules it out.
import { and, assign, fromPromise, not, setup } from 'xstate';
import { objection } from '../../src/log/apply.ts';
import { signRequest, type Body, type Request } from '../../src/log/entry.ts';
import { hostKey } from '../../src/log/state.ts';
import type { Pending } from '../../src/log/table-store.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import { dutyOf } from './duties.ts';
import {
  askedOf,
  gameHead,
  hasLanded,
  intentAfter,
  isRuledOut,
  prepare,
  type Intent,
  type Prepared,
} from './intents.ts';
import { finishRoll } from './ordering.ts';
import { portsOf, watching, type ChartInput, type SituationEvent } from './ports.ts';
import { hasHost, isHost, type Situation } from './situation.ts';

export type RequestEvent =
  | SituationEvent
  | { type: 'ASK'; body: Body }
  | { type: 'ASK_AGAIN'; intent: Intent }
  | { type: 'RESUME'; pending?: Pending }
  | { type: 'CONNECTED' };

export interface RequestContext extends ChartInput {
  intents: Intent[];
  /** Something has changed since the last request was prepared. */
  hasNews: boolean;
  pending?: Pending;
  signed?: Request;
  /** The pending request may have reached another device. */
  hasLeft: boolean;
}

const MAX_INTENTS = 16;
const ONE_AT_A_TIME = new Set<Body['type']>(['move', 'join', 'start']);

async function send({ ports, situation, pending, signed }: RequestContext, signal: AbortSignal): Promise<Request> {
  const { replica, mesh, vault, games } = ports;
  const { entry, seen } = pending!;
  const hosting = isHost(situation);
  const earlier = replica.stored();
  // A host's move is stored as part of the log. A guest's note stays until the next, so that a reload sheds no mark.
  const noted = !hosting && entry.type === 'move' ? replica.note({ pending }) : earlier;
  // Only a roll gives something away by leaving, so only a roll waits for its own note.
  const [request] = await Promise.all([signed ?? signRequest(vault, entry, seen), 'link' in entry ? noted : earlier]);
  if (signal.aborted) return request;
  if (!hosting) mesh.send(hostKey(situation.state!), { t: 'request', entry: request });
  else
    await replica.append(async (branch) => {
      if (branch.headAt(entry.at) !== seen || objection(branch.state!, entry, games)) return;
      await branch.add(request, {});
      await finishRoll(ports, branch);
    });
  return request;
}

export const requestChart = setup({
  types: {} as { context: RequestContext; events: RequestEvent; input: ChartInput },
  actors: {
    watchSituation: watching(({ situation: { state, standing, hands } }) => [state, standing, hands]),
    prepare: fromPromise(({ input }: { input: RequestContext }) => prepare(input, input.intents)),
    send: fromPromise(({ input, signal }: { input: RequestContext; signal: AbortSignal }) => send(input, signal)),
  },
  actions: {
    note: assign((_, situation: Situation) => ({ situation, hasNews: true })),
    queueLast: assign(({ context: { intents, ports } }, body: Body) => ({
      intents: [...intents, { body, game: gameHead(ports.replica) }],
      hasNews: true,
    })),
    queueFirst: assign(({ context }, intent: Intent) => ({ intents: [intent, ...context.intents], hasNews: true })),
    resume: assign((_, pending: Pending | undefined) => ({ pending, hasLeft: true })),
    takeNews: assign({ hasNews: false }),
    takePrepared: assign(({ context }, { pending, settled }: Prepared) => ({
      pending,
      hasLeft: false,
      intents: context.intents.filter((intent) => !settled.some((done) => done.intent === intent)),
    })),
    sayWhatWasNotDone({ context }, { settled }: Prepared) {
      for (const { reason } of settled)
        if (reason && reason !== 'repeated') context.ports.notify({ kind: 'not-done', reason });
    },
    noteLeaving: assign(({ context }) => ({ hasLeft: context.hasLeft || !isHost(context.situation) })),
    keepSignature: assign((_, signed: Request) => ({ signed })),
    askAgain: assign(({ context: { pending, hasLeft, intents } }) => ({
      intents: [...intentAfter(pending!, hasLeft), ...intents],
    })),
    forget: assign({ pending: undefined, signed: undefined, hasNews: true }),
  },
  guards: {
    isWelcome: ({ context: { ports, intents, pending } }, { type }: Body) =>
      intents.length < MAX_INTENTS &&
      !(ONE_AT_A_TIME.has(type) && askedOf(ports.replica, intents, pending).some((body) => body.type === type)),
    hasHost: ({ context }) => hasHost(context.situation),
    hasWork: ({ context }) => context.hasNews && (context.intents.length > 0 || !!dutyOf(context)),
    hasPending: ({ context }) => !!context.pending,
    hasLanded: ({ context }) => hasLanded(context, context.pending!),
    isRuledOut: ({ context }) => isRuledOut(context, context.pending!),
  },
  delays: { repeat: HEARTBEAT },
}).createMachine({
  id: 'request',
  context: ({ input }) => ({ ...input, intents: [], hasNews: false, hasLeft: false }),
  invoke: { src: 'watchSituation', input: portsOf },
  on: {
    SITUATION: { actions: { type: 'note', params: ({ event }) => event.situation } },
    ASK: {
      guard: { type: 'isWelcome', params: ({ event }) => event.body },
      actions: { type: 'queueLast', params: ({ event }) => event.body },
    },
    ASK_AGAIN: { actions: { type: 'queueFirst', params: ({ event }) => event.intent } },
  },
  initial: 'idle',
  states: {
    idle: {
      on: { RESUME: { actions: { type: 'resume', params: ({ event }) => event.pending } } },
      always: [
        { guard: 'hasPending', target: 'underWay' },
        { guard: and(['hasHost', 'hasWork']), target: 'preparing' },
      ],
    },
    preparing: {
      entry: 'takeNews',
      invoke: {
        src: 'prepare',
        input: ({ context }) => context,
        onDone: {
          actions: [
            { type: 'sayWhatWasNotDone', params: ({ event }) => event.output },
            { type: 'takePrepared', params: ({ event }) => event.output },
          ],
          target: 'idle',
        },
      },
    },
    underWay: {
      always: [
        { guard: 'hasLanded', actions: 'forget', target: 'idle' },
        { guard: and(['hasHost', 'isRuledOut']), actions: ['askAgain', 'forget'], target: 'idle' },
      ],
      initial: 'held',
      states: {
        held: { always: { guard: and(['hasHost', not('hasLanded'), not('isRuledOut')]), target: 'sending' } },
        sending: {
          entry: 'noteLeaving',
          invoke: {
            src: 'send',
            input: ({ context }) => context,
            onDone: { actions: { type: 'keepSignature', params: ({ event }) => event.output }, target: 'sent' },
          },
        },
        sent: {
          always: { guard: not('hasHost'), target: 'held' },
          on: { CONNECTED: 'held' },
          after: { repeat: 'held' },
        },
      },
    },
  },
});
