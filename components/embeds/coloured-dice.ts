// What `<dicelink-dice>` needs only for the dice of Nokosu Dice.
export { suitName } from '../games/nokosu/words.ts';
export { readDice } from './pieces.ts';
