import { msg, str } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { createActor } from 'xstate';
import { coachChart } from '../../machines/coach.ts';
import { onlookerView } from '../../machines/player-view.ts';
import type { PlayerView } from '../../src/game/view.ts';
import { LIMITS } from '../../src/log/limits.ts';
import type { Unreadable } from '../../src/log/record-file.ts';
import { botView, type TableState } from '../../src/log/state.ts';
import { lazyBots } from '../../workers/lazy-bots.ts';
import { loadFlair } from '../kit/avatar.ts';
import { choice } from '../kit/fields.ts';
import { asideText } from '../table/story.ts';
import { isolate } from '../kit/language.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { iconButton } from '../kit/icons.ts';
import { reasonText } from '../kit/reasons.ts';
import { gameTitle, loadScreen, loadedScreen } from '../games/screens.ts';
import { controls, theme } from '../kit/theme.ts';
import { unquoted } from './attributes.ts';
import { endsRound, readFrames, type Frames } from './frames.ts';
import { recordVerdict } from './record-verdict.ts';

const UNREADABLE: Record<Unreadable | 'unfetched', () => string> = {
  empty: () => msg('This file is empty.'),
  large: () => msg('This file is larger than 32 MiB, the limit for a saved game.'),
  'not-json': () => msg('This file is not JSON. It may have been cut off.'),
  'other-json': () => msg('This file is JSON, but not a saved Dicelink game.'),
  newer: () => msg('This game was saved by a newer version of Dicelink.'),
  unfetched: () =>
    msg('The saved game could not be loaded. Check the attribute “src”, and that its server allows this page.'),
};

