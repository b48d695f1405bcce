// `dicelink/machines`. Start one with `createActor(machine, { input: { players } })`.
import { nokosuChart } from './games/nokosu.ts';

export { consultoGame, consultoMachine, type ConsultoEvent } from './games/consulto.ts';
export { nokosuGame, type NokosuEvent } from './games/nokosu.ts';
export type { GameInput } from '../src/game/game.ts';
export type { ConsultoContext, ConsultoMove } from '../src/games/consulto/context.ts';
export type { NokosuContext, NokosuMove } from '../src/games/nokosu/context.ts';

/** Programs expect `trick` straight after the last pick, so here the chart does not rest in `place`. */
export const nokosuMachine = nokosuChart.provide({ guards: { skipsPlacing: () => true } });
