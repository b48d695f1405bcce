// The simulation with an outside game. Its players mostly follow its bot, and otherwise move at random.
import type { OutsideSnapshot } from '../machines/outside/chart.ts';
import { outsideGame, type OutsideGame } from '../machines/outside/game.ts';
import type { BotView } from '../src/game/bot.ts';
import type { AnyDefinition } from '../src/game/definition.ts';
import { choiceOf, type Games, type Move } from '../src/game/game.ts';
import type { Settings } from '../src/log/entry.ts';
import { oneOf } from '../src/util/random.ts';
import { Simulation, type Told } from './table.ts';

const BY_BOT = 0.7;

type OutsideView = BotView<OutsideSnapshot['context']>;

export class OutsideTable extends Simulation {
  games: Games;
  /** What the game's bot has done wrong. */
  slips: string[] = [];
  readonly #game: OutsideGame;
  readonly #chance: (view: OutsideView) => OutsideView;

  constructor(definition: AnyDefinition, seed: number, count?: number) {
    super(seed, count);
    this.#game = outsideGame(definition, (fault) => this.slips.push(fault));
    this.#chance = (view) => {
      const { course } = view.context;
      return { ...view, context: { course: { ...course, definition: { ...definition, bot: undefined } } } };
    };
    this.games = { [definition.id]: this.#game };
  }

  think(view: OutsideView): Promise<Move> {
    const { random } = this;
    return this.#game.think(
      random() < BY_BOT ? { ...view, level: oneOf([1, 2, 3], random) } : this.#chance(view),
      random,
    );
  }

  settingsFor(): Settings {
    const { options = {}, variants } = this.#game;
    const chosen = Object.entries(options).map(([name, values]) => [name, oneOf(values, this.random)]);
    const variant = oneOf(variants, this.random);
    return { ...choiceOf(this.#game), variant, options: Object.fromEntries(chosen), rounds: 0, hints: false, timer: 0 };
  }

  storyOf({ context: { course } }: OutsideSnapshot): Told[] {
    return course.story.map(({ seat }) => ({ seat, isUndoable: seat !== undefined, isAftermath: false }));
  }

  /** Nobody knows how long this game is, so it goes on for as long as it moves. */
  override async finish(limit?: number): Promise<boolean> {
    const progress = (): string => `${this.honest.map(({ view }) => view.state?.step)}`;
    for (let before: string | undefined; before !== progress();) {
      before = progress();
      if (await super.finish(limit)) return true;
    }
    return false;
  }

  /** What the game's own code has done wrong, as an honest device sees it. */
  get fault(): string | undefined {
    const faults = this.honest.flatMap(({ view }) => view.state?.games.flatMap(({ fault }) => fault ?? []) ?? []);
    return faults[0] ?? this.slips[0];
  }
}
