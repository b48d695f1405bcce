// This device's part at a table. Its effects are supplied by the session, which sends it each new survey.
import { assign, fromCallback, not, setup } from 'xstate';
import type { Survey } from './table/survey.ts';

export type TableEvent = { type: 'OPENED' } | { type: 'SURVEY'; survey: Survey } | { type: 'GO_ON' } | { type: 'STOP' };

export const tableMachine = setup({
  types: {} as { context: { survey?: Survey }; events: TableEvent },
  actors: {
    heartbeat: fromCallback(() => {}),
  },
  actions: {
    noteSurvey: assign(({ event }) => (event.type === 'SURVEY' ? { survey: event.survey } : {})),
    takeCharge: () => {},
    canvass: () => {},
    canvassWithoutTheRest: () => {},
    endCanvass: () => {},
    hangUp: () => {},
  },
  guards: {
    mayHost: ({ context }) => context.survey?.standing === 'host',
    hasHost: ({ context }) => context.survey?.standing === 'guest',
    hasMajority: ({ context }) => context.survey?.standing === 'candidate',
    isChosen: ({ context }) => !!context.survey?.chosen,
  },
  delays: { patience: 12_000, ballot: 2000 },
}).createMachine({
  id: 'table',
  context: {},
  initial: 'opening',
  on: { SURVEY: { actions: 'noteSurvey' }, STOP: '.stopped' },
  states: {
    opening: { on: { OPENED: 'open' } },
    open: {
      invoke: { src: 'heartbeat' },
      initial: 'recovering',
      states: {
        hosting: {
          entry: 'takeCharge',
          always: { guard: not('mayHost'), target: 'recovering' },
        },
        following: {
          always: { guard: not('hasHost'), target: 'recovering' },
        },
        recovering: {
          always: [
            { guard: 'mayHost', target: 'hosting' },
            { guard: 'hasHost', target: 'following' },
          ],
          initial: 'waiting',
          states: {
            waiting: {
              always: { guard: 'hasMajority', target: 'electing' },
              on: { GO_ON: { guard: 'isChosen', target: 'forcing' } },
              initial: 'hopeful',
              states: { hopeful: { after: { patience: 'overdue' } }, overdue: {} },
            },
            electing: { entry: 'canvass', exit: 'endCanvass', after: { ballot: 'waiting' } },
            forcing: { entry: 'canvassWithoutTheRest', exit: 'endCanvass', after: { ballot: 'waiting' } },
          },
        },
      },
    },
    stopped: { type: 'final', entry: 'hangUp' },
  },
});
