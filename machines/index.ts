// `dicelink/machines`. Start one with `createActor(machine, { input: { players } })`.
export { consultoMachine, type ConsultoContext, type ConsultoEvent, type ConsultoMove } from './games/consulto.ts';
export { nokosuMachine, type NokosuContext, type NokosuEvent, type NokosuMove } from './games/nokosu.ts';
export type { GameInput } from '../src/game/game.ts';
