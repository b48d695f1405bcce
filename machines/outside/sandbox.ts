// Running an author's code so that every device comes to the same position, or to the same fault.
import type { AnyEventObject, AnyStateMachine } from 'xstate';
import type { GameInput, Snapshot } from '../../src/game/game.ts';
import { firstSnapshot, nextSnapshot } from '../../src/log/play.ts';

/** Something that a game's own code has done wrong. The message is for its author. */
export class Fault extends Error {}

export function insist(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Fault(message);
}

/** What a step gives, or the fault that it throws. */
export function outcomeOf<T>(step: () => T): T | Fault {
  try {
    return step();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** Transitions that one event may set off. */
const MICROSTEPS = 10_000;
const QUOTED = 160;

const spelt = (item: unknown): unknown => (item === undefined || Number.isNaN(item) ? String(item) : item);

/** A value, as short as a message can hold it. */
export function quote(value: unknown): string {
  try {
    return String(JSON.stringify(value, (_, each) => (Array.isArray(each) ? each.map(spelt) : each))).slice(0, QUOTED);
  } catch {
    return 'a value that is no JSON';
  }
}

/** Whatever the task throws becomes a `Fault` that names this part of the game. */
export function blaming<T>(part: string, task: () => T): T {
  try {
    return task();
  } catch (error) {
    if (error instanceof Fault) throw error;
    const text = String(error).slice(0, QUOTED);
    if (text.includes('Infinite loop detected')) throw new Fault(`${part} never ends its step`);
    const advice = /read.?only|not extensible/.test(text) ? '. The context is frozen: make a new one with assign' : '';
    throw new Fault(`${part} threw ${text}${advice}`);
  }
}

/** For as long as rules run, the two commonest ways to make devices disagree are faults. */
export function strictly<T>(part: string, task: () => T): T {
  const [{ random }, { now }] = [Math, Date];
  const refuse = (name: string) => (): never => {
    throw new Fault(`${part} calls ${name}, which differs from device to device`);
  };
  Reflect.set(Math, 'random', refuse('Math.random()'));
  Reflect.set(Date, 'now', refuse('Date.now()'));
  try {
    return blaming(part, task);
  } finally {
    Reflect.set(Math, 'random', random);
    Reflect.set(Date, 'now', now);
  }
}

/** The table tries moves out and keeps old positions, so a change in place has to throw. */
export function freeze<T>(value: T): T {
  const isPlain = Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);
  if (isPlain && !Object.isFrozen(value)) Object.values(Object.freeze(value as object)).forEach(freeze);
  return value;
}

function run(part: string, task: () => Snapshot): Snapshot {
  return strictly(part, () => {
    const snapshot = task();
    if (snapshot.status === 'error') throw snapshot.error;
    freeze(snapshot.context);
    return snapshot;
  });
}

export const bounded = (machine: AnyStateMachine): AnyStateMachine =>
  Object.assign(machine.provide({}), { options: { ...machine.options, maxIterations: MICROSTEPS } });

export const start = (machine: AnyStateMachine, input: GameInput): Snapshot =>
  run('its machine, at the start,', () => firstSnapshot(machine, freeze(input)));

export const takes = (snapshot: Snapshot, event: AnyEventObject): boolean =>
  strictly(`its machine, at ${event.type},`, () => snapshot.status === 'active' && snapshot.can(freeze(event)));

export function send(snapshot: Snapshot, event: AnyEventObject): Snapshot {
  insist(takes(snapshot, event), `its machine does not take ${quote(event)} in the state ${quote(snapshot.value)}`);
  return run(`its machine, at ${event.type},`, () => nextSnapshot(snapshot, event));
}
