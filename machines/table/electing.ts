// Standing for host: one term, one round of votes. The table leaves this chart when the log moves or its time is up.
import { assign, fromPromise, setup } from 'xstate';
import { objection } from '../../src/log/apply.ts';
import { FORMAT_VERSION, signRequest, voteDigest, type EntryOf, type Unsigned } from '../../src/log/entry.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { deviceOf, hostKey, playingDevices, seatOf } from '../../src/log/state.ts';
import { HEARTBEAT, type Heard } from '../../src/net/mesh.ts';
import { answering, portsOf, type ChartInput } from './ports.ts';
import { seatOfKey, type Knowledge } from './situation.ts';

type Vote = { type: 'VOTE'; voter: string; term: number; sig: string };

/** `situation` stays that of the start: the votes are for the log as it stood then. */
export interface ElectingContext extends ChartInput, Pick<EntryOf<'host'>, 'term' | 'votes' | 'without'> {
  /** The player has chosen to go on without a majority. */
  forced: boolean;
}

/** A term above every one that the players in touch have voted for, as far as one election can reach. */
function nextTerm({ state, key, votedTerm, closedTerms, heard }: Knowledge): number {
  // The host gets no votes for the very last.
  const last = state!.term + LIMITS.termStep - Number(key === hostKey(state!));
  const isPlayer = ({ key }: Heard): boolean => seatOfKey(state, key) >= 0;
  const promises = heard.filter(isPlayer).map(({ status }) => status.promise);
  let term = 1 + Math.max(votedTerm, ...promises.filter((promise) => promise < last));
  while (closedTerms.includes(term) && term < last) term++;
  return term;
}

const claimOf = ({ situation: { state, seal, me }, term, votes, without }: ElectingContext): Unsigned => ({
  type: 'host',
  version: FORMAT_VERSION,
  term,
  votes,
  without,
  seal: seal!,
  by: me,
  at: state!.length,
});

async function takeOffice(context: ElectingContext): Promise<void> {
  const { replica, vault } = context.ports;
  const { head } = context.situation.state!;
  const entry = await signRequest(vault, claimOf(context), head);
  await replica.append(async (branch) => {
    if (branch.state!.head === head) await branch.add(entry, {});
  });
}

export const electingChart = setup({
  types: {} as { context: ElectingContext; events: Vote; input: ChartInput & { forced: boolean } },
  actors: {
    voteForSelf: fromPromise(({ input: { ports, term } }: { input: ElectingContext }) =>
      ports.replica.vote(term, ports.replica.key),
    ),
    hearVotes: answering('vote', async ({ vault, replica: { key, state } }, voter, { term, sig }, sendBack) => {
      if ((await vault.firstForged([[voter, voteDigest(term, key, state!), sig]])) < 0)
        sendBack({ type: 'VOTE', voter, term, sig });
    }),
    takeOffice: fromPromise(({ input }: { input: ElectingContext }) => takeOffice(input)),
  },
  actions: {
    canvass({ context: { ports, term, situation } }) {
      ports.pledge(ports.replica.key);
      const { term: logTerm, length, head } = situation.state!;
      ports.mesh.broadcast({ t: 'canvass', term, tip: { term: logTerm, length, head } });
    },
    countVote: assign(({ context: { votes, situation }, event }) => ({
      votes: [...votes, { by: deviceOf(situation.state!, event.voter), sig: event.sig }],
    })),
    leaveOutTheSilent: assign(({ context: { situation, votes } }) => {
      const { me, reached, missing, state } = situation;
      const isSilent = (device: number): boolean =>
        device !== me && [...reached, ...missing].includes(device) && votes.every(({ by }) => by !== device);
      return { without: playingDevices(state!).filter(isSilent) };
    }),
  },
  guards: {
    isNewVote({ context: { situation, term, votes }, event }) {
      const by = deviceOf(situation.state!, event.voter);
      return event.term === term && seatOf(situation.state!, by) >= 0 && votes.every((vote) => vote.by !== by);
    },
    hasEnoughVotes: ({ context }) => !objection(context.situation.state!, claimOf(context), context.ports.games),
    isBound: (_, voted: boolean) => voted,
    isForced: ({ context }) => context.forced,
  },
  delays: { repeat: HEARTBEAT, lastCall: 2500 },
}).createMachine({
  id: 'electing',
  context: ({ input: { ports, situation, forced } }) => ({
    ports,
    situation,
    forced,
    term: nextTerm(situation),
    votes: [],
    without: forced ? situation.missing : [],
  }),
  initial: 'standing',
  states: {
    standing: {
      invoke: {
        src: 'voteForSelf',
        input: ({ context }) => context,
        onDone: { guard: { type: 'isBound', params: ({ event }) => event.output }, target: 'canvassing' },
      },
    },
    canvassing: {
      invoke: { src: 'hearVotes', input: portsOf },
      on: { VOTE: { guard: 'isNewVote', actions: 'countVote' } },
      always: { guard: 'hasEnoughVotes', target: 'takingOffice' },
      after: { lastCall: { guard: 'isForced', actions: 'leaveOutTheSilent' } },
      initial: 'calling',
      // A voter may first have to catch up.
      states: { calling: { entry: 'canvass', after: { repeat: { target: 'calling', reenter: true } } } },
    },
    takingOffice: { invoke: { src: 'takeOffice', input: ({ context }) => context } },
  },
});
