// The lobby's choice of game, rules, rounds, timer and hints. Only the host can change them.
import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { GAMES } from '../../machines/games/registry.ts';
import type { Settings } from '../../src/log/entry.ts';
import type { TableState } from '../../src/log/state.ts';
import { range } from '../../src/util/lists.ts';
import { gameInfo } from '../games/screens.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { choice, toggle } from '../kit/fields.ts';
import { controls } from '../kit/theme.ts';
import { ask, sender } from './command.ts';

const TIMERS = [0, 15, 30, 60, 120];

class GameOptions extends DicelinkElement {
  static override properties: PropertyDeclarations = { state: { attribute: false }, locked: { attribute: false } };
  static override styles = [
    controls,
    css`
      .row {
        flex-wrap: nowrap;
        align-items: end;
      }
      .row label {
        flex: 1;
        min-width: 0;
      }
    `,
  ];
  declare state: TableState;
  declare locked: boolean;

  protected override render(): TemplateResult {
    const { settings, game, seats } = this.state;
    const { locked } = this;
    const set = (change: Partial<Settings>): void =>
      sender(this)(ask({ type: 'configure', settings: { ...settings, ...change } }));
    const { variant, hasRounds, hasHints } = gameInfo(game.id);
    const games = Object.values(GAMES).filter(({ maxSeats }) => maxSeats >= seats.length);
    const rounds = range(Math.max(seats.length, game.minSeats)).map((count): [number, string] => [
      count,
      count ? `${count}` : msg('One for each player'),
    ]);
    return html`<div class="paper stack">
      <div class="row">
        ${choice(
          msg('Game'),
          games.map((other) => [other, gameInfo(other.id).title]),
          game,
          ({ id, variants }) => set({ game: id, variant: variants[0] }),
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
      </div>
      ${choice(
        msg('Turn timer'),
        TIMERS.map((timer) => [timer, timer ? msg(str`${timer} s, then a bot moves`) : msg('Off')]),
        settings.timer,
        (timer) => set({ timer }),
        locked,
      )}
      ${hasHints ? toggle(msg('Allow hints'), settings.hints, (hints) => set({ hints }), locked) : nothing}
    </div>`;
  }
}

define('dicelink-game-options', GameOptions);
