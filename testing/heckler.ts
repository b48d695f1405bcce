// An altered device that forges nothing and only plays for time. It draws a few habits, each with a rhythm that is just
// within or beyond one of the table's deadlines, and keeps them up side by side.
import { dueFrom } from '../src/log/due.ts';
import { RULINGS } from '../src/log/entry.ts';
import { playingDevices } from '../src/log/state.ts';
import type { Message } from '../src/net/messages.ts';
import { oneOf, seeded, type Random } from '../src/util/random.ts';
import type { Cheater } from './cheater.ts';
import type { Filter } from './device.ts';
import { requestIn } from './tap.ts';
import { TRICKS } from './tricks.ts';

const SPANS = [150, 600, 1400, 2700, 3800, 4600, 5700, 7500, 8600, 14_000, 16_000, 19_500, 24_000, 1e6, 1e6];

const isRequest = (message: Message, ...types: string[]): boolean => types.includes(requestIn(message)?.type ?? '');

const TRAFFIC: Record<string, (message: Message) => boolean> = {
  everything: () => true,
  'all but statuses': ({ t }) => t !== 'status',
  statuses: ({ t }) => t === 'status',
  links: ({ t }) => t === 'link',
  rolls: ({ t }) => t === 'roll' || t === 'link',
  requests: (message) => !!requestIn(message),
  moves: (message) => isRequest(message, 'move'),
  rulings: (message) => isRequest(message, 'rule', 'retract'),
  commits: (message) => isRequest(message, 'commit'),
  'steps of a deal': (message) => 'deck' in (requestIn(message) ?? {}),
  entries: ({ t }) => t === 'entries' || t === 'page',
  ballots: ({ t }) => t === 'canvass' || t === 'vote',
};

function repeat(cheater: Cheater, period: number, task: () => unknown): void {
  cheater.after(period, () => (repeat(cheater, period, task), task()));
}

/** Does the task now and then, and says how often. */
function often(cheater: Cheater, random: Random, task: () => unknown): string {
  const period = oneOf(SPANS.slice(2, -1), random);
  repeat(cheater, period, () => cheater.view.state && !cheater.view.ending && task());
  return `every ${period} ms`;
}

/** Switches a filter on and off, for some traffic with some devices. */
function inSpells(cheater: Cheater, random: Random, sides: Set<Filter>[], filter: Filter): string {
  const { table, others } = cheater;
  const traffic = oneOf(Object.keys(TRAFFIC), random);
  const whom = random() < 0.5 ? others : others.filter(() => random() < 0.5);
  const [on, off, start] = [oneOf(SPANS, random), oneOf(SPANS.slice(0, 8), random), table.world.now];
  const applies: Filter = (message, other) =>
    whom.includes(other) && TRAFFIC[traffic](message) && (table.world.now - start) % (on + off) < on
      ? filter(message, other)
      : message;
  for (const side of sides) side.add(applies);
  return `${traffic}, with ${whom.map(({ index }) => index)}, for ${on} of ${on + off} ms`;
}

/** Each starts a habit and describes it. */
const HABITS: Record<string, (cheater: Cheater, random: Random) => string> = {
  ignores: (cheater, random) => inSpells(cheater, random, [cheater.incoming], () => false),
  withholds: (cheater, random) => inSpells(cheater, random, [cheater.outgoing], () => false),
  cuts: (cheater, random) => inSpells(cheater, random, [cheater.incoming, cheater.outgoing], () => false),
  delays(cheater, random) {
    const by = oneOf(SPANS, random);
    const later: Filter = (message, other) => void cheater.after(by, () => cheater.send(message, [other]));
    return `by ${by} ms ${inSpells(cheater, random, [cheater.outgoing], later)}`;
  },
  thinks(cheater, random) {
    const [{ device, table }, time] = [cheater, oneOf(SPANS, random)];
    let turn: { step?: number; since: number } = { since: 0 };
    repeat(cheater, 250, () => {
      const { state, me } = device.view;
      if (turn.step !== state?.step || !dueFrom(state, me)) turn = { step: state?.step, since: table.world.now };
      device.idle = table.world.now - turn.since < time;
    });
    device.idle = true;
    return `for ${time} ms`;
  },
  boasts(cheater, random) {
    const lasting = oneOf(SPANS, random);
    return `for ${lasting} ms ${often(cheater, random, () => TRICKS.boast(cheater, { lasting: Math.min(lasting, 30_000) }))}`;
  },
  abdicates(cheater, random) {
    const lasting = oneOf(SPANS.slice(0, 8), random);
    return `for ${lasting} ms ${often(cheater, random, () => TRICKS.boast(cheater, { claims: { duty: 'none' }, lasting }))}`;
  },
  canvasses: (cheater, random) => often(cheater, random, () => TRICKS.hoardVotes(cheater, { wait: 700, padding: 0 })),
  proposes: (cheater, random) =>
    often(cheater, random, () => {
      const { state, me } = cheater.view;
      for (const device of playingDevices(state!).filter((other) => other !== me))
        for (const ruling of RULINGS) cheater.device.session.ask({ type: 'rule', ruling, device });
    }),
  'steps out': (cheater, random) => often(cheater, random, () => cheater.device.session.ask({ type: 'out' })),
  'comes back': (cheater, random) => often(cheater, random, () => cheater.device.session.ask({ type: 'back' })),
  commits: (cheater, random) =>
    often(cheater, random, async () =>
      cheater.device.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) }),
    ),
  undoes: (cheater, random) => often(cheater, random, () => cheater.device.session.ask({ type: 'undo' })),
  reloads: (cheater, random) =>
    often(cheater, random, () => {
      cheater.table.kill(cheater.device, true);
      cheater.table.boot(cheater.device);
    }),
};

const NAMES = [...Object.keys(HABITS), 'ignores', 'withholds', 'cuts', 'delays', 'thinks', 'comes back'];

/** A number from 0 to 1 stands for each habit, so that a search can swap one and keep the rest. */
export function heckle(cheater: Cheater, habits: number[]): void {
  const { table, device } = cheater;
  for (const random of habits.map((habit) => seeded(Math.floor(habit * 2 ** 32)))) {
    const name = oneOf(NAMES, random);
    table.story.push(
      `${Math.round(table.world.now)} ms: device ${device.index} ${name} ${HABITS[name](cheater, random)}`,
    );
  }
}
