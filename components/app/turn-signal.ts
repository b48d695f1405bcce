import { preferences } from '../../src/store/preferences.ts';

function chime(): void {
  const audio = new AudioContext();
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.setValueAtTime(660, 0);
  tone.frequency.setValueAtTime(880, 0.09);
  volume.gain.setValueAtTime(0.15, 0);
  volume.gain.exponentialRampToValueAtTime(0.001, 0.35);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  setTimeout(() => void audio.close(), 400);
}

/** A sound and a vibration, for who chose them. Browsers allow neither before the first tap. */
export function signalTurn(): void {
  if (navigator.userActivation?.hasBeenActive === false) return;
  if (preferences().sound) chime();
  if (preferences().vibrate) navigator.vibrate?.(120);
}
