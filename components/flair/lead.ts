// How the lead changed: each seat's line against the table's average, and under it who was ahead.
import { msg, str } from '@lit/localize';
import { css, html, nothing, svg, type PropertyDeclarations } from 'lit';
import { leadChanges, leaders } from '../../src/game/lead.ts';
import type { PlayerView } from '../../src/game/view.ts';
import { sum } from '../../src/util/lists.ts';
import { avatar, avatarStyles } from '../kit/avatar.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { controls } from '../kit/theme.ts';
import { flairOf } from './games.ts';
import { looksOf } from './looks.ts';

const [WIDTH, HEIGHT, MARGIN] = [300, 100, 5];

function spellsOf(course: number[][]): { seat?: number; steps: number }[] {
  const spells: ReturnType<typeof spellsOf> = [];
  for (const seat of leaders(course).slice(1))
    if (spells.length && spells.at(-1)!.seat === seat) spells.at(-1)!.steps++;
    else spells.push({ seat, steps: 1 });
  return spells;
}

function caption(changes: number): string {
  if (changes > 1) return msg(str`The lead changed hands ${changes} times.`);
  return changes ? msg('The lead changed hands once.') : msg('The lead never changed hands.');
}

class Lead extends DicelinkElement {
  static override properties: PropertyDeclarations = { game: {}, view: { attribute: false } };
  static override styles = [
    controls,
    avatarStyles,
    css`
      svg {
        display: block;
        fill: none;
        stroke-linecap: round;
        stroke-linejoin: round;
      }
      .lines {
        --avatar: 18px;
        position: relative;
        margin: 6px 12px 6px 0;
      }
      .end {
        position: absolute;
        right: -12px;
        translate: 0 -50%;
      }
      .spells {
        --avatar: min(22px, 100cqw);
        display: flex;
        gap: 1px;
        margin: 2px 16px 2px 4px;
      }
      .spells span {
        container-type: inline-size;
        display: grid;
        place-items: center;
        height: 26px;
        border-radius: 6px;
      }
    `,
  ];
  declare game: string;
  declare view: PlayerView;

  protected override render(): unknown {
    const { names, snapshot, places } = this.view;
    const course = flairOf(this.game)?.course(snapshot);
    if (!course || names.length < 2) return nothing;
    const looks = looksOf(names);
    const margins = course.map((totals) => totals.map((total) => total - sum(totals) / totals.length));
    const [top, bottom] = [Math.max(1, ...margins.flat()), Math.min(-1, ...margins.flat())];
    const x = (step: number): number => MARGIN + (step / (course.length - 1)) * (WIDTH - 2 * MARGIN);
    const y = (margin: number): number => MARGIN + ((top - margin) / (top - bottom)) * (HEIGHT - 2 * MARGIN);
    const line = (seat: number): unknown =>
      svg`<polyline stroke=${looks[seat].colour} stroke-width=${places[seat] === 1 ? 4 : 2}
        points=${margins.map((all, step) => `${x(step)},${y(all[seat])}`).join(' ')} />`;
    const winnerLast = names.map((_, seat) => seat).sort((a, b) => places[b] - places[a]);
    return html`<figure data-testid="lead">
      <figcaption class="soft">
        ${caption(leadChanges(course))} ${msg('Lines show points against the average.')}
      </figcaption>
      <div class="lines">
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" aria-hidden="true">
          <path stroke="var(--line)" d="M${x(0)} ${y(0)}H${WIDTH - MARGIN}" />
          ${winnerLast.map(line)}
        </svg>
        ${winnerLast.map((seat) => html`<span class="end" .style=${`top:${y(margins.at(-1)![seat])}%`}>${avatar(names, seat)}</span>`)}
      </div>
      <div class="spells">
        ${spellsOf(course).map(({ seat, steps }) => html`<span .style=${`flex:${steps};background:${seat === undefined ? 'none' : looks[seat].colour}`}>${seat === undefined ? nothing : avatar(names, seat)}</span>`)}
      </div>
    </figure>`;
  }
}

define('dicelink-lead', Lead);
