// The registry with a small card game, and a Consulto that ends after a few of its thirteen rounds. Cheaters have done
// their worst by then.
import { GAMES } from '../../machines/games/registry.ts';
import { pileGame } from '../support/pile-game.js';

const rules = await GAMES.consulto.loadRules();
const isDone = ({ context: { sheets } }) =>
  sheets.every((sheet) => Object.keys(sheet).length >= (sheets.length > 2 ? 2 : 3));
const short = { ...rules, need: (snapshot) => (isDone(snapshot) ? { kind: 'over' } : rules.need(snapshot)) };

export const SHORT_GAMES = { ...GAMES, consulto: { ...GAMES.consulto, loadRules: async () => short }, pile: pileGame };
