// Catching up: fetching, page by page, what another device has and this one lacks.
import { and, assign, enqueueActions, fromCallback, fromPromise, setup, type EventObject } from 'xstate';
import { loadDisputes, type ExaminedAhead, type Verdict } from '../../src/log/adoption.ts';
import { nextHead } from '../../src/log/entry.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { exceeds } from '../../src/log/nesting.ts';
import { isFull, type Page } from '../../src/log/pages.ts';
import type { Heard } from '../../src/net/mesh.ts';
import { deadlineChart, type DeadlineEvent } from './deadline.ts';
import { takeOffer } from './offers.ts';
import { watch, type ChartInput, type SituationEvent } from './ports.ts';
import type { Situation } from './situation.ts';
import { sourcesOf, type Lane } from './sources.ts';

export interface CatchingUpContext extends ChartInput {
  lane: Lane;
  source?: string;
  /** The latest sources, oldest first. Each gives way to the others. */
  asked: string[];
  /** Sources that sent nothing of use, and are not asked for a while. */
  shunned: string[];
  /** How long a source may go on while another waits. It doubles, so that a long log gets through in the end. */
  turn: number;
  overrun?: boolean;
  /** Sources that have given way to a nearer one since the log last grew. Two could do so for ever. */
  interrupted: string[];
  /** The pages so far: where they start, and the head at their end. */
  received?: { from: number; head: string; pages: number; entries: object[]; seal?: string };
}

type PageEvent = { type: 'PAGE'; page: Page };

const MAX_PAGES = LIMITS.recordBytes / LIMITS.messageBytes;
const AFRESH = { turn: 3000, interrupted: [] as string[] };
/** Entries. */
const NEAR = 64;
const SHUN = 5000;
/** What another guest is ahead by is most often on its way from the host. */
const HESITATION: Record<Lane, number> = { leader: 0, players: 400, watchers: 1200 };

const candidates = (context: CatchingUpContext): string[] =>
  sourcesOf({ ...context, situation: context.ports.situation() }, context.lane).filter(
    (key) => !context.shunned.includes(key),
  );

function continues({ ports, received }: CatchingUpContext, { from, base, entries, seal }: Page): boolean {
  if (from + entries.length > LIMITS.entries || (!seal && !isFull(entries))) return false;
  // Junk takes far more memory than entries of the same size.
  if (
    (received?.pages ?? 0) >= MAX_PAGES ||
    exceeds(JSON.stringify(entries), { nesting: LIMITS.nesting, containers: 1 + 12 * entries.length })
  )
    return false;
  return received
    ? base === received.head && from === received.from + received.entries.length
    : ports.replica.headAt(from) === base;
}

