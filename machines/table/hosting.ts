// Hosting: putting requests in order. Newcomers are let in at a pace that no crowd of new keys can fill the log with.
import { assign, setup } from 'xstate';
import { objection } from '../../src/log/apply.ts';
import type { EntryOf } from '../../src/log/entry.ts';
import { orderRequest } from './ordering.ts';
import { answering, portsOf, type ChartInput, type Ports } from './ports.ts';

type JoinEvent = { type: 'JOIN'; entry: EntryOf<'join' | 'claim'> };

const NEWCOMERS_AT_ONCE = 16;

export const hostingChart = setup({
  types: {} as { context: { ports: Ports; room: number }; events: JoinEvent; input: ChartInput },
  actors: {
    orderRequests: answering('request', (ports, sender, { entry }, sendBack) =>
      entry.type === 'join' || entry.type === 'claim'
        ? entry.key === sender && sendBack({ type: 'JOIN', entry })
        : orderRequest(ports, sender, entry),
    ),
  },
  actions: {
    admit({ context: { ports }, event: { entry } }) {
      orderRequest(ports, entry.key, entry).catch(ports.crash);
    },
    changeRoom: assign(({ context }, by: number) => ({ room: context.room + by })),
  },
  guards: {
    mayJoin: ({ context: { ports, room }, event }) =>
      room > 0 && !objection(ports.replica.state!, event.entry, ports.games),
    hasLessRoom: ({ context }) => context.room < NEWCOMERS_AT_ONCE,
  },
  delays: { newcomer: 5000 },
}).createMachine({
  id: 'hosting',
  context: ({ input }) => ({ ports: input.ports, room: NEWCOMERS_AT_ONCE }),
  invoke: { src: 'orderRequests', input: portsOf },
  on: { JOIN: { guard: 'mayJoin', actions: ['admit', { type: 'changeRoom', params: -1 }] } },
  initial: 'open',
  states: {
    open: { always: { guard: 'hasLessRoom', target: 'makingRoom' } },
    makingRoom: { after: { newcomer: { actions: { type: 'changeRoom', params: 1 }, target: 'open' } } },
  },
});
