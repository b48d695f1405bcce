import { registerGame } from 'dicelink';
import { liarsDice } from './game.ts';

registerGame(liarsDice);
