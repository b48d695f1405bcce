// Faults in a game's board, words or bot. The game goes on with the plain ones, and its board names the fault.
import { blaming } from '../../machines/outside/sandbox.ts';
import type { AnyDefinition } from '../../src/game/definition.ts';

const slips = new WeakMap<AnyDefinition, string>();

export const slipOf = (definition: AnyDefinition): string | undefined => slips.get(definition);

export function noteSlip(definition: AnyDefinition, fault: string): void {
  if (slips.has(definition)) return;
  slips.set(definition, fault);
  console.error(`${definition.title}: ${fault}`);
}

/** Nothing if the task throws. */
export function attempt<T>(definition: AnyDefinition, part: string, task: () => T): T | undefined {
  try {
    return blaming(`${part}()`, task);
  } catch (error) {
    return void noteSlip(definition, (error as Error).message);
  }
}
