// The simulation with an outside game. Its players mostly follow its bot, and otherwise move at random.
import { outsideGame } from '../machines/outside/game.ts';
import { choiceOf } from '../src/game/game.ts';
import { oneOf } from '../src/util/random.ts';
import { Simulation } from './table.js';

const BY_BOT = 0.7;

export class OutsideTable extends Simulation {
  /** What the game's bot has done wrong. */
  slips = [];
  #game;
  #chance;

  constructor(definition, seed, count) {
    super(seed, count);
    this.#game = outsideGame(definition, (fault) => this.slips.push(fault));
    this.#chance = (view) => {
      const { course } = view.context;
      return { ...view, context: { course: { ...course, definition: { ...definition, bot: undefined } } } };
    };
    this.games = { [definition.id]: this.#game };
  }

  think(view) {
    const { random } = this;
    return this.#game.think(
      random() < BY_BOT ? { ...view, level: oneOf([1, 2, 3], random) } : this.#chance(view),
      random,
    );
  }

  settingsFor() {
    const { options = {}, variants } = this.#game;
    const chosen = Object.entries(options).map(([name, values]) => [name, oneOf(values, this.random)]);
    const variant = oneOf(variants, this.random);
    return { ...choiceOf(this.#game), variant, options: Object.fromEntries(chosen), rounds: 0, hints: false, timer: 0 };
  }

  storyOf({ context: { course } }) {
    return course.story.map(({ seat }) => ({ seat, isUndoable: seat !== undefined, isAftermath: false }));
  }

  /** Nobody knows how long this game is, so it goes on for as long as it moves. */
  async finish(limit) {
    const progress = () => `${this.honest.map(({ view }) => view.state?.step)}`;
    for (let before; before !== progress();) {
      before = progress();
      if (await super.finish(limit)) return true;
    }
    return false;
  }

  /** What the game's own code has done wrong, as an honest device sees it. */
  get fault() {
    const faults = this.honest.flatMap(({ view }) => view.state?.games.flatMap(({ fault }) => fault ?? []) ?? []);
    return faults[0] ?? this.slips[0];
  }
}
