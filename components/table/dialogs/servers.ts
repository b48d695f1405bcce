// The settings' fields for brokers, STUN and TURN: saving them, testing them, and moving an open table there.
import { msg } from '@lit/localize';
import { css, html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import type { TableView } from '../../../machines/table/view.ts';
import { isServed, routesFor } from '../../../src/net/lan.ts';
import { probe, type Finding, type ProbeStep } from '../../../src/net/probe.ts';
import { readBrokers, readIceServers, type Routes } from '../../../src/net/route.ts';
import { prefer, preferences } from '../../../src/store/preferences.ts';
import { DicelinkElement, define, tap } from '../../kit/element.ts';
import { controls } from '../../kit/theme.ts';
import { sender } from '../command.ts';
import { noWebRtcText } from '../messages.ts';

const STEPS: Record<ProbeStep, { name(): string; advice(): string }> = {
  webrtc: { name: () => 'WebRTC', advice: noWebRtcText },
  broker: { name: () => msg('Broker'), advice: () => msg('No answer. Check its address and your connection.') },
  stun: { name: () => 'STUN', advice: () => msg('No answer. Check its address. A firewall may be blocking UDP.') },
  turn: { name: () => 'TURN', advice: () => msg('No relay. Check its address, name and password.') },
  channel: {
    name: () => msg('Data channel'),
    advice: () => msg('This browser or network blocks WebRTC. A TURN server may help.'),
  },
};

const FIELDS = {
  broker: {
    read: readBrokers,
    problem: () => msg('Each broker must be a web address, and there can be four at most. The list was not saved.'),
  },
  iceServers: {
    read: readIceServers,
    problem: () =>
      msg(
        'Each line must start with stun: or turn:, a port is at most 65535, and a TURN server needs a name and a password. The list was not saved.',
      ),
  },
};
type Field = keyof typeof FIELDS;

const brokersOf = ({ broker, spares = [] }: Routes = {}): string[] => (broker ? [broker, ...spares] : spares);

class Servers extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    route: { attribute: false },
    view: { attribute: false },
    unreadable: { state: true },
    findings: { state: true },
  };
  static override styles = [
    controls,
    css`
      p {
        overflow-wrap: anywhere;
      }
    `,
  ];
  /** What a new table would use. */
  declare route: Routes;
  /** The open table. */
  declare view?: TableView;
  declare unreadable?: Field[];
  declare findings?: Finding[];
  /** The test under way. */
  #test?: object;
  readonly #send = sender(this);

  #typed(field: Field): string {
    return this.renderRoot.querySelector<HTMLInputElement>(`[name="${field}"]`)!.value.trim();
  }

  /** Saves what can be read, and says whether that is all. */
  #save(): boolean {
    const fields = Object.keys(FIELDS) as Field[];
    this.unreadable = fields.filter((field) => this.#typed(field) && !FIELDS[field].read(this.#typed(field)));
    for (const field of fields) if (!this.unreadable.includes(field)) prefer({ [field]: this.#typed(field) });
    return !this.unreadable.length;
  }

  /** Findings are about what the fields showed. */
  #forgetTest(): void {
    this.#test = undefined;
    this.findings = [];
  }

  async #runTest(): Promise<void> {
    this.#forgetTest();
    if (!this.#save()) return;
    const test = (this.#test = {});
    // A field that has just been emptied falls back on the page's servers, which come with the next update.
    await new Promise((resolve) => setTimeout(resolve));
    const iceServers = this.#typed('iceServers') ? readIceServers(this.#typed('iceServers')) : undefined;
    const route = { ...this.route, ...readBrokers(this.#typed('broker')), ...(iceServers && { iceServers }) };
    for await (const finding of probe(routesFor(route), iceServers)) {
      if (test !== this.#test) return;
      this.findings = [...this.findings!, finding];
    }
    if (test === this.#test) this.#test = undefined;
    this.requestUpdate();
  }

  #finding({ step, result, server }: Finding): TemplateResult {
    const text = { ok: `✓ ${msg('works')}`, unset: msg('none set'), failed: `✗ ${STEPS[step].advice()}` }[result];
    return html`<p data-testid="probe-${step}" data-result=${result} class=${result === 'failed' ? 'bad' : ''}>
      <b>${STEPS[step].name()}:</b> ${text} <span class="soft">${server}</span>
    </p>`;
  }

  /** Only a broker that has just answered is offered. */
  #move(): unknown {
    const { view, findings = [] } = this;
    const typed = brokersOf(readBrokers(preferences().broker));
    const brokers = findings.flatMap(({ result, server }) =>
      result === 'ok' && typed.includes(server!) ? server! : [],
    );
    if (!view?.online || view.ending || !brokers.length) return nothing;
    if (brokers.every((broker) => brokersOf(view.invite).includes(broker)))
      return html`<p role="status" tabindex="-1" data-testid="moved">
        ${msg('This table uses that broker. Players in touch follow the host there; send the others the link again.')}
      </p>`;
    return html`<button
      class="button"
      data-testid="move-table"
      @click=${tap(() => this.#send({ type: 'table.move', brokers }))}
    >
      ${msg('Use it for this table too')}
    </button>`;
  }

  #pageDecides(): boolean {
    const { broker, iceServers } = preferences();
    const differs = (own: unknown, used: unknown): boolean => !!own && JSON.stringify(own) !== JSON.stringify(used);
    return (
      differs(readBrokers(broker)?.broker, this.route.broker) ||
      differs(iceServers && readIceServers(iceServers), this.route.iceServers)
    );
  }

  protected override render(): TemplateResult {
    const { broker, iceServers } = preferences();
    return html`<div class="stack" @input=${this.#forgetTest} @change=${this.#save}>
      <h3>${msg('Connection for new tables')}</h3>
      <label
        >${msg('Brokers, with spaces between them')}<input
          name="broker"
          data-testid="broker"
          inputmode="url"
          autocapitalize="off"
          placeholder="https://peer.example.org/"
          value=${broker}
      /></label>
      <label
        >${msg('STUN and TURN servers, one on each line')}
        <textarea
          name="iceServers"
          data-testid="ice-servers"
          rows="2"
          autocapitalize="off"
          spellcheck="false"
          placeholder="turn:turn.example.org:3478 name password"
          .defaultValue=${iceServers}
        ></textarea>
      </label>
      <button
        class="button"
        data-testid="test-connection"
        aria-disabled=${!!this.#test}
        @click=${tap(() => void this.#runTest())}
      >
        ${this.#test ? msg('Testing…') : msg('Test my connection')}
      </button>
      ${this.unreadable?.map((field) => html`<p class="bad" role="alert" data-testid="error">${FIELDS[field].problem()}</p>`)}
      <div role="status">${this.findings?.map((finding) => this.#finding(finding))}</div>
      ${this.#move()}
      ${this.#pageDecides() ? html`<p data-testid="page-decides">${msg('This page names servers of its own, and its new tables use those.')}</p>` : nothing}
      <p class="soft">
        ${isServed() ? msg('Left empty, these use the computer that serves this page, and nothing leaves your network.') : msg('Left empty, these use the public broker of PeerJS, a STUN server of Google and no TURN server, unless this page names others.')}
        ${msg('A broker sees your IP address and who connects to whom, but no names, moves or invites. The other players see your name, your moves and your IP address. An invite carries these settings, the TURN password included.')}
      </p>
    </div>`;
  }
}

define('dicelink-servers', Servers);
