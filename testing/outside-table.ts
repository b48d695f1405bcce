// The simulation with an outside game. Its players mostly follow its bot, and otherwise move at random.
import type { OutsideSnapshot } from '../machines/outside/chart.ts';
import { outsideGame, type OutsideGame } from '../machines/outside/game.ts';
import { quote } from '../machines/outside/sandbox.ts';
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
  /** What the game has done wrong without being stopped. */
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

  async think(view: OutsideView): Promise<Move> {
    const { random } = this;
    const byBot = random() < BY_BOT;
    const move = await this.#game.think(
      byBot ? { ...view, level: oneOf([1, 2, 3], random) } : this.#chance(view),
      random,
    );
    const { deck, shows } = view.context.course.definition;
    if (deck && !shows && 'card' in move)
      this.slips.push(
        `${quote(move)} names a card, but the game has no \`shows\`, so no card is proved or leaves a hand`,
      );
    return move;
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
    return faults[0] ?? this.slips[0] ?? this.#falseBlame;
  }

  get #falseBlame(): string | undefined {
    for (const { view } of this.honest) {
      const { foul, play } = view.state ?? {};
      const course = (play as OutsideSnapshot | undefined)?.context.course;
      const isHonest = this.honest.some((each) => each.view.me === foul?.device);
      if (!isHonest || !course?.falsePlay || !course.definition.checkHands) continue;
      const { seat, move } = course.deal!.moves.at(-1 - course.falsePlay.movesAgo)!;
      return `checkHands() blames seat ${seat} for ${quote(move)}, which legalMoves() offered it`;
    }
    return undefined;
  }
}
