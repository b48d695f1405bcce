import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type PropertyValues, type TemplateResult } from 'lit';
import { onlookerView } from '../../machines/player-view.ts';
import type { PlayerView } from '../../src/game/view.ts';
import { LIMITS } from '../../src/log/limits.ts';
import type { TableState } from '../../src/log/state.ts';
import { loadFlair } from '../kit/avatar.ts';
import { choice } from '../kit/fields.ts';
import { asideText } from '../table/story.ts';
import { isolate } from '../kit/language.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { iconButton } from '../kit/icons.ts';
import { gameTitle, loadScreen, loadedScreen } from '../games/screens.ts';
import { controls, theme } from '../kit/theme.ts';
import { isBlank, unquoted } from './attributes.ts';
import { endsRound, readFrames, type Frames } from './frames.ts';
import { Notes, within, type Note } from './notes.ts';
import { recordVerdict } from './record-verdict.ts';
import { fetchLimited, problemWith, type Loaded } from './replay-source.ts';
import { replayStyles } from './replay-styles.ts';

export class ReplayView extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    src: {},
    file: { attribute: false },
    embeds: { attribute: false },
    other: { state: true },
    isEmbedding: { state: true },
    frames: { state: true },
    game: {},
    at: {},
    place: { state: true },
    checked: { state: true },
  };
  static override styles = [theme, controls, replayStyles];
  declare src?: string | null;
  declare file?: Blob;
  /** Whether it offers the Embed panel for each step. */
  declare embeds?: boolean;
  declare isEmbedding?: boolean;
  /** A file that the reader has opened in place of the one given. */
  declare other?: Blob;
  declare frames?: Loaded | 'loading';
  /** Where it opens: a game and a step, both from 1. */
  declare game?: string | number | null;
  declare at?: string | number | null;
  /** What is on show, from 0. */
  declare place: { game: number; step: number };
  /** The share of the proofs that has been checked, once that has begun. */
  declare checked?: number;
  readonly #notes = new Notes(this);
  #loading?: AbortController;

  get #isOthers(): boolean {
    return !!this.other && (!!this.file || !isBlank(this.src));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.frames === 'loading') void this.#load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#loading?.abort();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('src') || changed.has('file')) this.other = undefined;
    if (['src', 'file', 'other'].some((name) => changed.has(name))) void this.#load();
    if (typeof this.frames !== 'object' || !['frames', 'game', 'at'].some((name) => changed.has(name))) return;
    const { games } = this.frames;
    const opening = this.#isOthers ? undefined : this;
    const game = within(opening?.game, games.length, games.length);
    this.place = { game, step: within(opening?.at, games[game]?.length ?? 0, 1) };
  }

  async #load(): Promise<void> {
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const url = unquoted(this.src ?? '');
    const file = this.other ?? this.file;
    this.frames = file || url ? 'loading' : undefined;
    this.checked = undefined;
    if (!this.frames) return;
    loadFlair();
    const read = async (): Promise<ReplayView['frames']> => {
      const blob = file ?? (await fetchLimited(url, signal));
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

  #progress(): TemplateResult {
    const label = msg('Checking the game…');
    return html`<p role="status">${label}</p>
      <progress data-testid="checking" aria-label=${label} value=${this.checked ?? nothing}></progress>`;
  }

  /** The notes are about the game that the author gave, and no other file. */
  #placedNotes({ games }: Frames): (Note & { place: ReplayView['place'] })[] {
    const usual = within(this.game, games.length, games.length) + 1;
    const placed = (this.#isOthers ? [] : this.#notes.all).map((note) => {
      const game = within(note.game, games.length, usual);
      return { ...note, place: { game, step: within(note.at, games[game]?.length ?? 0, 1) } };
    });
    return placed.sort(({ place: a }, { place: b }) => a.game - b.game || a.step - b.step);
  }

  /** All notes share one cell, so that the board does not jump from step to step. On paper they all show. */
  #notesView(frames: Frames): unknown {
    const notes = this.#placedNotes(frames);
    const isHere = ({ place }: (typeof notes)[number]): boolean =>
      place.game === this.place.game && place.step === this.place.step;
    if (!notes.length) return nothing;
    const title = ({ game, step }: ReplayView['place']): string =>
      `${frames.games.length > 1 ? `${game + 1}.` : ''}${step + 1}`;
    const places = notes.filter(({ place }, index) => !index || title(place) !== title(notes[index - 1].place));
    const button = (note: (typeof notes)[number]): TemplateResult =>
      html`<button
        class="button"
        data-testid="to-note"
        aria-pressed=${isHere(note)}
        @click=${() => (this.place = note.place)}
      >
        ${title(note.place)}
      </button>`;
    const text = (first: (typeof notes)[number]): TemplateResult =>
      html`<div class="paper ${isHere(first) ? 'here' : ''}" data-testid=${isHere(first) ? 'step-note' : nothing}>
        <b class="on-paper">${msg(str`Step ${title(first.place)}`)}</b>
        ${notes.filter(({ place }) => title(place) === title(first.place)).map(({ content }) => html`<div>${content}</div>`)}
      </div>`;
    return html`<div class="row wraps on-screen" role="group" aria-labelledby="notes">
        <span id="notes">${msg('Notes at step')}</span>${places.map(button)}
      </div>
      <div class="notes" aria-live="polite">${places.map(text)}</div>`;
  }

  async #toggleEmbed(): Promise<void> {
    await import('../table/embed/panel.ts');
    this.isEmbedding = !this.isEmbedding;
  }

  #fileField(): TemplateResult {
    const choose = ({ target }: Event): void => {
      const field = target as HTMLInputElement;
      this.other = field.files?.[0] ?? this.other;
      field.value = '';
    };
    return html`<input type="file" data-testid="file" @change=${choose} />`;
  }

  #backButton(): unknown {
    if (!this.#isOthers || isBlank(this.src)) return nothing;
    return html`<button class="button" data-testid="back" @click=${() => (this.other = undefined)}>
      ${msg('Back to the author’s game')}
    </button>`;
  }

  #player(frames: Frames): TemplateResult {
    const { games, hands, reading } = frames;
    const { game, step: at } = this.place;
    const { state: last } = reading as { state: TableState };
    const titles = last.games.map(({ game: id }, index): [number, string] => [index, `${index + 1}. ${gameTitle(id)}`]);
    const choose = (chosen: number): void => void (this.place = { game: chosen, step: 0 });
    const verdict = html`${games.length > 1 ? choice(msg('Game'), titles, game, choose) : nothing}${recordVerdict(last, game)}`;
    const states = games[game];
    const another = html`<label class="button file">${msg('Open another file')}${this.#fileField()}</label
      >${this.#backButton()}`;
    if (!states?.length) return html`${verdict}${another}`;
    const go = (step: number): void => void (this.place = { game, step });
    const state = states[at];
    const screen = loadedScreen(state.game.id)!;
    const deal = state.deck ?? state.deal;
    const view: PlayerView = {
      ...onlookerView(state),
      open: true,
      hands: (deal && hands.get(deal.number)) ?? [],
      showing: endsRound(states[at - 1], state) ? 'summary' : undefined,
    };
    const names = view.names.map(isolate);
    const asides = state.asides.slice(states[at - 1]?.asides.length).map((aside) => asideText(aside, screen, names));
    const step = msg(str`Step ${at + 1} of ${states.length}.`);
    const embed = html`<button
      class="button"
      data-testid="embed-step"
      aria-pressed=${!!this.isEmbedding}
      @click=${this.#toggleEmbed}
    >
      ${msg('Embed')}
    </button>`;
    return html`${verdict}
      <div class="row on-screen">
        ${iconButton('previous', msg('Previous move'), () => go(at - 1), at === 0)}
        <input
          class="grow"
          type="range"
          data-testid="scrub"
          aria-label=${msg('Move')}
          aria-valuetext=${step}
          max=${states.length - 1}
          .value=${String(at)}
          @input=${(event: Event) => go((event.target as HTMLInputElement).valueAsNumber)}
        />
        ${iconButton('next', msg('Next move'), () => go(at + 1), at === states.length - 1)}
      </div>
      ${this.#notesView(frames)}
      <p class="said" role="status">
        <b data-testid="step">${step}</b>
        ${[...asides, ...screen.story(view.snapshot, names, at ? screen.storyLength(states[at - 1].play!) : 0)].join(' ')}
      </p>
      ${screen.board(view)}
      <div class="row wraps last on-screen">${another}${this.embeds ? embed : nothing}</div>
      ${this.isEmbedding ? html`<dicelink-embed-panel class="paper" .state=${state} .view=${view} .place=${{ game: game + 1, at: at + 1 }}></dicelink-embed-panel>` : nothing}`;
  }

  protected override render(): TemplateResult {
    const { frames } = this;
    const problem = frames && frames !== 'loading' ? problemWith(frames) : undefined;
    const drop = (event: DragEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      this.other = event.dataTransfer?.files[0] ?? this.other;
    };
    const picker = html`<div class="paper stack">
      ${problem ? html`<p class="bad" part="error" role="alert" data-testid="error">${problem}</p>` : nothing}
      <label>${msg('Drop a saved game here, or choose its file')}${this.#fileField()}</label>${this.#backButton()}
    </div>`;
    return html`<div
      class="replay felt"
      part="surface"
      tabindex="-1"
      @dragover=${(event: Event) => event.preventDefault()}
      @drop=${drop}
    >
      ${frames === 'loading' ? this.#progress() : typeof frames === 'object' && !problem ? this.#player(frames) : picker}
    </div>`;
  }
}

define('dicelink-replay-view', ReplayView);
