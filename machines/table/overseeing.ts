// Holding the other devices to what they owe, the host included. Each device goes by what it sees itself.
import { assign, enqueueActions, not, setup } from 'xstate';
import { objection } from '../../src/log/apply.ts';
import type { Entry } from '../../src/log/entry.ts';
import { isAwaited } from '../../src/log/due.ts';
import { deviceOf, hostKey, seatOf } from '../../src/log/state.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import { deadlineChart, type DeadlineEvent } from './deadline.ts';
import { STILL, debtsOf, turnOf, type Debt, type Oversight } from './debts.ts';
import { isBarred, noteFalseProof } from './false-proofs.ts';
import { answering, portsOf, watching, type ChartInput, type SituationEvent } from './ports.ts';
import { isHost, type Situation } from './situation.ts';
import { clocked, isHostless, overtime, vacancy, type Standstill } from './standstill.ts';

/** A sound request that the host has yet to log, and the head that it was signed over. */
export interface Plea {
  entry: Extract<Entry, { by: number }>;
  seen: string;
}

export interface OverseeingContext extends ChartInput, Omit<Oversight, 'pleas'> {
  pleas: Plea[];
  debts: Debt[];
  standstill?: Standstill;
  /** The names of the debts that are past their deadline. */
  overdue: string[];
  /** Devices that are not wanted as host for a while, or until another takes over. */
  passedOver: string[];
}

export type OverseeingEvent =
  SituationEvent | DeadlineEvent | { type: 'PLEA'; plea: Plea } | { type: 'PASS_OVER'; key: string };

const GRUDGE = 30_000;

const hearPleas = answering('plea', async (ports, sender, { entry }, sendBack) => {
  const { replica, mesh, inbox } = ports;
  const { state } = replica;
  if (isHost(ports.situation())) return inbox.take(sender, { t: 'request', entry });
  if (!state || !('by' in entry) || entry.type === 'host' || entry.by !== deviceOf(state, sender)) return;
  const seen = replica.headAt(entry.at);
  if (!seen || seatOf(state, entry.by) < 0 || entry.by === state.host) return;
  if (sender !== replica.key && (!ports.mayPlead(sender) || isBarred(ports, sender, entry))) return;
  const reason = await replica.objectionTo(entry);
  if (noteFalseProof(ports, sender, reason))
    ports.notify({ kind: 'refused', seat: seatOf(state, entry.by), reason: reason! });
  if (reason) return;
  if (sender !== replica.key) mesh.send(hostKey(state), { t: 'request', entry });
  sendBack({ type: 'PLEA', plea: { entry, seen } });
});

const stands = ({ ports, situation: { state } }: ChartInput, { entry, seen }: Plea): boolean =>
  ports.replica.headAt(entry.at) === seen && !objection(state!, entry, ports.games);

