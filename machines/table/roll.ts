// One roll, from its call until the log has its dice. Every seated device runs this, and goes by what it sees itself.
import { and, assign, fromPromise, not, setup } from 'xstate';
import { FORMAT_VERSION, type EntryOf } from '../../src/log/entry.ts';
import { hostKey, seatOf, type TableState, type Witness } from '../../src/log/state.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import {
  foresee,
  linksEntry,
  mayFinish,
  noteServed,
  openedBy,
  owing,
  type Call,
  type Reveal,
  type Reveals,
} from './calls.ts';
import { DEVICE_PATIENCE, HOST_PATIENCE } from './debts.ts';
import { logRoll } from './ordering.ts';
import { chainsOf } from './own-chains.ts';
import { portsOf, tellSeated, watching, type ChartInput, type SituationEvent } from './ports.ts';
import { isHost, type Situation } from './situation.ts';
import { STEP_PATIENCE } from './standstill.ts';
import { checkCall, hearCalls, hearLinks, reveal, type HeardLinks } from './witnessing.ts';

export interface RollContext extends ChartInput {
  /** The latest from each sender. Either may overtake the entries that it builds on. */
  unchecked: { sender: string; entry: EntryOf<'move'> }[];
  heard: HeardLinks;
  checking?: RollContext['unchecked'][number];
  /** This device's own call, or one that it has checked. */
  sound?: Call;
  /** The roll in hand, and the table with it open. */
  call?: Call;
  opened?: TableState;
  reveals: Reveals;
  /** It has been open for long enough to say whom it waits for. */
  isSlow?: boolean;
  /** The waits begin again with a new host, and after a sleep. */
  since?: string;
  /** That for the witnesses also does once the log shows them the call. */
  wasLogged?: boolean;
  /** A host that has lost its office for keeping its link back gets no new wait. */
  defaulter?: number;
}

export type RollEvent =
  | SituationEvent
  | { type: 'CALL'; sender: string; entry: EntryOf<'move'> }
  | { type: 'OWN_CALL'; call: Call }
  | { type: 'LINKS' };

const sinceOf = ({ state, wakes }: Situation): string => `${state?.host} ${wakes}`;

const ownPart = ({ opened, situation }: RollContext): Witness | undefined =>
  opened?.roll!.witnesses.find(({ device }) => device === situation.me && device !== opened.roll!.device);

/** The roll that the log holds; or else the one that this device has served, and no other. */
function nextCall({ ports, situation: { state, me }, sound }: RollContext): Call | undefined {
  const { replica } = ports;
  if (state?.format !== FORMAT_VERSION || seatOf(state, me) < 0) return undefined;
  if (state.roll) {
    const entry = replica.linesFrom(state.playedAt)![0].entry as EntryOf<'move'>;
    return { entry, seen: replica.headAt(entry.at)!, request: state.roll.request };
  }
  const { served } = replica.ownNotes;
  const call = !served || served.request === sound?.request ? sound : served.entry.sig ? (served as Call) : undefined;
  return call && openedBy(ports, call) && { entry: call.entry, seen: call.seen, request: call.request };
}

const nextUnchecked = ({ unchecked, situation }: RollContext): RollContext['unchecked'][number] | undefined =>
  unchecked.find(({ entry }) => entry.at <= situation.state!.length);

/** Takes up the links that fit the roll. What a witness sent itself comes first, since that has its signature. */
function gather({ opened, reveals, heard }: RollContext): Reveals {
  let found = reveals;
  for (const { by, key, link, sig, tip, sender } of heard.values()) {
    const fits = opened?.roll!.witnesses.some((witness) => witness.device === by && witness.tip === tip);
    if (fits && key === opened!.devices[by].key && by !== opened!.roll!.device && (!found[by] || sender === key))
      found = { ...found, [by]: { by, link, sig } };
  }
  return found;
}

function publish({ ports, situation, call, opened, reveals, isSlow }: RollContext): void {
  if (!opened) return ports.showRoll({});
  const [{ length }, roll] = [situation.state!, opened.roll!];
  const missing = owing(roll, reveals);
  // Only a witness has a note that would show a roll being called off.
  const isComplete = !missing.length && roll.witnesses.some(({ device }) => device === situation.me);
  const ahead = isComplete ? foresee(ports, opened, linksEntry(roll, reveals)) : undefined;
  const isAwaited = ({ device }: Witness): boolean =>
    missing.includes(device) && device !== situation.me && !roll.excused.includes(device);
  const awaited = roll.witnesses.filter(isAwaited).map(({ tip }) => tip);
  ports.showRoll({ call, awaited, owing: isSlow ? missing : undefined, ahead: ahead && { ...ahead, length } });
}

