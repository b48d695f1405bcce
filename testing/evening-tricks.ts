// What altered devices try with an undo, a moved seat and a latecomer's claim.
import { due } from '../src/log/due.ts';
import type { TableState } from '../src/log/state.ts';
import { undoable } from '../src/log/undo.ts';
import { range } from '../src/util/lists.ts';
import { oneOf } from '../src/util/random.ts';
import type { Cheater } from './cheater.ts';
import type { Filter } from './device.ts';

/** Does the task once the cheater's view fits, looking for a while. */
function when(
  cheater: Cheater,
  fits: (state: TableState, me: number) => unknown,
  task: () => void | Promise<void>,
  tries = 150,
): void | Promise<void> {
  const { state, me, ending } = cheater.view;
  if (state && !ending && fits(state, me)) return task();
  if (tries) cheater.after(100, () => when(cheater, fits, task, tries - 1));
}

const isNextAfterUndoable = (state: TableState, me: number): boolean =>
  !!undoable(state) && due(state)?.devices[0] === me && !state.roll;

export const EVENING_TRICKS = {
  /** Asks to undo at every chance and at every other moment, also once the next roll's links are out. */
  regret(cheater: Cheater): void {
    const beat = oneOf([150, 400, 900], cheater.random);
    for (const count of range(40)) cheater.after(count * beat, () => cheater.device.session.ask({ type: 'undo' }));
  },

  /** Calls its roll, looks at the links, and then has the move before taken back, with a friend's help or without. */
  undoAfterLooking: (cheater: Cheater): void | Promise<void> =>
    when(cheater, isNextAfterUndoable, async () => {
      cheater.device.idle = true;
      const forgery = await cheater.fork();
      const [move, last] = [await forgery.move(), undoable(forgery.state)];
      cheater.after(900, () => (cheater.device.idle = false));
      if (!move?.link || !last) return;
      const isHost = forgery.state.host === forgery.me;
      cheater.filter(cheater.incoming, (message) => !['roll', 'link'].includes(message.t) && message, 900);
      const guests = cheater.others.filter(({ view }) => view.role !== 'hosting');
      cheater.send({ t: 'roll', entry: await forgery.sign(move) }, guests);
      cheater.after(700, async () => {
        const author = cheater.table.devices.find(({ key }) => key === forgery.state.devices[last.device].key)!;
        const signer = (await author.cheater?.fork?.()) ?? forgery;
        if (last.askedAt === undefined) await forgery.push(await signer.sign({ type: 'undo' }), true);
        await forgery.add({ type: 'grant' }, !isHost);
        if (isHost) return forgery.adopt();
        for (const entry of forgery.entries) cheater.send({ t: 'request', entry });
      });
    }),

  /** As host, logs its own undo over the head of the next player, whose roll it has kept out of the log. */
  undoUnasked: (cheater: Cheater): void | Promise<void> =>
    when(
      cheater,
      (state, me) => undoable(state)?.device === me && state.host === me,
      () => {
        const hold: Filter = (message) => !['roll', 'link'].includes(message.t) && message;
        cheater.filter(cheater.incoming, hold, 2500);
        cheater.after(2000, async () => {
          const forgery = await cheater.fork();
          if (forgery.state.host !== forgery.me || !(await forgery.add({ type: 'undo' }, true))) return;
          await forgery.add({ type: 'grant' }, cheater.random() < 0.5);
          await forgery.adopt();
        });
      },
    ),

  /** Moves its seat, keeps a copy, and plays on from both devices. */
  twinSeat(cheater: Cheater): void {
    const { table, device } = cheater;
    const twin = table.addDevice();
    table.devices.pop();
    Object.assign(twin, { cheater });
    Object.assign(twin.store, { notes: structuredClone(device.store.notes), rows: [...device.store.rows] });
    table.boot(twin);
    table.world.at(table.world.now + 8000, () => table.kill(twin, true));
  },

  /** Comes in under a new key, claims every seat, and signs for that alone. */
  async claimSeats(cheater: Cheater): Promise<void> {
    const { table, device, view } = cheater;
    const friend = table.addWatcher();
    friend.cheater = { relent() {} };
    for (const seat of view.state!.seats.keys())
      cheater.after(2000 + 1500 * seat, () => {
        friend.session.ask({ type: 'claim', key: friend.key, name: 'Friend', seat });
        const { me } = friend.view;
        if (me >= 0)
          device.session.ask({ type: 'rule', ruling: 'seat', device: me, force: seat % 2 ? true : undefined });
      });
  },
};
