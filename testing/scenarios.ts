// One seeded game under the referee's eye: among honest devices with faults, or with cheaters.
import assert from 'node:assert/strict';
import type { Mark } from '../src/log/marks.ts';
import { isPlaying } from '../src/log/rulings.ts';
import { oneOf } from '../src/util/random.ts';
import { CARD_TRICKS } from './card-tricks.ts';
import { Cheater, type Trick } from './cheater.ts';
import type { SimDevice } from './device.ts';
import { EVENING_TRICKS } from './evening-tricks.ts';
import { heckle } from './heckler.ts';
import { Referee } from './referee.ts';
import type { Simulation } from './table.ts';
import { TRICKS } from './tricks.ts';

type Start = (table: Simulation) => Promise<void>;
/** What happened in a game, by name. */
type Counts = Record<string, number>;

const ALL_TRICKS: Record<string, Trick> = { ...TRICKS, ...CARD_TRICKS, ...EVENING_TRICKS };

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export async function play<Result>(
  table: Simulation,
  seed: number,
  game: (referee: Referee) => Promise<Result>,
): Promise<Result> {
  try {
    return await game(new Referee(table));
  } catch (error) {
    throw new Error(`Seed ${seed}: ${messageOf(error)}\n${table.describe()}`, { cause: error });
  }
}

export const marksOf = ({ views: [{ state }] }: Simulation): Mark[] =>
  state!.marks.filter(({ kind }) => kind !== 'hint');

/** Lost connections, partitions, freezes and restarts. */
export function withFaults(table: Simulation, seed: number, start: Start): Promise<Counts> {
  const { world, random, devices } = table;
  return play(table, seed, async (referee) => {
    await start(table);
    for (let left = 2 + Math.floor(random() * 7); left > 0; left--) {
      await world.run(random() * 5000);
      table.mishap();
    }
    table.hasty = true;
    await world.run(13_000);
    assert.ok(await table.finish(), 'no stall and no divergence once the network has healed');
    assert.deepEqual(
      table.views.flatMap(({ notices }) => notices.filter(({ kind }) => kind === 'refused' || kind === 'dropped-peer')),
      [],
      'no honest request is held against its device',
    );
    assert.deepEqual(table.swallowed, [], 'a move is applied, or visibly not');
    await referee.readsRecordOf(oneOf(devices, random));
    return { elections: Number(table.views[0].state!.term > 0), marks: marksOf(table).length };
  });
}

/** Lets the honest players finish, and holds every record against the promises. */
export async function conclude(table: Simulation, referee: Referee, limit?: number): Promise<void> {
  Object.assign(table, { hasty: true, takesWays: true, thinking: 300 });
  assert.ok(await table.finish(limit), 'the honest players finish, on one log');
  for (const device of table.honest) await referee.readsRecordOf(device);
  for (const file of table.files) await referee.reads(file);
}

/** How many devices a game with cheaters has. */
export const devicesFor = (seed: number): number => [3, 3, 3, 2, 4, 3, 3, 4, 3, 2, 5, 3, 3, 5][seed % 14];

/**
 * Even seeds have one altered player among three or more, who never relents. The others have any number of them, and
 * faults on top. Both have altered watchers now and then.
 */
export function withCheaters(table: Simulation, seed: number, tricks: string[], start: Start): Promise<Counts> {
  const isStrict = seed % 2 === 0 && table.devices.length > 2;
  const { world, random, devices } = table;
  return play(table, seed, async (referee) => {
    const count = isStrict ? 1 : 1 + Math.floor(random() * (devices.length - 1));
    const order = devices
      .map((device): [number, SimDevice] => [random() - (device.index ? 0 : 0.3), device])
      .sort(([a], [b]) => a - b);
    const cheaters = order.slice(0, count).map(([, device]) => new Cheater(table, device));
    table.thinking = 700;
    await start(table);
    for (let left = random() < 0.15 ? 2 : 0; left > 0; left--) cheaters.push(new Cheater(table, table.addWatcher()));
    referee.isStrict = isStrict;
    table.takesWays = true;

    const tried: string[] = [];
    for (let left = 2 + Math.floor(random() * 4); left > 0; left--) {
      await world.run(random() * 4000);
      await table.between?.();
      const [cheater, trick] = [oneOf(cheaters, random), oneOf(tricks, random)];
      const { state, me, ending } = cheater.view;
      if (!isStrict && random() < 0.4) table.mishap();
      const canTry = me >= 0 || ['boast', 'drip', 'replay', 'censor', 'delay'].includes(trick);
      if (!state || !isPlaying(state) || ending || cheater.device.node.dead || !canTry) continue;
      tried.push(trick);
      table.story.push(
        `${Math.round(world.now)} ms: device ${cheater.device.index}, ${cheater.view.role}, tries ${trick}`,
      );
      await ALL_TRICKS[trick](cheater);
    }
    if (!isStrict)
      world.at(world.now + 20_000, () => {
        for (const { device } of cheaters) {
          device.cheater!.relent();
          table.kill(device, false);
          device.isGone = true;
        }
      });
    await conclude(table, referee, 400_000);
    const marked = table.honest.some(({ session: { view } }) => view.state!.marks.length || view.own.doubts.length);
    const { state } = table.honest[0]?.view ?? {};
    return {
      tricks: tried.length,
      marked: Number(marked),
      handovers: referee.cards.handovers,
      undos: state?.asides.filter(({ kind }) => kind === 'undo').length ?? 0,
      moves: table.devices.filter(({ store }) => store.notes.seatLink).length,
      fouls: Number(!!state?.foul),
    };
  });
}

/** A player takes up to 14 s over a move now and then. */
function ponder(table: Simulation, device: SimDevice): void {
  const { world, random } = table;
  device.idle = !device.idle && !table.hasty && random() < 0.5;
  world.at(world.now + (device.idle ? random() * 14_000 : 3000), () => ponder(table, device));
}

/** One altered player among three or more plays for time, for 75 s. */
export function withHeckler(table: Simulation, seed: number, habits: number[], start: Start): Promise<Counts> {
  const { world, random, devices } = table;
  return play(table, seed, async (referee) => {
    const cheater = new Cheater(table, random() < 0.5 ? devices[0] : oneOf(devices, random));
    Object.assign(table, { thinking: 700, takesWays: true, isPunctual: true });
    await start(table);
    referee.isStrict = true;
    if (random() < 0.5) for (const device of table.honest) ponder(table, device);
    await world.run(random() < 0.3 ? 0 : random() * 15_000);
    heckle(cheater, habits);
    await world.run(75_000, () => !isPlaying(table.honest[0].view.state!));
    return referee.pace.worst;
  });
}
