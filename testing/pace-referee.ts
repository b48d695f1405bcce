// Promise 7, and the side of promise 6 that lies in what a screen offers. Both need one altered device and no faults.
import assert from 'node:assert/strict';
import { holdupOf } from '../machines/holdup.ts';
import type { TableView } from '../machines/table/view.ts';
import { isPlaying } from '../src/log/rulings.ts';
import type { SimDevice } from './device.ts';
import type { Simulation } from './table.ts';

const STALL = 30_000;
/** After that, for the players to take the way on and for it to work. */
const WAY_ON = 20_000;
/** When a screen begins to say whom it waits for. */
const SLOW = 5000;

interface Wait {
  step: number;
  since: number;
  hasNamed?: boolean;
}

export class PaceReferee {
  readonly table: Simulation;
  /** The most seconds on an honest screen: of one standstill, of one before the cheater is named, and naming another. */
  readonly worst = { standstill: 0, unnamed: 0, misnamed: 0 };
  #waits = new Map<SimDevice, Wait>();
  /** When each screen last named no honest device. */
  #rightAt = new Map<SimDevice, number>();

  constructor(table: Simulation) {
    this.table = table;
  }

  #measure(kind: keyof PaceReferee['worst'], time: number): void {
    this.worst[kind] = Math.max(this.worst[kind], time / 1000);
  }

  sees(device: SimDevice, view: TableView): void {
    const { table } = this;
    const [state, { now }] = [view.state!, table.world];
    if (view.me < 0 || !isPlaying(state)) return void this.#waits.delete(device);
    if (this.#waits.get(device)?.step !== state.step) this.#waits.set(device, { step: state.step, since: now });
    const wait = this.#waits.get(device)!;
    const waited = now - wait.since;
    const { devices = [], ways = [] } = holdupOf(view, waited > SLOW) ?? {};
    const ownerOf = (number: number) => table.devices.find(({ key }) => key === state.devices[number].key);
    wait.hasNamed ||= devices.some((number) => ownerOf(number)?.cheater);
    if (devices.every((number) => ownerOf(number)?.cheater)) this.#rightAt.set(device, now);
    this.#measure('standstill', waited);
    this.#measure('unnamed', wait.hasNamed ? 0 : waited);
    this.#measure('misnamed', now - (this.#rightAt.get(device) ?? now));

    assert.ok(wait.hasNamed || waited <= STALL, 'Promise 7: nobody is named');
    if (!table.takesWays) return;
    assert.ok(waited <= STALL + WAY_ON, 'Promise 7: no way leads on');
    if (table.isPunctual)
      for (const { id, device: target } of ways)
        assert.ok(
          target !== undefined && ownerOf(target)?.cheater,
          `Promise 6: a way (${id}) goes on without an honest device`,
        );
  }
}
