import { Habit } from './habit.ts';
import { STEPS, STORED } from './weights.ts';

export const habit = new Habit(Float32Array.from(atob(STORED), (byte) => ((byte.charCodeAt(0) << 24) >> 24) / STEPS));
