// The eight animals that players appear as. Each is drawn in a square of 40, on its own colour.
export interface Look {
  colour: string;
  /** Filled shapes, from the back. */
  shapes: [fill: string, path: string][];
}

const DARK = '#2a2019';
const CREAM = '#fff7e6';

const oval = (x: number, y: number, across: number, down = across): string =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;
const pair = (apart: number, y: number, across: number, down?: number): string =>
  oval(20 - apart, y, across, down) + oval(20 + apart, y, across, down);

// prettier-ignore
const ANIMALS: Record<string, Look> = {
  fox: { colour: '#2f9e9b', shapes: [
    ['#f07f2a', 'M8 6l9 7h6l9-7 2 17-14 12L6 23z'], [CREAM, 'M6 23q10-2 14 8q4-10 14-8L20 35z'],
    [DARK, pair(6, 21, 1.7) + oval(20, 32, 2.3, 1.8)]] },
  owl: { colour: '#8d63d6', shapes: [
    ['#7a4d2b', 'M8 7l7 4h10l7-4q4 14-1 22T9 29T8 7'], [CREAM, pair(6, 20, 6)],
    [DARK, pair(5.5, 20, 2.7)], ['#f5c02c', 'M17.5 24h5L20 30z']] },
  frog: { colour: '#e5679c', shapes: [
    ['#7cc94e', oval(20, 24, 15, 10) + pair(8, 14, 6)], [CREAM, pair(8, 14, 3.8)],
    [DARK, pair(7.6, 14, 2) + 'M11 24q9 6 18 0q-9 11-18 0']] },
  panda: { colour: '#58a838', shapes: [
    [DARK, pair(10, 11, 5)], [CREAM, oval(20, 22, 14, 12.5)],
    [DARK, pair(6, 21, 3.4, 4.2) + oval(20, 28, 2.6, 1.8)], [CREAM, pair(5.5, 20.5, 1.2)]] },
  cat: { colour: '#dd9a0b', shapes: [
    ['#4b4a57', 'M8 6l8 7h8l8-7q4 14 0 22T8 28T8 6'], ['#d7ef7a', pair(6, 21, 3.2)],
    [DARK, pair(6, 21, 1, 2.8)], ['#ffb1c1', 'M17.5 26h5L20 29z']] },
  rabbit: { colour: '#3d86e8', shapes: [
    [CREAM, pair(5.5, 12, 3.8, 9) + oval(20, 26, 12, 10)], ['#ffb1c1', pair(5.5, 11, 1.6, 6) + 'M17.8 27h4.4L20 30z'],
    [DARK, pair(5, 24, 1.7)]] },
  penguin: { colour: '#e2533f', shapes: [
    ['#22304a', oval(20, 21, 14)], [CREAM, pair(5, 21, 6, 7) + oval(20, 27, 9, 6.5)],
    [DARK, pair(5, 20, 1.7)], ['#f5a623', 'M16 24h8l-4 5z']] },
  bear: { colour: '#8496a8', shapes: [
    ['#8a5630', pair(10, 11, 5) + oval(20, 22, 14, 12.5)], ['#f1d2a5', pair(10.5, 10.5, 2.2) + oval(20, 27, 6, 5)],
    [DARK, pair(6, 19.5, 1.7) + oval(20, 25.5, 2.6, 1.9)]] },
};

const LOOKS = Object.values(ANIMALS);

/** A name picks its animal, so that it keeps it from table to table. If an earlier seat has that, it gets the next. */
export function looksOf(names: readonly string[]): Look[] {
  const taken: number[] = [];
  for (const name of names) {
    let look = [...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)!) % 9973, 0) % LOOKS.length;
    while (taken.includes(look) && taken.length < LOOKS.length) look = (look + 1) % LOOKS.length;
    taken.push(look);
  }
  return taken.map((look) => LOOKS[look]);
}