export const catchingUpChart = setup({
  types: {} as {
    context: CatchingUpContext;
    events: SituationEvent | PageEvent | DeadlineEvent;
    input: ChartInput & { lane: Lane };
  },
  actors: {
    watchSituation: fromCallback<EventObject, CatchingUpContext>(({ input: { ports, lane }, sendBack }) =>
      watch(ports, (input) => sourcesOf(input, lane), sendBack),
    ),
    deadline: deadlineChart,
    hearPages: fromCallback<EventObject, CatchingUpContext>(({ input: { ports, source }, sendBack }) =>
      ports.inbox.on('page', async (sender, page) => {
        if (sender !== source) return;
        await ports.replica.recall(page.from);
        sendBack({ type: 'PAGE', page });
      }),
    ),
    adopt: fromPromise<Verdict, CatchingUpContext>(async ({ input: { ports, source, received }, signal }) => {
      const offer = { ...received!, seal: received!.seal! };
      const take = (examined?: ExaminedAhead): Promise<Verdict> => takeOffer(ports, source!, offer, examined);
      return offer.pages > 1 && ports.replica.state
        ? (await loadDisputes()).checkAside(ports.replica, offer, signal, take)
        : take();
    }),
  },
  actions: {
    // However the log has grown, or a source could save up a long turn.
    note: assign(({ context }, situation: Situation) => ({
      situation,
      ...(situation.state?.head !== context.situation.state?.head && AFRESH),
    })),
    chooseSource: assign(({ context }) => {
      const { asked } = context;
      const [source] = candidates(context).sort((a, b) => asked.indexOf(a) - asked.indexOf(b));
      return { source, asked: [...asked.filter((key) => key !== source).slice(-LIMITS.watchers), source] };
    }),
    askForPage({ context: { ports, source, received } }) {
      ports.mesh.send(source!, {
        t: 'pull',
        probes: received ? [[received.from + received.entries.length, received.head]] : ports.replica.probes(),
      });
    },
    keepPage: assign(({ context: { received } }, { from, base, entries, seal }: Page) => ({
      received: {
        from: received?.from ?? from,
        pages: 1 + (received?.pages ?? 0),
        entries: [...(received?.entries ?? []), ...entries],
        head: seal ? base : entries.reduce<string>(nextHead, base),
        seal,
      },
    })),
    forgetPages: assign({ received: undefined, overrun: false }),
    noteOverrun: assign({ overrun: true }),
    beginTurn: assign({ overrun: false }),
    lengthenTurn: assign(({ context }) => ({ turn: context.turn * 2 })),
    noteInterruption: assign(({ context }) => ({
      interrupted: [...context.interrupted.slice(-LIMITS.watchers), context.source!],
    })),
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
    hasSource: ({ context }) => candidates(context).length > 0,
    isNextPage: ({ context, event }) => event.type === 'PAGE' && continues(context, event.page),
    hasOverrun: ({ context }) => !!context.overrun && candidates(context).some((key) => key !== context.source),
    // A source that sends junk can lengthen its turn at will, and must not keep the next few entries away.
    hasNearerSource({ context }) {
      const { state, heard } = context.ports.situation();
      const others = candidates(context).filter((key) => key !== context.source);
      const isNear = ({ key, status }: Heard): boolean => others.includes(key) && status.length <= state!.length + NEAR;
      return !!state && !context.interrupted.includes(context.source!) && heard.some(isNear);
    },
    isLong: ({ context }) => context.received!.pages > 1,
    hasLastPage: ({ context }) => !!context.received?.seal,
    wasOfNoUse: ({ context }, verdict: string) =>
      verdict !== 'adopted' && candidates(context).includes(context.source!),
  },
  delays: {
    patience: 3000,
    turn: ({ context }) => context.turn,
    hesitation: ({ context }) => HESITATION[context.lane],
  },
}).createMachine({
  id: 'catchingUp',
  context: ({ input }) => ({ ...input, asked: [], shunned: [], ...AFRESH }),
  invoke: { src: 'watchSituation', input: ({ context }) => context },
  on: {
    SITUATION: { actions: { type: 'note', params: ({ event }) => event.situation } },
    PASSED: { actions: { type: 'forgive', params: ({ event }) => event.name } },
  },
  initial: 'upToDate',
  states: {
    upToDate: { entry: 'forgetPages', always: { guard: 'hasSource', target: 'hesitating' } },
    hesitating: {
      after: {
        hesitation: [{ guard: 'hasSource', actions: 'chooseSource', target: 'fetching' }, { target: 'upToDate' }],
      },
    },
    fetching: {
      after: { turn: { actions: 'noteOverrun' } },
      initial: 'asking',
      states: {
        asking: {
          entry: 'askForPage',
          invoke: { src: 'hearPages', input: ({ context }) => context },
          on: {
            PAGE: {
              guard: 'isNextPage',
              actions: { type: 'keepPage', params: ({ event }) => event.page },
              target: 'received',
            },
          },
          after: { patience: '#catchingUp.upToDate' },
        },
        received: {
          always: [
            { guard: 'hasLastPage', target: '#catchingUp.checking' },
            { guard: 'hasNearerSource', actions: 'noteInterruption', target: '#catchingUp.upToDate' },
            { guard: 'hasOverrun', actions: 'lengthenTurn', target: '#catchingUp.upToDate' },
            { target: 'asking' },
          ],
        },
      },
    },
    checking: {
      entry: 'beginTurn',
      after: { turn: { actions: 'noteOverrun' } },
      always: [
        { guard: and(['isLong', 'hasNearerSource']), actions: 'noteInterruption', target: 'upToDate' },
        { guard: and(['isLong', 'hasOverrun']), actions: 'lengthenTurn', target: 'upToDate' },
      ],
      invoke: {
        src: 'adopt',
        input: ({ context }) => context,
        onDone: [
          {
            guard: { type: 'wasOfNoUse', params: ({ event }) => event.output.kind },
            actions: 'shun',
            target: 'upToDate',
          },
          { target: 'upToDate' },
        ],
      },
    },
  },
});
