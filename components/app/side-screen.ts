// A game's pad for real dice, its guide or its practice, in place of the home page.
import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { GAMES } from '../../machines/games/registry.ts';
import type { SideScreen } from '../../machines/platform.ts';
import { keepLesson, keptLesson } from '../../src/store/lessons.ts';
import { preferences } from '../../src/store/preferences.ts';
import { gameTitle } from '../games/screens.ts';
import type { Guide } from '../kit/board.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { iconButton } from '../kit/icons.ts';
import { controls } from '../kit/theme.ts';
import { sender } from '../table/command.ts';
import { tableStyles } from '../table/styles.ts';

const [BOT_PAUSE, HURRIED_PAUSE] = [1100, 60];

const GUIDES = import.meta.glob<Guide>('../games/*/guide.ts', { import: 'guide' });
const guides = new Map<string, Guide>();

const gameOf = (name: SideScreen): string => name.slice(name.indexOf('-') + 1);

export async function load(name: SideScreen): Promise<void> {
  const game = gameOf(name);
  if (!Object.hasOwn(GAMES, game)) throw new RangeError(`There is no game called ${game}`);
  if (name.startsWith('pad')) await import('../pad/pad.ts');
  else if (name.startsWith('practice')) await import('../coach/progress.ts');
  else guides.set(name, await GUIDES[`../games/${game}/guide.ts`]());
}

class Side extends DicelinkElement {
  static override properties: PropertyDeclarations = { name: { attribute: false } };
  static override styles = [
    controls,
    tableStyles,
    css`
      :host {
        width: 100%;
      }
      :host > .row,
      dicelink-pad,
      dicelink-progress {
        flex: none;
        flex-flow: row;
        width: min(100%, 1120px);
        margin: 0 auto;
      }
      h2 {
        font-size: clamp(13px, 4.2cqw, 20px);
      }
    `,
  ];
  declare name: SideScreen;

  protected override firstUpdated(): void {
    this.renderRoot.querySelector('h2')!.focus();
  }

  protected override render(): TemplateResult {
    const [game, guide] = [gameOf(this.name), guides.get(this.name)];
    const isPad = this.name.startsWith('pad');
    const close = (): void => sender(this)({ type: 'CLOSE' });
    return html`<div class="row">
        ${iconButton('home', msg('Home'), close)}
        <h2 class="grow" tabindex="-1">
          ${gameTitle(game)} · ${guide ? msg('Learn to play') : isPad ? msg('Pad for real dice') : msg('Practice')}
        </h2>
        ${guide ? html`<dicelink-mute></dicelink-mute>` : nothing}
      </div>
      ${guide ? html`<div class="inner" @done=${close} @keep=${({ detail }: CustomEvent) => keepLesson(game, detail)}>${guide(keptLesson(game), preferences().hurry ? HURRIED_PAUSE : BOT_PAUSE)}</div>` : isPad ? html`<dicelink-pad .game=${game}></dicelink-pad>` : html`<dicelink-progress .game=${game}></dicelink-progress>`}`;
  }
}

define('dicelink-side-screen', Side);
