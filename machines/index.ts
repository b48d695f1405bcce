// `dicelink/machines`. Start one with `createActor(machine, { input: { players } })`.
export { consultoMachine, type ConsultoContext, type ConsultoEvent, type ConsultoMove } from './consulto.ts';
export { nokosuMachine, type NokosuContext, type NokosuEvent, type NokosuMove } from './nokosu.ts';
export type { GameInput } from '../src/log/game.ts';
