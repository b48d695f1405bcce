import { preferences } from '../../src/store/preferences.ts';

/** A sound and a vibration, for who chose them. Browsers allow neither before the first tap. */
export function signalTurn(): void {
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (preferences().sound) import('../flair/flair.ts').then(({ sound }) => sound('turn'), reportError);
  if (preferences().vibrate) navigator.vibrate?.(120);
}
