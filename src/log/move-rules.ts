// The entries that only a game under way can have. They load with a table's first game.
export { claim, giveSeat, maySeat } from './latecomers.ts';
export { hint, late, links, move } from './rolls.ts';
export { grant, undo } from './undo.ts';
