import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { isServed, routeFor } from '../../../src/net/lan.ts';
import { probe, type ProbeResult, type ProbeStep } from '../../../src/net/probe.ts';
import { readBroker, readIceServers, type Route } from '../../../src/net/route.ts';
import { prefer, preferences, type Preferences } from '../../../src/store/preferences.ts';
import { DicelinkElement, define, tap } from '../../kit/element.ts';
import { choice, toggle } from '../../kit/fields.ts';
import { LANGUAGES } from '../../kit/language.ts';
import { controls } from '../../kit/theme.ts';

const STEPS: Record<ProbeStep, { name(): string; advice(): string }> = {
  broker: { name: () => msg('Broker'), advice: () => msg('No answer. Check its address and your connection.') },
  stun: { name: () => 'STUN', advice: () => msg('No answer. A firewall may be blocking UDP.') },
  turn: { name: () => 'TURN', advice: () => msg('No relay. Check its address, name and password.') },
  channel: {
    name: () => msg('Data channel'),
    advice: () => msg('This browser or network blocks WebRTC. A TURN server may help.'),
  },
};

class Settings extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    route: { attribute: false },
    unreadable: { state: true },
    results: { state: true },
    testing: { state: true },
  };
  static override styles = [
    controls,
    css`
      .row {
        flex-wrap: nowrap;
      }
      .row label {
        flex: 1;
        min-width: 0;
      }
    `,
  ];
  declare route: Route;
  declare unreadable?: 'broker' | 'iceServers';
  declare results?: [ProbeStep, ProbeResult][];
  declare testing?: boolean;

  #set(change: Partial<Preferences>): void {
    prefer(change);
    this.requestUpdate();
  }

  #server(field: 'broker' | 'iceServers', read: (typed: string) => unknown): (event: Event) => void {
    return (event) => {
      const typed = (event.target as HTMLInputElement).value.trim();
      this.unreadable = typed && !read(typed) ? field : undefined;
      if (!this.unreadable) this.#set({ [field]: typed });
    };
  }

  async #test(): Promise<void> {
    [this.results, this.testing] = [[], true];
    await probe(
      routeFor({ secret: '', ...this.route }),
      (step, result) => (this.results = [...this.results!, [step, result]]),
    );
    this.testing = false;
  }

  #result([step, result]: [ProbeStep, ProbeResult]): TemplateResult {
    const text = { ok: `✓ ${msg('works')}`, unset: msg('none set'), failed: `✗ ${STEPS[step].advice()}` }[result];
    return html`<p data-testid="probe-${step}" data-result=${result} class=${result === 'failed' ? 'bad' : ''}>
      <b>${STEPS[step].name()}:</b> ${text}
    </p>`;
  }

  protected override render(): TemplateResult {
    const { language, theme, sound, vibrate, hurry, broker, iceServers } = preferences();
    const problem =
      this.unreadable === 'broker'
        ? msg('The broker must be a web address, so it was not saved.')
        : msg(
            'Each line must start with stun: or turn:, and a TURN server needs a name and a password. The list was not saved.',
          );
    return html`<div class="stack">
      <div class="row">
        ${choice(msg('Language'), [['', msg('Automatic')], ...Object.entries(LANGUAGES)], language, (value) => this.#set({ language: value }))}
        ${choice(
          msg('Theme'),
          [
            ['', msg('Automatic')],
            ['light', msg('Light')],
            ['dark', msg('Dark')],
          ],
          theme,
          (value) => this.#set({ theme: value }),
        )}
      </div>
      <div>
        ${toggle(msg('Sound on my turn'), sound, (on) => this.#set({ sound: on }))}
        ${'vibrate' in navigator ? toggle(msg('Vibrate on my turn'), vibrate, (on) => this.#set({ vibrate: on })) : nothing}
        ${toggle(msg('Hurry the bots'), hurry, (on) => this.#set({ hurry: on }))}
      </div>
      <h3>${msg('Connection for new tables')}</h3>
      <label
        >${msg('Broker')}<input
          data-testid="broker"
          inputmode="url"
          autocapitalize="off"
          placeholder="https://peer.example.org/"
          value=${broker}
          @change=${this.#server('broker', readBroker)}
      /></label>
      <label
        >${msg('STUN and TURN servers, one on each line')}
        <textarea
          data-testid="ice-servers"
          rows="2"
          autocapitalize="off"
          spellcheck="false"
          placeholder="turn:turn.example.org:3478 name password"
          .defaultValue=${iceServers}
          @change=${this.#server('iceServers', readIceServers)}
        ></textarea>
      </label>
      <button
        class="button"
        data-testid="test-connection"
        aria-disabled=${!!this.testing}
        @click=${tap(() => void this.#test())}
      >
        ${this.testing ? msg('Testing…') : msg('Test my connection')}
      </button>
      ${this.unreadable ? html`<p class="bad" role="alert" data-testid="error">${problem}</p>` : nothing}
      <div role="status">${this.results?.map((result) => this.#result(result))}</div>
      <p class="soft">
        ${isServed() ? msg('Left empty, these use the computer that serves this page, and nothing leaves your network.') : msg('Left empty, these use the public broker and TURN servers of PeerJS and a STUN server of Google, unless this page names others.')}
        ${msg('A broker sees your IP address and who connects to whom, but no names, moves or invites. The other players see your name, your moves and your IP address. An invite carries these settings, the TURN password included.')}
      </p>
    </div>`;
  }
}

define('dicelink-settings', Settings);
