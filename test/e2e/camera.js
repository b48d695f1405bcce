// Chromium's fake camera, which shows a file. Chromium reads each frame anew, so the picture can change.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [WIDTH, HEIGHT] = [640, 480];
const HEAD = Buffer.from(`YUV4MPEG2 W${WIDTH} H${HEIGHT} F10:1 Ip A1:1 C420jpeg\nFRAME\n`);
const frameOf = (grey) => Buffer.concat([HEAD, grey, Buffer.alloc((WIDTH * HEIGHT) / 2, 128)]);
const NOTHING = frameOf(Buffer.alloc(WIDTH * HEIGHT, 90));

/** Runs in a page: a screenshot in grey, as large as fits, and a little askew. */
async function photograph([png, width, height]) {
  const screen = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
  const pen = new OffscreenCanvas(width, height).getContext('2d');
  pen.setTransform(
    new DOMMatrix()
      .translate(width / 2, height / 2)
      .rotate(6)
      .scale(height / screen.height),
  );
  pen.drawImage(screen, -screen.width / 2, -screen.height / 2);
  const green = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
  return btoa(Array.from(green, (level) => String.fromCharCode(level)).join(''));
}

export function fakeCamera(afterwards) {
  const folder = mkdtempSync(join(tmpdir(), 'dicelink-camera-'));
  const file = join(folder, 'view.y4m');
  afterwards(() => rmSync(folder, { recursive: true }));
  writeFileSync(file, NOTHING);
  const show = (frame) => writeFileSync(file, frame, { flag: 'r+' });
  return {
    flags: ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${file}`],
    lookAway: () => show(NOTHING),
    /** Points it at another player's whole screen. */
    async lookAt({ page }) {
      const png = (await page.screenshot()).toString('base64');
      show(frameOf(Buffer.from(await page.evaluate(photograph, [png, WIDTH, HEIGHT]), 'base64')));
    },
  };
}

/** Runs in a page: keeps every camera track, so that a test can see whether one is still live. */
export function noteTracks() {
  const { mediaDevices } = navigator;
  const open = mediaDevices?.getUserMedia.bind(mediaDevices);
  const tracks = [];
  window.isFilming = () => tracks.some(({ readyState }) => readyState === 'live');
  if (open)
    mediaDevices.getUserMedia = (wanted) => open(wanted).then((stream) => (tracks.push(...stream.getTracks()), stream));
}