const update = [{ type: 'gather' }, { type: 'publish' }] as const;

export const rollChart = setup({
  types: {} as { context: RollContext; events: RollEvent; input: ChartInput },
  actors: {
    watchSituation: watching(({ situation }) => [situation.state, situation.standing, situation.wakes]),
    hearCalls,
    hearLinks,
    check: fromPromise(({ input }: { input: RollContext }) => checkCall(input.ports, input.checking!.entry)),
    reveal: fromPromise(({ input }: { input: RollContext }) => reveal(input.ports, input.call!, ownPart(input)!)),
    log: fromPromise(({ input }: { input: RollContext }) => logRoll(input.ports, input.call!, input.reveals)),
  },
  actions: {
    note: assign(({ context: { ports, call, unchecked } }, situation: Situation) => ({
      situation,
      opened: call && openedBy(ports, call),
      unchecked: unchecked.filter(({ entry }) => entry.at >= situation.state!.stepAt),
    })),
    prepareLink: ({ context: { ports, situation } }) => chainsOf(ports).prepare(situation.state?.devices[situation.me]),
    keepCall: assign(({ context: { unchecked } }, call: RollContext['unchecked'][number]) => ({
      unchecked: unchecked.some(({ sender }) => sender === call.sender)
        ? unchecked.map((old) => (old.sender === call.sender ? call : old))
        : [...unchecked, call],
    })),
    takeUnchecked: assign(({ context }) => {
      const next = nextUnchecked(context)!;
      return { checking: next, unchecked: context.unchecked.filter((other) => other !== next) };
    }),
    keepSound: assign(({ context }, sound: Call | undefined) => ({ sound: sound ?? context.sound })),
    keepOwnLink: assign(({ context: { reveals } }, own: Reveal | undefined) => ({
      reveals: own ? { ...reveals, [own.by]: own } : reveals,
    })),
    begin: assign(({ context }) => {
      const call = nextCall(context)!;
      return { call, opened: openedBy(context.ports, call), reveals: {}, since: sinceOf(context.situation) };
    }),
    end: assign({ call: undefined, opened: undefined, isSlow: false, defaulter: undefined }),
    noteDefault: assign(({ context }) => ({ defaulter: context.opened!.host })),
    noteSlow: assign({ isSlow: true }),
    waitAfresh: assign(({ context }) => ({ since: sinceOf(context.situation) })),
    noteLogged: assign(({ context }) => ({ wasLogged: !!context.situation.state!.roll })),
    gather: assign(({ context }) => ({ reveals: gather(context) })),
    publish: ({ context }) => publish(context),
    passOn({ context: { ports, situation, call, reveals, defaulter: device } }) {
      if (device !== undefined && !reveals[device]) ports.propose({ type: 'rule', ruling: 'drop', device });
      if (ports.replica.ownNotes.served?.request === call!.request) noteServed(ports, call!).catch(ports.crash);
      if (!situation.state!.roll) tellSeated(ports, { t: 'roll', entry: call!.entry });
      for (const each of Object.values(reveals)) tellSeated(ports, { t: 'link', ...each });
    },
    proposeDrops({ context: { ports, opened, reveals } }) {
      for (const device of owing(opened!.roll!, reveals)) ports.propose({ type: 'rule', ruling: 'drop', device });
    },
    passOverHost: ({ context: { ports, situation } }) => ports.passOver(hostKey(situation.state!)),
  },
  guards: {
    hasCall: ({ context }) => !!nextCall(context),
    hasUnchecked: ({ context }) => !!nextUnchecked(context),
    isOver: ({ context }) => !context.opened,
    isWitness: ({ context }) => !!ownPart(context),
    isHost: ({ context }) => isHost(context.situation),
    isLogged: ({ context }) => !!context.situation.state!.roll,
    isNewlyLogged: ({ context }) => !!context.situation.state!.roll && !context.wasLogged,
    mayFinish: ({ context: { opened, reveals } }) => !!opened && mayFinish(opened.roll!, reveals),
    hostOwesLink: ({ context: { opened, reveals } }) => !!opened && owing(opened.roll!, reveals).includes(opened.host),
    mustWaitAfresh: ({ context }) => sinceOf(context.situation) !== context.since,
  },
  delays: {
    repeat: HEARTBEAT,
    witnessPatience: DEVICE_PATIENCE,
    hostPatience: HOST_PATIENCE,
    stepPatience: STEP_PATIENCE,
  },
}).createMachine({
  id: 'roll',
  context: ({ input }) => ({ ...input, unchecked: [], heard: new Map(), reveals: {} }),
  invoke: [
    { src: 'watchSituation', input: portsOf },
    { src: 'hearCalls', input: portsOf },
    { src: 'hearLinks', input: ({ context }) => context },
  ],
  entry: 'prepareLink',
  on: {
    SITUATION: { actions: [{ type: 'note', params: ({ event }) => event.situation }, 'prepareLink', ...update] },
    CALL: { actions: { type: 'keepCall', params: ({ event: { sender, entry } }) => ({ sender, entry }) } },
    OWN_CALL: { actions: { type: 'keepSound', params: ({ event }) => event.call } },
    LINKS: { actions: update },
  },
  initial: 'idle',
  states: {
    idle: {
      always: [
        { guard: 'hasCall', actions: ['begin', ...update], target: 'open' },
        { guard: 'hasUnchecked', actions: 'takeUnchecked', target: 'checking' },
      ],
    },
    checking: {
      invoke: {
        src: 'check',
        input: ({ context }) => context,
        onDone: { actions: { type: 'keepSound', params: ({ event }) => event.output }, target: 'idle' },
      },
    },
    open: {
      type: 'parallel',
      exit: 'end',
      states: {
        witness: {
          always: { guard: 'isOver', target: '#roll.idle' },
          initial: 'called',
          states: {
            called: { always: [{ guard: 'isWitness', target: 'revealing' }, { target: 'passingOn' }] },
            revealing: {
              invoke: {
                src: 'reveal',
                input: ({ context }) => context,
                onDone: {
                  actions: [{ type: 'keepOwnLink', params: ({ event }) => event.output }, ...update],
                  target: 'passingOn',
                },
              },
            },
            passingOn: {
              after: { repeat: { actions: ['noteSlow', ...update, 'passOn'], target: 'passingOn', reenter: true } },
            },
          },
        },
        // The host holds the call back for a moment, so that one batch carries it with its links.
        host: {
          initial: 'holding',
          states: {
            holding: {
              always: { guard: and(['isHost', 'mayFinish']), target: 'finishing' },
              after: {
                repeat: [
                  { guard: and(['isHost', not('isLogged')]), target: 'opening' },
                  { target: 'holding', reenter: true },
                ],
              },
            },
            opening: { invoke: { src: 'log', input: ({ context }) => context, onDone: 'holding' } },
            finishing: { invoke: { src: 'log', input: ({ context }) => context }, after: { repeat: 'holding' } },
          },
        },
        // The host is a witness too, so its wait does not depend on when the links come.
        logging: {
          always: { guard: and([not('isOver'), 'mustWaitAfresh']), target: '.awaited' },
          initial: 'awaited',
          states: {
            awaited: {
              after: {
                hostPatience: { guard: and([not('isHost'), not('isLogged')]), actions: 'passOverHost' },
                // A host can put off the ruling on its own link in many ways, but not this.
                stepPatience: { guard: and([not('isHost'), 'hostOwesLink']), actions: ['passOverHost', 'noteDefault'] },
              },
            },
          },
        },
        patience: {
          always: { guard: and([not('isOver'), 'mustWaitAfresh']), actions: 'waitAfresh', target: '.withWitnesses' },
          initial: 'withWitnesses',
          states: {
            withWitnesses: {
              entry: 'noteLogged',
              always: { guard: and([not('isOver'), 'isNewlyLogged']), target: 'withWitnesses', reenter: true },
              after: { witnessPatience: '.overdue' },
              initial: 'waiting',
              states: {
                waiting: { always: { guard: 'mayFinish', target: '#roll.open.patience.withHost' } },
                overdue: {
                  entry: 'proposeDrops',
                  always: { guard: 'mayFinish', target: '#roll.open.patience.withHost' },
                  after: { repeat: { target: 'overdue', reenter: true } },
                },
              },
            },
            withHost: {
              after: {
                hostPatience: { guard: not('isHost'), actions: 'passOverHost', target: 'withHost', reenter: true },
              },
            },
          },
        },
      },
    },
  },
});
