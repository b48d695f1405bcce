// Every sound, made from tones and noise in the page's one `AudioContext`.
import { preferences } from '../../src/store/preferences.ts';
import type { Cue } from './games.ts';

let audio: AudioContext | undefined;
let noise: AudioBuffer;

/** Browsers start sound only from a tap or a key, and a phone stops it again when it sleeps. */
export function wake(): void {
  if (preferences().muted || typeof AudioContext === 'undefined') return;
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  if (audio.state !== 'running') audio.resume().catch(() => {});
}

function fade(source: AudioScheduledSourceNode, end: AudioNode, after: number, length: number, volume: number): void {
  const start = audio!.currentTime + after;
  const envelope = new GainNode(audio!, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + length / 20);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + length);
  end.connect(envelope).connect(audio!.destination);
  source.start(start);
  source.stop(start + length);
}

function tone(frequency: number, after: number, length: number, volume = 0.1): void {
  const source = new OscillatorNode(audio!, { frequency, type: 'triangle' });
  fade(source, source, after, length, volume);
}

function hiss(frequency: number, Q: number, after: number, length: number, volume: number): void {
  const source = new AudioBufferSourceNode(audio!, { buffer: noise });
  fade(source, source.connect(new BiquadFilterNode(audio!, { type: 'bandpass', frequency, Q })), after, length, volume);
}

const knock = (after: number, volume = 0.9): void => hiss(1400 + Math.random() * 1400, 7, after, 0.05, volume);
const melody = (notes: number[], after: number, step: number, length: number): void =>
  notes.forEach((note, index) => tone(note, after + index * step, length));

const SOUNDS: Record<Cue, () => void> = {
  dice: () => [0, 0.05, 0.08, 0.16, 0.21, 0.3, 0.38].forEach((after) => knock(after, 1 - after * 1.5)),
  die: () => knock(0),
  card: () => hiss(3200, 0.7, 0, 0.11, 0.25),
  shuffle: () => [0, 1, 2, 3, 4, 5, 6, 7, 8].forEach((card) => hiss(2600 + card * 150, 1, card * 0.04, 0.05, 0.16)),
  sweep: () => hiss(900, 0.6, 1.3, 0.5, 0.16),
  score: () => melody([784, 1047], 0, 0.08, 0.25),
  zero: () => melody([262, 196], 0, 0.11, 0.25),
  luck: () => melody([523, 659, 784, 1047, 1319], 0.35, 0.07, 0.45),
  win: () => melody([392, 523, 659, 784, 659, 784, 1047], 0.3, 0.13, 0.7),
  turn: () => melody([660, 880], 0, 0.09, 0.3),
};

/** Nothing sounds before the first tap, and nothing is kept for later. */
export function sound(cue: Cue): void {
  if (audio?.state === 'running' && !preferences().muted) SOUNDS[cue]();
}
