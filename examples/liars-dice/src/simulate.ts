import { simulate } from 'dicelink/testing';
import { liarsDice } from './game.ts';

const { games, failures } = await simulate(liarsDice, { games: 12 });
if (failures.length) throw new Error(`${failures.length} of ${games} games failed`);
console.log(`${games} games passed`);
