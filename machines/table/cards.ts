// What only a table that plays with cards needs.
export { cardDuties, shufflesAhead } from './card-duties.ts';
export { lookAtCards } from './hands.ts';
