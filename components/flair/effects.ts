// Sounds for what happens in the game beside it.
import { ReactiveElement, type PropertyDeclarations, type PropertyValues } from 'lit';
import type { PlayerView } from '../../src/game/view.ts';
import { define } from '../kit/element.ts';
import { flairOf, type Cue } from './games.ts';
import { sound, wake } from './sound.ts';

/** More than this at once is a device that catches up, which is done in silence. */
const AT_ONCE = 4;

function cuesOf(game: string, before: PlayerView, view: PlayerView): Cue[] {
  if (view.step === before.step) return view.selected && `${view.selected}` !== `${before.selected}` ? ['die'] : [];
  if (before.snapshot.status === 'done') return [];
  const cues = flairOf(game)?.cues(before.snapshot, view.snapshot) ?? [];
  return cues.length > AT_ONCE ? [] : view.snapshot.status === 'done' ? [...cues, 'win'] : cues;
}

class Effects extends ReactiveElement {
  static override properties: PropertyDeclarations = { game: { attribute: false }, view: { attribute: false } };
  declare game: string;
  declare view?: PlayerView;

  override connectedCallback(): void {
    super.connectedCallback();
    // The tap that led here may have come before this had loaded.
    if (navigator.userActivation?.hasBeenActive) wake();
    for (const type of ['click', 'keydown']) this.getRootNode().addEventListener(type, wake);
  }

  protected override updated(changed: PropertyValues<this>): void {
    const before = changed.get('view');
    if (before && this.view && !changed.has('game') && !document.hidden)
      cuesOf(this.game, before, this.view).forEach(sound);
  }
}

define('dicelink-effects', Effects);
