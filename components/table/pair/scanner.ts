// The camera, for as long as this element is on a visible page.
import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import wasm from 'zxing-wasm/reader/zxing_reader.wasm?url';
import { once } from '../../../src/util/once.ts';
import { DicelinkElement, define } from '../../kit/element.ts';
import { controls } from '../../kit/theme.ts';

const PAUSE = 150;

const loadOwnReader = once(async () => (await import('./decode.ts')).loadReader(wasm));

const FAULTS = {
  refused: () =>
    msg('The camera was refused. Allow it for this site in the browser’s settings, or send the codes as text.'),
  missing: () => msg('No camera could be started. Send the codes as text.'),
};

/** Fires `camera` when it has started, and `read` with each new text. */
class Scanner extends DicelinkElement {
  static override properties: PropertyDeclarations = { fault: { state: true }, stream: { state: true } };
  static override styles = [
    controls,
    css`
      video {
        display: block;
        width: 100%;
        height: var(--viewfinder, 240px);
        border-radius: 10px;
        background: #000;
        object-fit: cover;
      }
    `,
  ];
  declare fault?: keyof typeof FAULTS;
  declare stream?: MediaStream;
  #run?: AbortController;
  readonly #follow = (): void => void (document.hidden || !this.isConnected ? this.#run?.abort() : this.#start());

  override connectedCallback(): void {
    super.connectedCallback();
    document.addEventListener('visibilitychange', this.#follow);
    this.#follow();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.removeEventListener('visibilitychange', this.#follow);
    this.#follow();
  }

  async #start(): Promise<void> {
    this.#run?.abort();
    const { signal } = (this.#run = new AbortController());
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment', width: 1280 } });
      const stop = (): void => stream.getTracks().forEach((track) => track.stop());
      if (signal.aborted) return stop();
      signal.onabort = stop;
      [this.stream, this.fault] = [stream, undefined];
      this.fire('camera');
      await this.#scan(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#run.abort();
      this.fault = (error as Error).name === 'NotAllowedError' ? 'refused' : 'missing';
    }
  }

  async #scan(signal: AbortSignal): Promise<void> {
    const read = await loadOwnReader();
    let last: string | undefined;
    while (!signal.aborted) {
      const video = this.renderRoot.querySelector('video');
      const text = video?.videoWidth ? await read(video, video.videoWidth, video.videoHeight) : undefined;
      if (text && text !== last && !signal.aborted) this.fire('read', (last = text));
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  }

  protected override render(): TemplateResult {
    if (!this.fault)
      return html`<video
        data-testid="camera"
        aria-label=${msg('Camera')}
        autoplay
        playsinline
        .muted=${true}
        .srcObject=${this.stream ?? null}
      ></video>`;
    return html`<div class="row">
      <p class="grow soft" role="status" data-testid="no-camera">${FAULTS[this.fault]()}</p>
      ${navigator.mediaDevices ? html`<button class="button" @click=${this.#start}>${msg('Try again')}</button>` : nothing}
    </div>`;
  }
}

define('dicelink-scanner', Scanner);
