// Backing a refusal with signatures. A device can tell each side of a fork that it is on that side, so this one asks
// its allies to deny the refused entry for the holder's nonce. Only those who do count, and the holder is shown them.
import { assign, createActor, fromCallback, setup, type AnyActorRef, type EventObject } from 'xstate';
import type { Dissent } from '../../src/log/adoption.ts';
import { HEARTBEAT, SILENCE } from '../../src/net/mesh.ts';
import type { MessageOf } from '../../src/net/messages.ts';
import { POLL_TIME, answerPolls, denialDigest, hearDissent, keepPoll } from './denials.ts';
import type { Ports } from './ports.ts';
import { seatOfKey } from './situation.ts';

type Denial = MessageOf<'denials'>['signed'][number];

export interface PollingContext extends Dissent {
  ports: Ports;
  nonce: string;
  signed: Denial[];
  /** How often the page had woken at the start. */
  wakes: number;
}

const hearNonce = fromCallback<EventObject, PollingContext>(({ input: { ports, holder, question }, sendBack }) =>
  ports.inbox.on('poll', (sender, { head, nonce }) => {
    if (sender === holder && head === question.head) sendBack({ type: 'NONCE', nonce });
  }),
);

const hearDenials = fromCallback<EventObject, PollingContext>(
  ({ input: { ports, question, nonce, voters }, sendBack }) =>
    ports.inbox.on('denials', async (key, { signed: [denial], ...answer }) => {
      if (answer.nonce !== nonce || !denial || !voters.includes(key)) return;
      if ((await ports.vault.firstForged([[key, denialDigest(nonce, question), denial.sig]])) < 0)
        sendBack({ type: 'DENIAL', denial: { key, sig: denial.sig } });
    }),
);

export const pollingChart = setup({
  types: {} as {
    context: PollingContext;
    events: { type: 'NONCE'; nonce: string } | { type: 'DENIAL'; denial: Denial };
    input: Dissent & { ports: Ports };
  },
  actors: { hearNonce, hearDenials },
  actions: {
    tellHolder: ({ context: { ports, holder, question } }) => ports.mesh.send(holder, { t: 'dissent', ...question }),
    keepNonce: assign((_, nonce: string) => ({ nonce })),
    askVoters({ context: { ports, voters, question, nonce } }) {
      for (const key of voters) ports.mesh.send(key, { t: 'poll', ...question, nonce });
    },
    keepDenial: assign(({ context }, denial: Denial) => ({
      signed: [...context.signed.filter(({ key }) => key !== denial.key), denial],
    })),
    conclude({ context: { ports, holder, question, voters, nonce, signed, wakes } }) {
      if (wakes !== ports.situation().wakes) return;
      keepPoll(ports, holder, {
        ...question,
        silent: voters.filter((voter) => signed.every(({ key }) => key !== voter)),
      });
      ports.mesh.send(holder, { t: 'denials', nonce, signed });
    },
  },
  guards: {
    hasEveryDenial: ({ context: { voters, signed } }) => signed.length === voters.length,
  },
  delays: { silence: SILENCE, repeat: HEARTBEAT, poll: POLL_TIME },
}).createMachine({
  id: 'polling',
  context: ({ input }) => ({ ...input, nonce: '', signed: [], wakes: input.ports.situation().wakes }),
  initial: 'dissenting',
  states: {
    dissenting: {
      entry: 'tellHolder',
      invoke: { src: 'hearNonce', input: ({ context }) => context },
      on: { NONCE: { actions: { type: 'keepNonce', params: ({ event }) => event.nonce }, target: 'collecting' } },
      after: { silence: 'unanswered' },
    },
    collecting: {
      invoke: { src: 'hearDenials', input: ({ context }) => context },
      on: { DENIAL: { actions: { type: 'keepDenial', params: ({ event }) => event.denial } } },
      always: { guard: 'hasEveryDenial', target: 'concluded' },
      after: { poll: 'concluded' },
      initial: 'asking',
      states: { asking: { entry: 'askVoters', after: { repeat: { target: 'asking', reenter: true } } } },
    },
    unanswered: { type: 'final' },
    concluded: { type: 'final', entry: 'conclude' },
  },
});

/** Holds one poll at a time for each player whose log this device refuses, and takes part in the others' polls. */
export function startPolls(ports: Ports): { dissent(dissent: Dissent): void; stop(): void } {
  const { clock, inspect } = ports;
  const polls = new Map<string, AnyActorRef>();
  const stops = [hearDissent(ports), answerPolls(ports)];
  return {
    dissent(dissent) {
      const { holder } = dissent;
      if (polls.has(holder) || seatOfKey(ports.replica.state, holder) < 0) return;
      const poll = createActor(pollingChart, { input: { ...dissent, ports }, clock, inspect });
      polls.set(holder, poll);
      poll.subscribe({ error: ports.crash, complete: () => polls.delete(holder) });
      poll.start();
    },
    stop() {
      for (const stop of stops) stop();
      for (const poll of polls.values()) poll.stop();
    },
  };
}
