// One device at one table: opening it, its role there, and stopping. The other charts run inside this one.
import { assign, fromPromise, not, sendTo, setup } from 'xstate';
import { unsignedGames } from '../../src/log/tally.ts';
import { SILENCE } from '../../src/net/mesh.ts';
import { catchingUpChart } from './catching-up.ts';
import { followingChart } from './following.ts';
import { heartbeat } from './heartbeat.ts';
import { onceLoaded } from './once-loaded.ts';
import { openTable, type Opening } from './opening.ts';
import { stayInTouch } from './peer-duties.ts';
import { chartInput, portsOf, type ChartInput, type Ports } from './ports.ts';
import { requestChart } from './request.ts';
import { hasHost, isHost, mayGoOn, situationOf, wasRemoved, type Knowledge } from './situation.ts';
import type { Ending, Notice } from './view.ts';

export type TableEvent =
  | { type: 'CHANGED'; news: Partial<Knowledge> }
  | { type: 'WOKE' }
  | { type: 'GO_ON' }
  | { type: 'PLEDGE'; key: string }
  | { type: 'NOTICE'; notice: Notice }
  | { type: 'STOP'; ending: Ending }
  | { type: 'xstate.error.actor.*'; error: unknown };

export interface TableContext extends ChartInput {
  opening: Opening;
  notices: Notice[];
  ending?: Ending;
  /** The head of the log that this device is standing for host on. */
  ballot?: string;
}

const NOTICES_KEPT = 20;
const NOTHING_KNOWN: Knowledge = {
  key: '',
  votedTerm: 0,
  closedTerms: [],
  proven: [],
  doubts: [],
  heard: [],
  patient: true,
  drowsy: false,
  resting: false,
  wakes: 0,
  late: [],
  stalling: [],
  passedOver: [],
  wishes: {},
  polls: {},
};

const knowing = ({ situation }: TableContext, news: Partial<Knowledge>): Partial<TableContext> => ({
  situation: situationOf({ ...situation, ...news }),
});

