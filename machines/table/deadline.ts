// One wait among several that run side by side. Once it has passed, it keeps saying so until it is stopped.
import { sendParent, setup } from 'xstate';

export interface Deadline {
  name: string;
  delay: number;
}

export type DeadlineEvent = { type: 'PASSED'; name: string };

export const deadlineChart = setup({
  types: {} as { context: Deadline; input: Deadline },
  actions: { tellParent: sendParent(({ context }) => ({ type: 'PASSED', name: context.name })) },
  delays: { delay: ({ context }) => context.delay, repeat: 2000 },
}).createMachine({
  id: 'deadline',
  context: ({ input }) => input,
  initial: 'running',
  states: {
    running: { after: { delay: 'passed' } },
    passed: { entry: 'tellParent', after: { repeat: { target: 'passed', reenter: true } } },
  },
});
