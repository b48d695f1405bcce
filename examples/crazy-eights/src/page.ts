import { registerGame } from 'dicelink';
import { crazyEights } from './game.ts';

registerGame(crazyEights);
