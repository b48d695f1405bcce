// This device's requests. One is under way at a time, and is repeated until the log holds it or rules it out.
import { and, assign, fromPromise, not, setup } from 'xstate';
import { canonical, signRequest, type Body, type Request } from '../../src/log/entry.ts';
import { hostKey } from '../../src/log/state.ts';
import type { Pending } from '../../src/log/table-store.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import {
  askedOf,
  hasLanded,
  intentAfter,
  isRuledOut,
  prepare,
  shownPoint,
  type Intent,
  type Prepared,
} from './intents.ts';
import { loadLater } from './once-loaded.ts';
import { portsOf, tellSeated, watching, type ChartInput, type SituationEvent } from './ports.ts';
import { hasHost, isHost, mayAsk, type Situation } from './situation.ts';

export type RequestEvent =
  | SituationEvent
  | { type: 'ASK'; body: Body }
  | { type: 'PROPOSE'; body: Body }
  | { type: 'ASK_AGAIN'; intent: Intent }
  | { type: 'RESUME'; pending?: Pending }
  | { type: 'CONNECTED' };

export interface RequestContext extends ChartInput {
  intents: Intent[];
  /** Something has changed since the last request was prepared. */
  hasNews: boolean;
  pending?: Pending;
  signed?: Request;
}

const MAX_INTENTS = 16;
const ONE_AT_A_TIME = new Set<Body['type']>(['move', 'join', 'start', 'rematch', 'undo', 'claim']);

async function send({ ports, situation, pending, signed }: RequestContext, signal: AbortSignal): Promise<Request> {
  const { replica, mesh, vault, inbox } = ports;
  const { entry, seen } = pending!;
  const signing = signed ? Promise.resolve(signed) : signRequest(vault, entry, seen);
  if (entry.type === 'move' && entry.link)
    return signed && ports.rolling.call ? signed : (await loadLater()).callRoll(ports, pending!, signing);
  const earlier = replica.stored();
  const isCard = entry.type === 'move' && !!entry.proof;
  const [request, later] = await Promise.all([signing, isCard && loadLater(), earlier]);
  // The log may have moved on meanwhile, and a card must not be shown for nothing.
  if (signal.aborted || (isCard && replica.state!.point !== pending!.game)) return request;
  if (isHost(situation)) await (await loadLater()).logOwn(ports, request, seen);
  else if (!signed && situation.hostIsReady) mesh.send(hostKey(situation.state!), { t: 'request', entry: request });
  else if (ports.mayPlead(replica.key)) {
    tellSeated(ports, { t: 'plea', entry: request });
    inbox.take(replica.key, { t: 'plea', entry: request });
  }
  if (entry.type === 'move' && !isHost(situation)) {
    if (later) later.noteSentCard(ports, entry);
    if (!signed) void replica.note({ pending });
  }
  return request;
}

