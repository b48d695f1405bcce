// A player's own past games: the cost of their decisions as a trend, and their mistakes as puzzles.
import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { MISTAKES_SHOWN, type Findings, type Puzzle } from '../../src/game/puzzle.ts';
import { keepFindings, markSolved, storedPractice, type PastGame, type Practice } from '../../src/store/practice.ts';
import { range, sum } from '../../src/util/lists.ts';
import { gameInfo } from '../games/screens.ts';
import { define } from '../kit/element.ts';
import { formatDate, formatNumber } from '../kit/language.ts';
import { chartView } from './chart.ts';
import { CoachElement } from './coach-element.ts';
import { lossText } from './words.ts';

class Progress extends CoachElement {
  static override properties: PropertyDeclarations = { stored: { state: true }, work: { state: true } };
  declare stored: Practice;
  declare work?: 'thinking' | 'failed';
  #opened?: string;

  protected override willUpdate(): void {
    this.stored ??= storedPractice(this.game);
  }

  protected override firstUpdated(): void {
    void this.#catchUp();
  }

  async #see({ time, context, seat, rounds }: PastGame): Promise<void> {
    const { game } = this;
    const found: Findings[] = [];
    for (const round of range(rounds || 1))
      if (this.isConnected) found.push(await this.consult({ game, context, seat, round, level: 3 }));
    if (!this.isConnected) return;
    // The worst of each round come first.
    const puzzles = range(MISTAKES_SHOWN).flatMap((rank) =>
      found.flatMap(({ mistakes }) => mistakes[rank]?.puzzle ?? []),
    );
    if (!keepFindings(game, time, sum(found.map(({ cost }) => cost)) / found.length, puzzles.slice(0, MISTAKES_SHOWN)))
      throw new Error('Storage is full');
    this.stored = storedPractice(game);
  }

  async #catchUp(): Promise<void> {
    this.work = 'thinking';
    try {
      await this.load();
      for (const past of [...this.stored.unseen].reverse()) await this.#see(past);
      this.work = undefined;
    } catch {
      this.work = 'failed';
    }
  }

  #trend(): unknown {
    const costs = this.stored.costs.map(({ cost }) => cost);
    if (!costs.length) return nothing;
    const title = gameInfo(this.game).hasRounds
      ? msg('Points that your decisions cost in a round')
      : msg('Points that your decisions cost in a game');
    const [last, mean] = [costs.at(-1)!, sum(costs) / costs.length].map((cost) => formatNumber(cost, 1));
    const label = `${title}: ${costs.map((cost) => formatNumber(cost)).join(', ')}`;
    const top = Math.ceil(Math.max(5, ...costs));
    return html`<h3>${title}</h3>
      ${costs.length > 1 ? chartView({ label, lines: { gain: costs }, top, bottom: 0, format: formatNumber, dots: range(costs.length) }) : nothing}
      <p data-testid="trend">${msg(str`Last game: ${last}. Average: ${mean}. Games: ${costs.length}.`)}</p>`;
  }

  #puzzleView({ id, time, puzzle, solved }: Practice['puzzles'][number]): TemplateResult {
    const nameOf = (move: Puzzle['made']): string => this.coach!.nameOf(move, puzzle);
    const made = puzzle.choices.find(({ move }) => nameOf(move) === nameOf(puzzle.made))!;
    return html`<li class="stack" data-testid="puzzle">
      <div class="row">
        <div class="grow">
          <p><b>${this.coach!.placeOf(puzzle)}</b> · ${lossText(made)}</p>
          <p class="soft">${formatDate(time)}${solved ? ` · ✓ ${msg('Solved')}` : nothing}</p>
        </div>
        <button class="button" data-testid="retry" @click=${() => ([this.#opened, this.puzzle] = [id, puzzle])}>
          ${msg('Try again')}
        </button>
      </div>
    </li>`;
  }

  #solved(): void {
    markSolved(this.game, this.#opened!);
    this.stored = storedPractice(this.game);
  }

  protected override render(): TemplateResult {
    const { work, coach, stored } = this;
    const left = work === 'thinking' && stored.unseen.length;
    const puzzles = coach ? [...stored.puzzles].reverse() : [];
    const none = stored.costs.length
      ? msg('The coach has found no mistake of yours.')
      : msg('Finish a game, and your costliest decisions wait here as puzzles.');
    return html`<div class="paper stack" tabindex="-1" style="max-width:620px;margin:auto">
      ${work ? this.waiting(work, () => void this.#catchUp(), left ? msg(str`The coach is going through your games: ${left} to go.`) : undefined) : nothing}
      ${this.#trend()}
      <h3>${msg('Your mistakes as puzzles')}</h3>
      ${
        puzzles.length
          ? html`<ol>
              ${puzzles.map((each) => this.#puzzleView(each))}
            </ol>`
          : work
            ? nothing
            : html`<p>${none}</p>`
      }
      ${this.practice(undefined, () => this.#solved())}
    </div>`;
  }
}

define('dicelink-progress', Progress);
