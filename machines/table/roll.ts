// One roll, from its request in the log until its dice: a witness reveals its link, and the host collects them.
import { and, assign, fromPromise, not, setup } from 'xstate';
import { dueFrom } from '../../src/log/due.ts';
import { linkFits } from '../../src/log/rolls.ts';
import { deviceOf, hostKey, people } from '../../src/log/state.ts';
import { HEARTBEAT, SILENCE } from '../../src/net/mesh.ts';
import { finishRoll, mayFinishRoll, owingLinks, rule, type Links } from './ordering.ts';
import { answering, portsOf, watching, type ChartInput, type SituationEvent } from './ports.ts';
import { isHost, seatOfKey, type Situation } from './situation.ts';

export interface RollContext extends ChartInput {
  /** The roller's link, which tells this roll from any other. */
  roll?: string;
  links: Links;
  /** Who hosted and who was present when the present wait began. */
  company?: string;
}

type LinkEvent = { type: 'LINK'; device: number; link: string };

const companyOf = ({ state, standing, wakes }: Situation): string =>
  [standing, wakes, state?.host, state?.alone, state && people(state), state?.devices.map(({ away }) => !away)].join();

/** The roll is in storage first, and the log alone decides which link, so that a reload cannot change it. */
async function reveal({ ports, situation: { state, me } }: RollContext): Promise<void> {
  const own = state!.roll!.witnesses.find(({ device }) => device === me)!;
  const [link] = await Promise.all([ports.chains.linkAfter(own), ports.replica.stored()]);
  ports.mesh.send(hostKey(state!), { t: 'link', roll: state!.playedAt, link });
}

const hearLinks = answering('link', ({ replica: { state }, notify }, sender, { roll, link }, sendBack) => {
  const witness = state?.roll?.witnesses.find(({ device }) => device === deviceOf(state, sender));
  if (!witness || roll !== state!.playedAt) return;
  if (linkFits(state!, witness, link)) sendBack({ type: 'LINK', device: witness.device, link });
  else notify({ kind: 'refused', seat: seatOfKey(state, sender), reason: 'link' });
});

export const rollChart = setup({
  types: {} as { context: RollContext; events: SituationEvent | LinkEvent; input: ChartInput },
  actors: {
    watchSituation: watching(({ situation }) => [
      situation.state?.roll,
      situation.state?.devices[situation.me]?.chain,
      companyOf(situation),
    ]),
    hearLinks,
    reveal: fromPromise(({ input }: { input: RollContext }) => reveal(input)),
    finish: fromPromise(({ input: { ports, links }, signal }: { input: RollContext; signal: AbortSignal }) =>
      ports.replica.append(async (branch) => (signal.aborted ? undefined : finishRoll(ports, branch, links))),
    ),
    ruleAway: fromPromise(({ input: { ports, links }, signal }: { input: RollContext; signal: AbortSignal }) =>
      rule(ports, (state) => (signal.aborted ? undefined : { type: 'away', device: owingLinks(state, links)[0] })),
    ),
  },
  actions: {
    note: assign((_, situation: Situation) => ({ situation })),
    prepareLink: ({ context: { ports, situation } }) => ports.chains.prepare(situation.state?.devices[situation.me]),
    beginRoll: assign(({ context }) => ({ roll: context.situation.state!.roll!.link, links: {} })),
    keepLink: assign(({ context }, { device, link }: LinkEvent) => ({ links: { ...context.links, [device]: link } })),
    noteCompany: assign(({ context }) => ({ company: companyOf(context.situation) })),
  },
  guards: {
    isOpen: ({ context }) => !!context.situation.state?.roll,
    isOver: ({ context }) => context.situation.state!.roll?.link !== context.roll,
    isHost: ({ context }) => isHost(context.situation),
    owesLink: ({ context: { situation } }) =>
      situation.standing === 'guest' && !!dueFrom(situation.state, situation.me),
    hasAllLinks: ({ context }) => mayFinishRoll(context.situation.state!, context.links),
    isOwedLink: ({ context }) => owingLinks(context.situation.state!, context.links).length > 0,
    companyChanged: ({ context }) => companyOf(context.situation) !== context.company,
  },
  delays: { repeat: HEARTBEAT, silence: SILENCE },
}).createMachine({
  id: 'roll',
  context: ({ input }) => ({ ...input, links: {} }),
  invoke: { src: 'watchSituation', input: portsOf },
  on: { SITUATION: { actions: { type: 'note', params: ({ event }) => event.situation } } },
  initial: 'idle',
  states: {
    idle: {
      on: { SITUATION: { actions: [{ type: 'note', params: ({ event }) => event.situation }, 'prepareLink'] } },
      entry: 'prepareLink',
      always: { guard: 'isOpen', actions: 'beginRoll', target: 'open' },
    },
    open: {
      invoke: { src: 'hearLinks', input: portsOf },
      on: { LINK: { actions: { type: 'keepLink', params: ({ event }) => event } } },
      always: [
        { guard: 'isOver', target: 'idle' },
        { guard: 'companyChanged', target: '.waiting' },
      ],
      initial: 'waiting',
      states: {
        waiting: {
          entry: 'noteCompany',
          always: [
            { guard: and([not('isOver'), 'isHost']), actions: 'noteCompany', target: 'collecting' },
            { guard: and([not('isOver'), 'owesLink']), actions: 'noteCompany', target: 'revealing' },
          ],
        },
        revealing: { invoke: { src: 'reveal', input: ({ context }) => context, onDone: 'revealed' } },
        revealed: { after: { repeat: 'revealing' } },
        collecting: {
          always: { guard: and([not('isOver'), 'hasAllLinks']), target: 'finishing' },
          after: { silence: { guard: 'isOwedLink', target: 'rulingOnLatecomer' } },
        },
        rulingOnLatecomer: { invoke: { src: 'ruleAway', input: ({ context }) => context } },
        finishing: { invoke: { src: 'finish', input: ({ context }) => context } },
      },
    },
  },
});
