import { simulate } from 'dicelink/testing';
import { crazyEights } from './game.ts';

const { games, failures } = await simulate(crazyEights, { games: 12 });
if (failures.length) throw new Error(`${failures.length} of ${games} games failed`);
console.log(`${games} games passed`);
