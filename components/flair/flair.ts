// All art and sound that a game can do without. Other elements leave places for these, which fill once this has loaded.
import './avatar.ts';
import './confetti.ts';
import './effects.ts';
import './lead.ts';
import './mute.ts';
import './poster.ts';

export { sound } from './sound.ts';
