// The lobby's choice of game, rules, rounds, timer, series, hints and undo. Only the host can change them.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { GAMES } from '../../machines/games/registry.ts';
import { isScreen } from '../../machines/seats.ts';
import type { TableView } from '../../machines/table/view.ts';
import { choiceOf } from '../../src/game/game.ts';
import type { Settings } from '../../src/log/entry.ts';
import { weight } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { gameInfo } from '../games/screens.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { choice, toggle } from '../kit/fields.ts';
import { controls } from '../kit/theme.ts';
import { ask, sender } from './command.ts';

const TIMERS = [0, 15, 30, 60, 120];
const TARGETS = [0, 2, 3, 4, 5, 7, 10];

class GameOptions extends DicelinkElement {
  static override properties: PropertyDeclarations = { view: { attribute: false } };
  static override styles = [
    controls,
    css`
      .row {
        align-items: end;
      }
      .row label {
        flex: 1 1 165px;
        min-width: 0;
      }
    `,
  ];
  declare view: TableView;

  protected override render(): TemplateResult {
    const { state, me, asked } = this.view;
    const { game, seats, host } = state!;
    const locked = me !== host || !weight(state!, me);
    // A second change builds on one that is still under way, even before the next frame has drawn it.
    let { settings } = asked.findLast((body) => body.type === 'configure') ?? state!;
    const set = (change: Partial<Settings>): void => {
      settings = { ...settings, ...change };
      sender(this)(ask({ type: 'configure', settings }));
    };
    const { variant, hasRounds, hasHints, options } = gameInfo(game.id);
    const games = Object.values(GAMES).filter((other) => other.seats[1] >= seats.length);
    const rounds = range(Math.max(seats.length, game.seats[0])).map((count): [number, string] => [
      count,
      count ? `${count}` : msg('One for each player'),
    ]);
    if (isScreen(this.view))
      return html`<h2 class="paper">${game.title}${variant ? ` · ${variant(settings.variant)}` : nothing}</h2>`;
    return html`<div class="paper stack">
      <div class="row">
        ${choice(
          msg('Game'),
          games.map((other) => [other, other.title]),
          game,
          (other) => set({ ...choiceOf(other), options: undefined }),
          locked,
        )}
        ${
          variant
            ? choice(
                msg('Rules'),
                game.variants.map((id) => [id, variant(id)]),
                settings.variant,
                (id) => set({ variant: id }),
                locked,
              )
            : nothing
        }
        ${hasRounds ? choice(msg('Rounds'), rounds, settings.rounds, (count) => set({ rounds: count }), locked) : nothing}
        ${settings.game === game.id ? options?.(settings.options, (change) => set({ options: { ...settings.options, ...change } }), locked) : nothing}
      </div>
      ${choice(
        msg('Turn timer'),
        TIMERS.map((timer) => [timer, timer ? msg(str`${timer} s, then a bot moves`) : msg('Off')]),
        settings.timer,
        (timer) => set({ timer }),
        locked,
      )}
      ${choice(
        msg('Series'),
        TARGETS.map((target) => [target, target ? msg(str`First to ${target} wins`) : msg('No fixed end')]),
        settings.target ?? 0,
        (target) => set({ target }),
        locked,
      )}
      ${toggle(msg('Allow undo'), settings.undo !== false, (undo) => set({ undo }), locked)}
      ${hasHints ? toggle(msg('Allow hints'), settings.hints, (hints) => set({ hints }), locked) : nothing}
    </div>`;
  }
}

define('dicelink-game-options', GameOptions);
