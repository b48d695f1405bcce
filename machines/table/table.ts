// One device at one table: opening it, its role there, and stopping. The other charts run inside this one.
import { assign, fromPromise, not, sendTo, setup } from 'xstate';
import type { Evidence } from '../../src/log/adoption.ts';
import { SILENCE } from '../../src/net/mesh.ts';
import { botTurnChart } from './bot-turn.ts';
import { catchingUpChart } from './catching-up.ts';
import { electingChart } from './electing.ts';
import { followingChart } from './following.ts';
import { lookAtCards } from './hands.ts';
import { heartbeat } from './heartbeat.ts';
import { hostingChart } from './hosting.ts';
import { openTable, type Opening } from './opening.ts';
import { castVotes, compareSeals, stayInTouch, supplyPages } from './peer-duties.ts';
import { chartInput, portsOf, type ChartInput, type Ports } from './ports.ts';
import { requestChart } from './request.ts';
import { rollChart } from './roll.ts';
import { isHost, situationOf, type Facts, type Knowledge, type OpenedHands } from './situation.ts';
import type { Ending, Notice } from './view.ts';

export type TableEvent =
  | { type: 'CHANGED'; facts: Facts }
  | { type: 'HANDS'; opened: OpenedHands }
  | { type: 'WOKE' }
  | { type: 'GO_ON' }
  | { type: 'NOTICE'; notice: Notice }
  | { type: 'STOP'; ending: Ending; evidence?: Evidence }
  | { type: 'xstate.error.actor.*'; error: unknown };

export interface TableContext extends ChartInput {
  opening: Opening;
  notices: Notice[];
  ending?: Ending;
  evidence?: Evidence;
}

const NOTICES_KEPT = 20;
const NOTHING_KNOWN: Knowledge = { key: '', votedTerm: 0, heard: [], patient: true, wakes: 0 };

const knowing = ({ situation }: TableContext, news: Partial<Knowledge>): Partial<TableContext> => ({
  situation: situationOf({ ...situation, ...news }),
});

export const tableChart = setup({
  types: {} as {
    context: TableContext;
    events: TableEvent;
    input: { ports: Ports; opening: Opening };
    children: { request: 'request'; heartbeat: 'heartbeat'; botTurn: 'botTurn' };
  },
  actors: {
    openTable: fromPromise(({ input }: { input: TableContext }) => openTable(input.ports, input.opening)),
    heartbeat,
    stayInTouch,
    supplyPages,
    compareSeals,
    castVotes,
    lookAtCards,
    request: requestChart,
    roll: rollChart,
    botTurn: botTurnChart,
    catchingUp: catchingUpChart,
    hosting: hostingChart,
    following: followingChart,
    electing: electingChart,
  },
  actions: {
    learn: assign(({ context }, news: Partial<Knowledge>) => knowing(context, news)),
    bePatient: assign(({ context }) => knowing(context, { patient: true, wakes: context.situation.wakes + 1 })),
    keepNotice: assign(({ context }, notice: Notice) => ({
      notices: [...context.notices.slice(1 - NOTICES_KEPT), notice],
    })),
    keepEnding: assign((_, end: Pick<TableContext, 'ending' | 'evidence'>) => end),
    closeReplica: ({ context }) => context.ports.replica.close(),
    hangUp: ({ context }) => context.ports.mesh.close(),
  },
  guards: {
    mayHost: ({ context }) => isHost(context.situation),
    mayFollow: ({ context }) => context.situation.standing === 'guest',
    hasMajority: ({ context }) => context.situation.standing === 'candidate',
    isChosen: ({ context }) => context.situation.chosen,
    wasRemoved: ({ context: { situation } }) => !!situation.state?.devices[situation.me]?.removed,
    caughtFoul: ({ context }) => context.ending?.kind === 'foul',
  },
  delays: { silence: SILENCE, patience: 12_000, ballot: 2000, lastWord: 250 },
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
          actions: { type: 'keepEnding', params: ({ event: { ending, evidence } }) => ({ ending, evidence }) },
          target: 'stopping',
        },
        'xstate.error.actor.*': {
          actions: {
            type: 'keepEnding',
            params: ({ event }) => ({ ending: { kind: 'crashed', message: String(event.error) } }),
          },
          target: 'stopping',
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
            { src: 'supplyPages', input: portsOf },
            { src: 'compareSeals', input: portsOf },
            { src: 'castVotes', input: portsOf },
            { src: 'lookAtCards', input: portsOf },
            { src: 'roll', input: chartInput },
            { id: 'botTurn', src: 'botTurn', input: chartInput },
            { src: 'catchingUp', input: chartInput },
          ],
          always: {
            guard: 'wasRemoved',
            actions: { type: 'keepEnding', params: { ending: { kind: 'dismissed', why: 'removed' } } },
            target: '#table.stopping',
          },
          on: {
            CHANGED: { actions: { type: 'learn', params: ({ event }) => event.facts } },
            HANDS: { actions: { type: 'learn', params: ({ event }) => ({ opened: event.opened }) } },
          },
          states: {
            attention: {
              on: { WOKE: '.justWoken' },
              initial: 'justWoken',
              states: {
                justWoken: { entry: 'bePatient', after: { silence: 'awake' } },
                awake: { entry: { type: 'learn', params: { patient: false } } },
              },
            },
            role: {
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
                  ],
                  initial: 'waiting',
                  states: {
                    waiting: {
                      always: { guard: 'hasMajority', target: 'electing' },
                      on: { GO_ON: { guard: 'isChosen', target: 'electing' } },
                      initial: 'hopeful',
                      states: { hopeful: { after: { patience: 'overdue' } }, overdue: {} },
                    },
                    electing: {
                      invoke: {
                        src: 'electing',
                        input: (step) => ({ ...chartInput(step), forced: step.event.type === 'GO_ON' }),
                      },
                      after: { ballot: 'waiting' },
                    },
                  },
                },
              },
            },
          },
        },
      },
    },
    // A last word on a foul needs a moment to leave.
    stopping: { always: { guard: not('caughtFoul'), target: 'stopped' }, after: { lastWord: 'stopped' } },
    stopped: { type: 'final', entry: 'hangUp' },
  },
});
