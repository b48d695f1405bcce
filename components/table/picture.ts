// A game's result as a picture, to share or else to save.
import { seriesAt } from '../../src/log/series.ts';
import { gameTitle } from '../games/screens.ts';
import { download } from '../kit/download.ts';
import { formatDate, speak, type Language } from '../kit/language.ts';
import { seriesTitle } from '../kit/series.ts';
import type { Scene } from './scene.ts';
import { badgeLabel } from './badge.ts';

const [WIDTH, MARGIN, HEAD, ROW, FOOT] = [1080, 60, 220, 110, 190];

function draw({ view, names, player, fairness }: Scene): HTMLCanvasElement {
  const [state, { scores, places }] = [view.state!, player!];
  const bottom = HEAD + ROW * names.length;
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: bottom + FOOT });
  const pen = canvas.getContext('2d')!;
  const box = (colour: string, x: number, y: number, height: number, radius: number): void => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, WIDTH - 2 * x, height, radius);
    pen.fill();
  };
  const write = (
    text: string,
    x: number,
    y: number,
    size: number,
    colour: string,
    width = WIDTH - 2 * MARGIN,
  ): void => {
    const textAlign = x > WIDTH / 2 ? 'right' : 'left';
    const font = `${size > 40 ? 800 : 500} ${size}px ui-rounded, system-ui, sans-serif`;
    Object.assign(pen, { fillStyle: colour, textBaseline: 'middle', textAlign, font }).fillText(text, x, y, width);
  };
  box('#17624a', 0, 0, canvas.height, 0);
  write(gameTitle(state.game.id), MARGIN, 95, 76, '#fff');
  write(formatDate(Date.now()), MARGIN, 168, 34, '#fff');
  const order = names.map((_, seat) => seat).sort((a, b) => places[a] - places[b]);
  for (const [row, seat] of order.entries()) {
    const top = HEAD + ROW * row;
    box(places[seat] === 1 ? '#ffcd4d' : '#fdf8ea', MARGIN, top, ROW - 14, 22);
    write(`${places[seat]}`, MARGIN + 36, top + 50, 48, '#26221b');
    write(names[seat], MARGIN + 110, top + 50, 52, '#26221b', 640);
    write(`${scores[seat]}`, WIDTH - MARGIN - 36, top + 50, 56, '#26221b');
  }
  const series = seriesAt(state);
  const wins = order.map((seat) => `${names[seat]} ${series.standings[seat].wins}`).join(', ');
  if (series.games > 1 || series.target) write(`${seriesTitle(series)} · ${wins}`, MARGIN, bottom + 40, 36, '#fff');
  write(badgeLabel(fairness!), MARGIN, bottom + 125, 34, '#fff', 600);
  write('Dicelink', WIDTH - MARGIN, bottom + 125, 48, '#ffcd4d');
  return canvas;
}

export async function sharePicture(scene: Scene, language: Language): Promise<void> {
  speak(language);
  const blob = await new Promise<Blob | null>((resolve) => draw(scene).toBlob(resolve));
  const file = new File([blob!], `dicelink-${scene.view.state!.game.id}.png`, { type: 'image/png' });
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if ((error as Error).name !== 'AbortError') download(file.name, file);
  }
}