export const requestChart = setup({
  types: {} as { context: RequestContext; events: RequestEvent; input: ChartInput },
  actors: {
    watchSituation: watching(({ situation }) => [
      situation.state,
      situation.standing,
      situation.isInCompany,
      situation.hostIsReady,
      situation.hands,
      situation.disputed,
      situation.doubts,
      situation.resting && situation.late,
      situation.later,
      situation.cards,
      situation.wishes,
      situation.state?.rematching && situation.heard.filter(({ connected }) => connected).length,
    ]),
    prepare: fromPromise(({ input }: { input: RequestContext }) => prepare(input, input.intents)),
    send: fromPromise(({ input, signal }: { input: RequestContext; signal: AbortSignal }) => send(input, signal)),
  },
  actions: {
    note: assign(({ context: { intents } }, situation: Situation) => ({
      situation,
      hasNews: true,
      intents: hasHost(situation) ? intents : intents.filter(({ quiet }) => !quiet),
    })),
    queueLast: assign(({ context: { intents, ports } }, intent: Omit<Intent, 'game'>) => ({
      intents: [...intents, { ...intent, game: shownPoint(ports) }],
      hasNews: true,
    })),
    queueFirst: assign(({ context }, intent: Intent) => ({ intents: [intent, ...context.intents], hasNews: true })),
    resume: assign((_, pending: Pending | undefined) => ({ pending })),
    takeNews: assign({ hasNews: false }),
    takePrepared: assign(({ context }, { pending, settled }: Prepared) => ({
      pending,
      intents: context.intents.filter((intent) => !settled.some((done) => done.intent === intent)),
    })),
    sayWhatWasNotDone({ context }, { settled }: Prepared) {
      for (const { reason } of settled)
        if (reason && reason !== 'repeated') context.ports.notify({ kind: 'not-done', reason });
    },
    keepSignature: assign((_, signed: Request) => ({ signed })),
    askAgain: assign(({ context: { pending, intents } }) => ({
      intents: [...intentAfter(pending!), ...intents],
    })),
    forget: assign({ pending: undefined, signed: undefined, hasNews: true }),
  },
  guards: {
    isWelcome: ({ context: { ports, intents, pending } }, { type }: Body) =>
      intents.length < MAX_INTENTS &&
      !(ONE_AT_A_TIME.has(type) && askedOf(ports, intents, pending).some((body) => body.type === type)),
    isNewProposal: ({ context: { intents, situation } }, body: Body) =>
      hasHost(situation) && intents.every((intent) => canonical(intent.body) !== canonical(body)),
    hostIsReady: ({ context, event }) =>
      event.type === 'SITUATION' && event.situation.hostIsReady && !context.situation.hostIsReady,
    mayAsk: ({ context }) => mayAsk(context.situation),
    hasWork({ context }) {
      const {
        hasNews,
        intents,
        situation: { later },
      } = context;
      return hasNews && !!(intents.length || later?.dutiesOf(context).length || later?.answersOf(context).length);
    },
    hasPending: ({ context }) => !!context.pending,
    hasLanded: ({ context }) => hasLanded(context, context.pending!),
    isRuledOut: ({ context }) => isRuledOut(context, context.pending!),
  },
  delays: { repeat: HEARTBEAT },
}).createMachine({
  id: 'request',
  context: ({ input }) => ({ ...input, intents: [], hasNews: false }),
  invoke: { src: 'watchSituation', input: portsOf },
  on: {
    SITUATION: { actions: { type: 'note', params: ({ event }) => event.situation } },
    ASK: {
      guard: { type: 'isWelcome', params: ({ event }) => event.body },
      actions: { type: 'queueLast', params: ({ event: { body } }) => ({ body }) },
    },
    PROPOSE: {
      guard: { type: 'isNewProposal', params: ({ event }) => event.body },
      actions: { type: 'queueLast', params: ({ event: { body } }) => ({ body, quiet: true }) },
    },
    ASK_AGAIN: { actions: { type: 'queueFirst', params: ({ event }) => event.intent } },
  },
  initial: 'idle',
  states: {
    idle: {
      on: { RESUME: { actions: { type: 'resume', params: ({ event }) => event.pending } } },
      always: [
        { guard: 'hasPending', target: 'underWay' },
        { guard: and(['mayAsk', 'hasWork']), target: 'preparing' },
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
        { guard: and(['mayAsk', 'isRuledOut']), actions: ['askAgain', 'forget'], target: 'idle' },
      ],
      initial: 'held',
      states: {
        held: { always: { guard: and(['mayAsk', not('hasLanded'), not('isRuledOut')]), target: 'sending' } },
        sending: {
          invoke: {
            src: 'send',
            input: ({ context }) => context,
            onDone: { actions: { type: 'keepSignature', params: ({ event }) => event.output }, target: 'sent' },
          },
        },
        sent: {
          always: { guard: not('mayAsk'), target: 'held' },
          on: {
            CONNECTED: 'held',
            SITUATION: {
              guard: 'hostIsReady',
              actions: { type: 'note', params: ({ event }) => event.situation },
              target: 'held',
            },
          },
          after: { repeat: 'held' },
        },
      },
    },
  },
});