export const tableChart = setup({
  types: {} as {
    context: TableContext;
    events: TableEvent;
    input: { ports: Ports; opening: Opening };
    children: {
      request: 'request';
      heartbeat: 'heartbeat';
      roll: 'roll';
      overseeing: 'overseeing';
      farewell: 'sayFarewell';
      forks: 'settleForks';
    };
    tags: 'signing';
  },
  actors: {
    openTable: fromPromise(({ input, signal }: { input: TableContext; signal: AbortSignal }) =>
      openTable(input.ports, input.opening, signal),
    ),
    heartbeat,
    stayInTouch,
    supplyPages: onceLoaded('supplyPages'),
    relayTraffic: onceLoaded('relayTraffic'),
    followBrokers: onceLoaded('followBrokers'),
    takeShortcuts: onceLoaded('takeShortcuts'),
    sayFarewell: onceLoaded('sayFarewell'),
    overseeing: onceLoaded('overseeing'),
    castVotes: onceLoaded('castVotes'),
    settleForks: onceLoaded('settleForks'),
    talk: onceLoaded('talk'),
    playCards: onceLoaded('playCards'),
    request: requestChart,
    roll: onceLoaded('roll'),
    botTurn: onceLoaded('botTurn'),
    catchingUp: catchingUpChart,
    hosting: onceLoaded('hosting'),
    following: followingChart,
    electing: onceLoaded('electing'),
  },
  actions: {
    learn: assign(({ context }, news: Partial<Knowledge>) => knowing(context, news)),
    bePatient: assign(({ context }) => knowing(context, { patient: true, wakes: context.situation.wakes + 1 })),
    keepNotice: assign(({ context }, notice: Notice) => ({
      notices: [...context.notices.slice(1 - NOTICES_KEPT), notice],
    })),
    keepEnding: assign((_, ending: Ending) => ({ ending })),
    noteBallot: assign(({ context }) => ({ ballot: context.situation.state!.head })),
    closeReplica: ({ context }) => context.ports.replica.close(),
    hangUp: ({ context }) => context.ports.mesh.close(),
  },
  guards: {
    mayHost: ({ context }) => isHost(context.situation),
    mayFollow: ({ context }) => context.situation.standing === 'guest',
    hasMajority: ({ context }) => context.situation.standing === 'candidate',
    mayGoOn: ({ context }) => mayGoOn(context.situation),
    logHasMoved: ({ context }) => context.situation.state!.head !== context.ballot,
    awaitsResult: ({ context: { situation } }) =>
      hasHost(situation) && situation.reached.some((device) => unsignedGames(situation.state!, device).length),
    wasRemoved: ({ context }) => wasRemoved(context.situation),
  },
  delays: { silence: SILENCE, patience: 12_000, ballot: 3500, pledge: 4000, drowsiness: 2000, signing: 3000 },
}).createMachine({
  id: 'table',
  context: ({ input }) => ({ ...input, situation: situationOf(NOTHING_KNOWN), notices: [] }),
  initial: 'running',
  states: {
    running: {
      invoke: { id: 'request', src: 'request', input: chartInput },
      exit: 'closeReplica',
      on: {
        NOTICE: { actions: { type: 'keepNotice', params: ({ event }) => event.notice } },
        STOP: {
          actions: { type: 'keepEnding', params: ({ event }) => event.ending },
          target: 'stopped',
        },
        'xstate.error.actor.*': {
          actions: {
            type: 'keepEnding',
            params: ({ event }) => ({ kind: 'crashed', message: String(event.error) }),
          },
          target: 'stopped',
        },
      },
      initial: 'opening',
      states: {
        opening: {
          invoke: {
            src: 'openTable',
            input: ({ context }) => context,
            onDone: {
              actions: [
                { type: 'learn', params: ({ event }) => event.output.facts },
                sendTo('request', ({ event }) => ({ type: 'RESUME', pending: event.output.pending })),
              ],
              target: 'open',
            },
          },
        },
        open: {
          type: 'parallel',
          invoke: [
            { id: 'heartbeat', src: 'heartbeat', input: portsOf },
            { src: 'stayInTouch', input: portsOf },
            { src: 'supplyPages', input: chartInput },
            { src: 'relayTraffic', input: chartInput },
            { src: 'followBrokers', input: chartInput },
            { src: 'takeShortcuts', input: chartInput },
            { id: 'farewell', src: 'sayFarewell', input: chartInput },
            { src: 'castVotes', input: chartInput },
            { id: 'forks', src: 'settleForks', input: chartInput },
            { src: 'talk', input: chartInput },
            { src: 'playCards', input: chartInput },
            { id: 'overseeing', src: 'overseeing', input: chartInput },
            { id: 'roll', src: 'roll', input: chartInput },
            { src: 'botTurn', input: chartInput },
            { src: 'catchingUp', input: (step) => ({ ...chartInput(step), lane: 'leader' }) },
            { src: 'catchingUp', input: (step) => ({ ...chartInput(step), lane: 'players' }) },
            { src: 'catchingUp', input: (step) => ({ ...chartInput(step), lane: 'watchers' }) },
          ],
          always: {
            guard: 'wasRemoved',
            actions: {
              type: 'keepEnding',
              params: ({ context }) => ({ kind: 'dismissed', why: context.situation.dismissed ?? 'removed' }),
            },
            target: '#table.stopped',
          },
          on: {
            CHANGED: { actions: { type: 'learn', params: ({ event }) => event.news } },
          },
          states: {
            attention: {
              on: { WOKE: { actions: { type: 'learn', params: { drowsy: true } }, target: '.patient' } },
              initial: 'patient',
              states: {
                patient: {
                  entry: 'bePatient',
                  after: { drowsiness: { actions: { type: 'learn', params: { drowsy: false } } }, silence: 'awake' },
                },
                awake: { entry: { type: 'learn', params: { patient: false } } },
              },
            },
            vote: {
              on: {
                PLEDGE: {
                  actions: {
                    type: 'learn',
                    params: ({ context, event }) => ({ pledge: event.key, pledgedIn: context.situation.state!.term }),
                  },
                  target: '.pledged',
                },
              },
              initial: 'free',
              states: {
                free: {},
                pledged: {
                  after: { pledge: { actions: { type: 'learn', params: { pledge: undefined } }, target: 'free' } },
                },
              },
            },
            // A record that is saved the moment that a game ends should have everyone's signature.
            result: {
              initial: 'signed',
              states: {
                signed: { always: { guard: 'awaitsResult', target: 'unsigned' } },
                unsigned: {
                  always: { guard: not('awaitsResult'), target: 'signed' },
                  initial: 'awaited',
                  states: { awaited: { tags: 'signing', after: { signing: 'givenUp' } }, givenUp: {} },
                },
              },
            },
            role: {
              on: { GO_ON: { guard: 'mayGoOn', target: '.electing' } },
              initial: 'recovering',
              states: {
                hosting: {
                  invoke: { src: 'hosting', input: chartInput },
                  always: { guard: not('mayHost'), target: 'recovering' },
                },
                following: {
                  invoke: { src: 'following', input: chartInput },
                  always: { guard: not('mayFollow'), target: 'recovering' },
                },
                recovering: {
                  always: [
                    { guard: 'mayHost', target: 'hosting' },
                    { guard: 'mayFollow', target: 'following' },
                    { guard: 'hasMajority', target: 'electing' },
                  ],
                  initial: 'hopeful',
                  states: { hopeful: { after: { patience: 'overdue' } }, overdue: {} },
                },
                electing: {
                  entry: 'noteBallot',
                  invoke: {
                    src: 'electing',
                    input: (step) => ({ ...chartInput(step), forced: step.event.type === 'GO_ON' }),
                  },
                  always: { guard: 'logHasMoved', target: 'recovering' },
                  on: { WOKE: 'recovering' },
                  after: { ballot: 'recovering' },
                },
              },
            },
          },
        },
      },
    },
    stopped: { type: 'final', entry: 'hangUp' },
  },
});