export const overseeingChart = setup({
  types: {} as { context: OverseeingContext; events: OverseeingEvent; input: ChartInput },
  actors: {
    watchSituation: watching(({ situation }) => [
      situation.state,
      situation.late,
      situation.stalling,
      situation.wakes,
      isHostless(situation),
      ...debtsOf(situation, { pleas: [], excuses: {}, isStill: true }).map(({ name }) => name),
    ]),
    deadline: deadlineChart,
    hearPleas,
  },
  actions: {
    note: enqueueActions(({ context: { ports, situation: old, pleas, passedOver }, enqueue }, situation: Situation) => {
      const hasNewHost = !!old.state && situation.state!.host !== old.state.host;
      const forgiven = hasNewHost ? passedOver : [];
      for (const key of forgiven) enqueue.stopChild(key);
      enqueue.assign({
        situation,
        pleas: pleas.filter((plea) => stands({ ports, situation }, plea)),
        passedOver: forgiven.length ? [] : passedOver,
      });
    }),
    noteStill: assign((_, isStill: boolean) => ({ isStill })),
    keepPlea: assign(({ context }, plea: Plea) => ({ pleas: [...context.pleas, plea] })),
    // A plea's author need not repeat it, and the host is held to it even if it has lost the first copy.
    passPleasOn({ context: { ports, situation, pleas } }) {
      for (const { entry } of pleas)
        if (entry.by !== situation.me) ports.mesh.send(hostKey(situation.state!), { t: 'request', entry });
    },
    timeDebts: enqueueActions(({ context, enqueue }) => {
      const [{ ports, situation }, pleas] = [context, context.pleas.map(({ entry }) => entry)];
      const standstill = clocked(context.standstill, situation, pleas, ports.clock.now());
      const debts = [
        ...debtsOf(situation, { ...context, pleas }),
        ...overtime(standstill, situation.me),
        ...vacancy(standstill, situation),
      ];
      const isAmong = (list: Debt[], name: string): boolean => list.some((debt) => debt.name === name);
      for (const { name } of context.debts) if (!isAmong(debts, name)) enqueue.stopChild(name);
      for (const debt of debts)
        if (!isAmong(context.debts, debt.name)) enqueue.spawnChild('deadline', { id: debt.name, input: debt });
      enqueue.assign({ debts, standstill, overdue: context.overdue.filter((name) => isAmong(debts, name)) });
    }),
    collect: enqueueActions(
      ({ context: { ports, situation, debts, overdue, excuses, pleas }, enqueue }, name: string) => {
        const { ruling, passOver, device, ...debt } = debts.find((each) => each.name === name)!;
        const hasCalled = debt.isTurn && ports.rolling.call?.entry.by === device;
        // What a guest has sent, the host is holding up.
        const isGuests = debt.isTurn && device !== situation.state!.host;
        // A dealer can outdate its own step, so that excuse ends once it is named for the whole deal.
        const counts = (entry: Plea['entry']): boolean => entry.type === 'move' || !situation.stalling.includes(device);
        const hasSent =
          isGuests &&
          pleas.some(({ entry }) => entry.by === device && isAwaited(situation.state!, entry) && counts(entry));
        if (debt.excuses || hasCalled || hasSent)
          return enqueue.assign({ excuses: { ...excuses, [device]: 1 + (excuses[device] ?? 0) } });
        if (!debt.isOwn && !overdue.includes(name)) enqueue.assign({ overdue: [...overdue, name] });
        if (ruling) enqueue(() => ports.propose(ruling));
        if (passOver) enqueue.raise({ type: 'PASS_OVER', key: situation.state!.devices[device].key });
      },
    ),
    passOver: enqueueActions(({ context: { passedOver }, enqueue }, key: string) => {
      enqueue.assign({ passedOver: [...passedOver, key] });
      enqueue.spawnChild('deadline', { id: key, input: { name: key, delay: GRUDGE } });
    }),
    forgive: enqueueActions(({ context, enqueue }, key: string) => {
      enqueue.assign({ passedOver: context.passedOver.filter((other) => other !== key) });
      enqueue.stopChild(key);
    }),
    report({ context: { ports, debts, overdue, passedOver } }) {
      const [late, stalling] = [undefined, true].map((stalls) => [
        ...new Set(debts.flatMap((debt) => (overdue.includes(debt.name) && debt.stalls === stalls ? debt.device : []))),
      ]);
      const known = ports.situation();
      if (`${late} ${stalling} ${passedOver}` !== `${known.late} ${known.stalling} ${known.passedOver}`)
        ports.learn({ late, stalling, passedOver });
    },
  },
  guards: {
    // The oldest counts, so that a device cannot put the deadline off by asking for something else.
    isNewPlea: ({ context }, plea: Plea) =>
      context.pleas.every(({ entry }) => entry.by !== plea.entry.by) && stands(context, plea),
    isNewTurn: ({ context, event }) =>
      event.type === 'SITUATION' && turnOf(event.situation) !== turnOf(context.situation),
    hasPleas: ({ context }) => context.pleas.length > 0,
    isDebt: ({ context }, name: string) => context.debts.some((debt) => debt.name === name),
    isTrusted: ({ context }, key: string) => !context.passedOver.includes(key),
  },
  delays: { still: STILL, repeat: HEARTBEAT },
}).createMachine({
  id: 'overseeing',
  context: ({ input }) => ({
    ...input,
    pleas: [],
    debts: [],
    overdue: [],
    passedOver: [],
    isStill: false,
    excuses: {},
  }),
  invoke: [
    { src: 'watchSituation', input: portsOf },
    { src: 'hearPleas', input: portsOf },
  ],
  on: {
    SITUATION: [
      {
        guard: 'isNewTurn',
        actions: [{ type: 'note', params: ({ event }) => event.situation }],
        target: '.turn.moving',
      },
      { actions: [{ type: 'note', params: ({ event }) => event.situation }, 'timeDebts', 'report'] },
    ],
    PLEA: {
      guard: { type: 'isNewPlea', params: ({ event }) => event.plea },
      actions: [{ type: 'keepPlea', params: ({ event }) => event.plea }, 'timeDebts'],
    },
    PASSED: [
      {
        guard: { type: 'isDebt', params: ({ event }) => event.name },
        actions: [{ type: 'collect', params: ({ event }) => event.name }, 'timeDebts', 'report'],
      },
      { actions: [{ type: 'forgive', params: ({ event }) => event.name }, 'report'] },
    ],
    PASS_OVER: {
      guard: { type: 'isTrusted', params: ({ event }) => event.key },
      actions: [{ type: 'passOver', params: ({ event }) => event.key }, 'report'],
    },
  },
  type: 'parallel',
  states: {
    turn: {
      initial: 'moving',
      states: {
        moving: { entry: [{ type: 'noteStill', params: false }, 'timeDebts', 'report'], after: { still: 'still' } },
        still: { entry: [{ type: 'noteStill', params: true }, 'timeDebts'] },
      },
    },
    pleas: {
      initial: 'none',
      states: {
        none: { always: { guard: 'hasPleas', target: 'standing' } },
        standing: {
          always: { guard: not('hasPleas'), target: 'none' },
          after: { repeat: { actions: 'passPleasOn', target: 'standing', reenter: true } },
        },
      },
    },
  },
});
