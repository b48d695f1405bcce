// Catching up: fetching, page by page, what another device has and this one lacks.
import { assign, enqueueActions, fromPromise, setup } from 'xstate';
import { nextHead, type Entry } from '../../src/log/entry.ts';
import { LIMITS } from '../../src/log/limits.ts';
import type { Page } from '../../src/log/pages.ts';
import { hostKey } from '../../src/log/state.ts';
import { HEARTBEAT, type Heard } from '../../src/net/mesh.ts';
import { deadlineChart, type DeadlineEvent } from './deadline.ts';
import { takeOffer } from './offers.ts';
import { answering, portsOf, watching, type ChartInput, type SituationEvent } from './ports.ts';
import type { Situation } from './situation.ts';

export interface CatchingUpContext extends ChartInput {
  source?: string;
  /** The last source that did not deliver. It gives way to the others. */
  failed?: string;
  /** Sources that sent something false, and are not asked for a while. */
  shunned: string[];
  /** The pages so far: where they start, and the head at their end. */
  received?: { from: number; head: string; entries: Entry[]; seal?: string };
}

type PageEvent = { type: 'PAGE'; sender: string; page: Page };

const SHUN = 10_000;

function hasMore({ state, key: me, votedTerm }: Situation, { status, connected }: Heard): boolean {
  if (!status.length || !connected) return false;
  if (status.host !== me && (status.rank !== 0 || status.term < votedTerm)) return false;
  if (!state || status.term > state.term) return true;
  return status.term === state.term && status.host === hostKey(state) && status.length > state.length;
}

const bestSource = ({ situation, shunned, failed }: CatchingUpContext): string | undefined =>
  situation.heard
    .filter((peer) => !shunned.includes(peer.key) && hasMore(situation, peer))
    .sort((a, b) => Number(a.key === failed) - Number(b.key === failed) || b.status.term - a.status.term)[0]?.key;

function continues({ ports, source, received }: CatchingUpContext, { sender, page }: PageEvent): boolean {
  const { from, base, entries, seal } = page;
  if (sender !== source || from + entries.length > LIMITS.entries || (!seal && !entries.length)) return false;
  return received
    ? base === received.head && from === received.from + received.entries.length
    : ports.replica.headAt(from) === base;
}

export const catchingUpChart = setup({
  types: {} as { context: CatchingUpContext; events: SituationEvent | PageEvent | DeadlineEvent; input: ChartInput },
  actors: {
    watchSituation: watching(({ situation }) =>
      situation.heard.flatMap((peer) => (hasMore(situation, peer) ? peer.key : [])),
    ),
    deadline: deadlineChart,
    hearPages: answering('page', async ({ replica }, sender, page, sendBack) => {
      await replica.recall(page.from);
      sendBack({ type: 'PAGE', sender, page });
    }),
    adopt: fromPromise(({ input: { ports, source, received } }: { input: CatchingUpContext }) =>
      takeOffer(ports, source!, { ...received!, seal: received!.seal! }),
    ),
  },
  actions: {
    note: assign((_, situation: Situation) => ({ situation })),
    chooseSource: assign(({ context }) => ({ source: bestSource(context), failed: undefined, received: undefined })),
    askForPage({ context: { ports, source, received } }) {
      ports.mesh.send(source!, {
        t: 'pull',
        probes: received ? [[received.from + received.entries.length, received.head]] : ports.replica.probes(),
      });
    },
    keepPage: assign(({ context: { received } }, { from, base, entries, seal }: Page) => ({
      received: {
        from: received?.from ?? from,
        entries: [...(received?.entries ?? []), ...entries],
        head: seal ? base : entries.reduce(nextHead, base),
        seal,
      },
    })),
    passOver: assign(({ context }) => ({ failed: context.source })),
    forgetPages: assign({ received: undefined }),
    shun: enqueueActions(({ context: { source, shunned }, enqueue }) => {
      enqueue.assign({ shunned: [...shunned, source!] });
      enqueue.spawnChild('deadline', { id: source, input: { name: source!, delay: SHUN } });
    }),
    forgive: enqueueActions(({ context, enqueue }, key: string) => {
      enqueue.assign({ shunned: context.shunned.filter((other) => other !== key) });
      enqueue.stopChild(key);
    }),
  },
  guards: {
    hasSource: ({ context }) => !!bestSource(context),
    isNextPage: ({ context, event }) => event.type === 'PAGE' && continues(context, event),
    hasLastPage: ({ context }) => !!context.received?.seal,
    wasRefused: (_, verdict: string) => verdict === 'refused',
  },
  delays: { patience: 2 * HEARTBEAT },
}).createMachine({
  id: 'catchingUp',
  context: ({ input }) => ({ ...input, shunned: [] }),
  invoke: { src: 'watchSituation', input: portsOf },
  on: {
    SITUATION: { actions: { type: 'note', params: ({ event }) => event.situation } },
    PASSED: { actions: { type: 'forgive', params: ({ event }) => event.name } },
  },
  initial: 'upToDate',
  states: {
    upToDate: { entry: 'forgetPages', always: { guard: 'hasSource', actions: 'chooseSource', target: 'asking' } },
    asking: {
      entry: 'askForPage',
      invoke: { src: 'hearPages', input: portsOf },
      on: {
        PAGE: {
          guard: 'isNextPage',
          actions: { type: 'keepPage', params: ({ event }) => event.page },
          target: 'received',
        },
      },
      after: { patience: { actions: 'passOver', target: 'upToDate' } },
    },
    received: { always: [{ guard: 'hasLastPage', target: 'checking' }, { target: 'asking' }] },
    checking: {
      invoke: {
        src: 'adopt',
        input: ({ context }) => context,
        onDone: [
          {
            guard: { type: 'wasRefused', params: ({ event }) => event.output.kind },
            actions: 'shun',
            target: 'upToDate',
          },
          { target: 'upToDate' },
        ],
      },
    },
  },
});
