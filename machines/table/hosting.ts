// Hosting: putting requests in order, and ruling on guests who keep the table waiting. Time without a host counts
// against nobody, since every wait starts with this chart.
import { assign, enqueueActions, fromPromise, setup } from 'xstate';
import { deadlineChart, type DeadlineEvent } from './deadline.ts';
import { debtsOf } from './debts.ts';
import { orderRequest, rule } from './ordering.ts';
import { answering, portsOf, watching, type ChartInput, type SituationEvent } from './ports.ts';
import type { Situation } from './situation.ts';

export interface HostingContext extends ChartInput {
  /** The names of the debts that have a deadline running, and of those that are past it. */
  timed: string[];
  overdue: string[];
}

export const hostingChart = setup({
  types: {} as { context: HostingContext; events: SituationEvent | DeadlineEvent; input: ChartInput },
  actors: {
    watchSituation: watching(({ situation }) => [
      situation.state!.seats,
      ...debtsOf(situation).map(({ name }) => name),
    ]),
    deadline: deadlineChart,
    orderRequests: answering('request', (ports, sender, { entry }) => orderRequest(ports, sender, entry)),
    ruleOnDebt: fromPromise(({ input: { ports, overdue } }: { input: HostingContext }) =>
      rule(ports, () => debtsOf(ports.situation()).find(({ name }) => name === overdue[0])?.ruling),
    ),
  },
  actions: {
    note: assign((_, situation: Situation) => ({ situation })),
    timeDebts: enqueueActions(({ context: { situation, timed }, enqueue }) => {
      const debts = debtsOf(situation);
      const names = debts.map(({ name }) => name);
      for (const name of timed) if (!names.includes(name)) enqueue.stopChild(name);
      for (const debt of debts)
        if (!timed.includes(debt.name)) enqueue.spawnChild('deadline', { id: debt.name, input: debt });
      enqueue.assign({ timed: names });
    }),
    noteOverdue: assign(({ context }, name: string) => ({ overdue: [...context.overdue, name] })),
    forgetOverdue: assign(({ context }) => ({ overdue: context.overdue.slice(1) })),
    dismissRemoved({ context: { ports, situation } }) {
      for (const { key, removed } of situation.state!.devices)
        if (removed && ports.mesh.peers.has(key)) ports.mesh.drop(key, 'removed');
    },
  },
  guards: { hasOverdue: ({ context }) => context.overdue.length > 0 },
}).createMachine({
  id: 'hosting',
  context: ({ input }) => ({ ...input, timed: [], overdue: [] }),
  entry: 'timeDebts',
  invoke: [
    { src: 'watchSituation', input: portsOf },
    { src: 'orderRequests', input: portsOf },
  ],
  on: {
    SITUATION: { actions: [{ type: 'note', params: ({ event }) => event.situation }, 'timeDebts', 'dismissRemoved'] },
    PASSED: { actions: { type: 'noteOverdue', params: ({ event }) => event.name } },
  },
  initial: 'watching',
  states: {
    watching: { always: { guard: 'hasOverdue', target: 'ruling' } },
    ruling: {
      invoke: {
        src: 'ruleOnDebt',
        input: ({ context }) => context,
        onDone: { actions: 'forgetOverdue', target: 'watching' },
      },
    },
  },
});
