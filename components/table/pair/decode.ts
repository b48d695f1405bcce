// Reading QR codes, with ZXing: the smaller readers in plain JavaScript lose a code that is seen at an angle.
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

/** In pixels. A wider picture takes longer, and shows no more of a code at arm's length. */
const WIDEST = 960;

export type Reader = (picture: CanvasImageSource, width: number, height: number) => Promise<string | undefined>;

/** `wasm` is the address of ZXing's own file, which it would otherwise fetch from a CDN. */
export async function loadReader(wasm: string): Promise<Reader> {
  await prepareZXingModule({ overrides: { locateFile: () => wasm }, fireImmediately: true });
  return async (picture, width, height) => {
    const scale = Math.min(1, WIDEST / Math.max(width, height));
    const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
    const pen = canvas.getContext('2d', { willReadFrequently: true })!;
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const pixels = pen.getImageData(0, 0, canvas.width, canvas.height);
    return (await readBarcodes(pixels, { formats: ['QRCode'], maxNumberOfSymbols: 1 }))[0]?.text;
  };
}
