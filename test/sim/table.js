// The simulation with the built-in games, played by beginners.
import { GAMES } from '../../machines/games/registry.ts';
import { Simulation } from '../../testing/table.ts';
import { beginner, settingsFor } from '../support/bot-player.js';

// Simulated time does not wait for a file.
await Promise.all(Object.values(GAMES).map((game) => game.loadRules()));

export class SimTable extends Simulation {
  games = GAMES;

  think(view, hasty) {
    return beginner(view, this.random, hasty);
  }

  settingsFor(game, more) {
    return settingsFor(game, more);
  }

  storyOf({ context }) {
    return context.story.map(({ kind, seat }) => ({
      seat,
      isUndoable: kind === 'score' || kind === 'pick',
      isAftermath: kind === 'trump',
    }));
  }
}