async function fetchLimited(url: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const reader = response.body!.getReader();
  const parts: BlobPart[] = [];
  for (let size = 0; size <= LIMITS.recordBytes;) {
    const { value } = await reader.read();
    if (!value) break;
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(parts);
}

/** An index from a number that counts from 1. One past the end means the last. */
const within = (given: unknown, count: number, fallback: number): number =>
  Math.max(1, Math.min(count, Math.floor(Number(unquoted(`${given}`))) || fallback)) - 1;

export class ReplayView extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    src: {},
    file: { attribute: false },
    frames: { state: true },
    game: {},
    at: {},
    place: { state: true },
    checked: { state: true },
  };
  static override styles = [
    theme,
    controls,
    css`
      .replay {
        container-type: inline-size;
        position: relative;
        display: flex;
        flex-direction: column;
        gap: 6px;
        padding: 8px;
      }
      .said {
        min-height: 2.7em;
        font-size: 14px;
        text-align: center;
      }
      .verdict {
        font-size: 14px;
      }
      .row {
        flex-wrap: nowrap;
      }
      [type='range'] {
        height: 44px;
        accent-color: var(--accent);
      }
      progress {
        width: 100%;
        accent-color: var(--accent);
      }
      [type='file'] {
        max-width: 100%;
        min-height: 44px;
      }
    `,
  ];
  declare src?: string | null;
  declare file?: Blob;
  declare frames?: Frames | 'loading' | 'unfetched' | 'large';
  /** Where it opens: a game and a step, both from 1. */
  declare game?: string | number | null;
  declare at?: string | number | null;
  /** What is on show, from 0. */
  declare place: { game: number; step: number };
  /** The share of the proofs that has been checked, once that has begun. */
  declare checked?: number;
  readonly #bots = lazyBots();
  readonly #coach = createActor(coachChart, {
    input: { consult: (topic, view) => this.#bots.call((api) => api.coach(topic, view)) },
  }).start();
  #loading?: AbortController;

  constructor() {
    super();
    this.#coach.subscribe(() => this.requestUpdate());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.frames === 'loading') void this.#load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#loading?.abort();
    this.#bots.close();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('src') && this.hasUpdated) this.file = undefined;
    if (changed.has('src') || changed.has('file')) void this.#load();
    if (typeof this.frames !== 'object' || !['frames', 'game', 'at'].some((name) => changed.has(name))) return;
    const { games } = this.frames;
    const game = within(this.game, games.length, games.length);
    this.place = { game, step: within(this.at, games[game]?.length ?? 0, 1) };
  }

  async #load(): Promise<void> {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const url = unquoted(this.src ?? '');
    this.frames = this.file || url ? 'loading' : undefined;
    this.checked = undefined;
    if (!this.frames) return;
    loadFlair();
    const read = async (): Promise<ReplayView['frames']> => {
      const blob = this.file ?? (await fetchLimited(url, signal));
      if (blob.size > LIMITS.recordBytes) return 'large';
      const frames = await readFrames(new Uint8Array(await blob.arrayBuffer()), signal, (done, all) => {
        if (!signal.aborted) this.checked = done / all;
      });
      await Promise.all(frames.games.flatMap(([state]) => (state ? loadScreen(state.game.id) : [])));
      return frames;
    };
    const frames = await read().catch(() => 'unfetched' as const);
    if (!signal.aborted) this.frames = frames;
  }

  #review({ detail: seat }: CustomEvent<number>): void {
    if (typeof this.frames !== 'object') return;
    const state = this.frames.games[this.place.game][this.place.step];
    this.#coach.send({ type: 'ASK', question: { topic: 'review', view: botView(state, seat), step: state.step } });
  }

  #progress(): TemplateResult {
    const label = msg('Checking the game…');
    return html`<p role="status">${label}</p>
      <progress data-testid="checking" aria-label=${label} value=${this.checked ?? nothing}></progress>`;
  }

  #problem(): string | undefined {
    const { frames } = this;
    if (typeof frames !== 'object') return frames && frames !== 'loading' ? UNREADABLE[frames]() : undefined;
    const { reading } = frames;
    if ('unreadable' in reading) return UNREADABLE[reading.unreadable]();
    if (!('foul' in reading)) return undefined;
    const { entry, seat, reason } = reading.foul;
    const name = seat === null ? undefined : reading.state?.seats[seat]?.name;
    const where = name ? `${entry} (${isolate(name)})` : entry;
    return msg(str`This game fails its check at entry ${where}: ${reasonText(reason)}.`);
  }

  #player({ games, hands, reading }: Frames): TemplateResult {
    const { game, step: at } = this.place;
    const { state: last } = reading as { state: TableState };
    const titles = last.games.map(({ game: id }, index): [number, string] => [index, `${index + 1}. ${gameTitle(id)}`]);
    const choose = (chosen: number): void => void (this.place = { game: chosen, step: 0 });
    const verdict = html`${games.length > 1 ? choice(msg('Game'), titles, game, choose) : nothing}${recordVerdict(last, game)}`;
    const states = games[game];
    if (!states?.length) return verdict;
    const go = (step: number): void => void (this.place = { game, step });
    const state = states[at];
    const screen = loadedScreen(state.game.id)!;
    const deal = state.deck ?? state.deal;
    const view: PlayerView = {
      ...onlookerView(state, this.#coach.getSnapshot().context),
      open: true,
      hands: (deal && hands.get(deal.number)) ?? [],
      showing: endsRound(states[at - 1], state) ? 'summary' : undefined,
    };
    const names = view.names.map(isolate);
    const asides = state.asides.slice(states[at - 1]?.asides.length).map((aside) => asideText(aside, screen, names));
    return html`${verdict}
      <div class="row">
        ${iconButton('previous', msg('Previous move'), () => go(at - 1), at === 0)}
        <input
          class="grow"
          type="range"
          data-testid="scrub"
          aria-label=${msg('Move')}
          max=${states.length - 1}
          .value=${String(at)}
          @input=${(event: Event) => go((event.target as HTMLInputElement).valueAsNumber)}
        />
        ${iconButton('next', msg('Next move'), () => go(at + 1), at === states.length - 1)}
      </div>
      <p class="said" role="status">
        ${[...asides, ...screen.story(view.snapshot, names, at ? screen.storyLength(states[at - 1].play!) : 0)].join(' ')}
      </p>
      ${screen.board(view)}`;
  }

  protected override render(): TemplateResult {
    const { frames } = this;
    const problem = this.#problem();
    const drop = (event: DragEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      this.file = event.dataTransfer?.files[0] ?? this.file;
    };
    const picker = html`<div class="paper stack">
      ${problem ? html`<p class="bad" part="error" role="alert" data-testid="error">${problem}</p>` : nothing}
      <label
        >${msg('Drop a saved game here, or choose its file')}<input
          type="file"
          data-testid="file"
          @change=${(event: Event) => (this.file = (event.target as HTMLInputElement).files?.[0])}
      /></label>
    </div>`;
    return html`<div
      class="replay felt"
      part="surface"
      tabindex="-1"
      @dragover=${(event: Event) => event.preventDefault()}
      @drop=${drop}
      @review=${this.#review}
    >
      ${frames === 'loading' ? this.#progress() : typeof frames === 'object' && !problem ? this.#player(frames) : picker}
    </div>`;
  }
}

define('dicelink-replay-view', ReplayView);
