import { expect } from 'chai';
import { render } from 'lit';
import { loadReader } from '../../components/table/pair/decode.ts';
import { qrCode } from '../../components/table/qr.ts';
import { toText } from '../../src/fair/digest.ts';
import { seeded } from '../../src/util/random.ts';

const read = await loadReader('/node_modules/zxing-wasm/dist/reader/zxing_reader.wasm');
const SIDE = 300;
const TILT = (20 * Math.PI) / 180;

async function drawn(text) {
  const holder = document.createElement('div');
  render(qrCode(text), holder);
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(holder.querySelector('svg')))}`,
  });
  await image.decode();
  const pen = new OffscreenCanvas(600, 600).getContext('2d');
  pen.drawImage(image, 0, 0, 600, 600);
  return pen.canvas;
}

/** Seen from three times its width, leaning back by `lean` and turned by `turn`, out of focus and with dull whites. */
function frameOf(code, { lean, turn }) {
  const flat = new OffscreenCanvas(600, 600).getContext('2d');
  for (let row = 0; row < 600; row++) {
    const y = (row - 300) / 600;
    const from = y / (Math.cos(lean) - (y * Math.sin(lean)) / 3);
    const width = 600 / (1 + (from * Math.sin(lean)) / 3);
    flat.drawImage(code, 0, 300 + 600 * from, 600, 1, 300 - width / 2, row, width, 1);
  }
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
  pen.fillStyle = '#777';
  pen.fillRect(0, 0, SIDE, SIDE);
  pen.filter = 'blur(1px) contrast(0.7)';
  pen.translate(SIDE / 2, SIDE / 2);
  pen.rotate(turn);
  pen.drawImage(flat.canvas, -125, -125, 250, 250);
  return pen.canvas;
}

describe('a code of 200 bytes, in a blurred frame 300 px wide', () => {
  const random = seeded(19);
  for (const [name, pose] of Object.entries({
    turned: { lean: 0, turn: TILT },
    leaning: { lean: TILT, turn: 0 },
    both: { lean: -TILT, turn: -TILT },
  }))
    it(`scans when ${name} by 20°`, async () => {
      const missed = [];
      for (let count = 0; count < 10; count++) {
        const text =
          `https://games.example.org/dicelink/#pair=${toText(Uint8Array.from({ length: 150 }, () => random() * 256))}`.slice(
            0,
            200,
          );
        if ((await read(frameOf(await drawn(text), pose), SIDE, SIDE)) !== text) missed.push(count);
      }
      expect(missed).to.eql([]);
    });
});
