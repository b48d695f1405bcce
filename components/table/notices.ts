// What stays on screen: why the table has stopped, whom it waits for, and notices that have not been closed.
import { msg, str } from '@lit/localize';
import { html, nothing, type PropertyDeclarations, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { AppCommand } from '../../machines/app.ts';
import type { Ending, Notice } from '../../machines/table/view.ts';
import { presentGame } from '../../src/log/marks.ts';
import { DicelinkElement, define } from '../kit/element.ts';
import { iconButton } from '../kit/icons.ts';
import { lackingText } from '../kit/lacking.ts';
import { deviceName } from '../kit/marks.ts';
import { reasonText } from '../kit/reasons.ts';
import { controls } from '../kit/theme.ts';
import { alert, alertStyles, wayButton } from './alert.ts';
import { sender } from './command.ts';
import { prompts } from './holdup.ts';
import { hostButton } from './host-button.ts';
import { endingText, foulText, isLasting, noticeText, troubleText } from './messages.ts';
import type { Scene } from './scene.ts';
import { isStopped } from './stopped.ts';

class Notices extends DicelinkElement {
  static override properties: PropertyDeclarations = {
    scene: { attribute: false },
    lasting: { state: true },
    declined: { state: true },
  };
  static override styles = [controls, alertStyles];
  declare scene: Scene;
  /** The latest of each kind. */
  declare lasting: Notice[];
  /** The subjects of the prompts that the player has closed. */
  declare declined?: string[];
  readonly #seen = new WeakSet<Notice>();
  readonly #send = sender(this);

  /** When its focused button goes away, the room finds the next control. */
  override focus(options?: FocusOptions): void {
    const { host } = this.getRootNode() as ShadowRoot;
    if (host instanceof DicelinkElement) host.focus(options);
  }

  protected override willUpdate(): void {
    this.lasting ??= [];
    for (const notice of this.scene.view.notices.filter(isLasting)) {
      if (!this.#seen.has(notice)) this.lasting = [...this.lasting.filter(({ kind }) => kind !== notice.kind), notice];
      this.#seen.add(notice);
    }
  }

  #button(id: string, label: string, command: AppCommand): TemplateResult {
    return wayButton(this.#send, { id, label, commands: [command] });
  }

  #waysOn(ending: Ending): unknown {
    const reopen = (label: string, reclaims?: boolean): TemplateResult =>
      this.#button('reopen', label, { type: 'REOPEN', reclaims });
    if (ending.kind === 'dismissed' && (ending.why === 'removed' || ending.why === 'renewed')) return nothing;
    if (ending.kind === 'moved') return ending.arrived ? reopen(msg('Watch')) : reopen(msg('Take my seat back'), true);
    const visit = { invite: this.scene.view.invite };
    return [
      reopen(ending.kind === 'taken' ? msg('Play here') : msg('Try again')),
      ending.kind === 'seat-link' ? this.#button('to-table', msg('Go to the table'), { type: 'OPEN', visit }) : nothing,
    ];
  }

  protected override render(): unknown {
    const file = this.scene.savedFile;
    return [
      this.#alerts(),
      file ? keyed(file, html`<dicelink-saved-copy .file=${file}></dicelink-saved-copy>`) : nothing,
    ];
  }

  #alerts(): unknown {
    const { view, names, route, saveFailed } = this.scene;
    const { state, ending, trouble } = view;
    const save = this.#button('save-proof', msg('Save the game'), { type: 'table.save' });
    if (ending?.kind === 'crashed') return nothing;
    if (ending) return alert('error', endingText(ending), this.#waysOn(ending));
    const lacking = view.lacks ? alert('error', lackingText(view.lacks)) : nothing;
    if (state?.foul) {
      const toLobby = hostButton(view, this.#send, 'to-lobby', msg('Back to the lobby'), [{ type: 'lobby' }]);
      return [lacking, alert('error', foulText(state.foul, names), save, toLobby)];
    }
    if (isStopped(view)) return lacking;

    const caught = view.own.doubts.findLast(({ kind, game }) => kind === 'accused' && game >= presentGame(state!));
    const caughtText = (culprit: string, reason: string): string =>
      msg(str`${culprit} broke the rules: ${reason}. Save the record as proof.`);
    const settings = this.#button('to-settings', msg('Settings'), { type: 'SHOW', dialog: 'settings' });
    const isPaired = trouble === 'broker' && view.keys.length > 1 && !(view.role === 'recovering' && this.scene.slow);
    const isCutOff = trouble === 'broker' && (!state || !!state.play || view.me < 0);
    const pair = isCutOff
      ? this.#button('pair', msg('Pair with a phone nearby'), { type: 'SHOW', dialog: 'pair' })
      : nothing;
    const unsaved = msg('The earlier games at this table are no longer stored here. Ask another player to save it.');
    const close = (notice: Notice): TemplateResult =>
      iconButton('close', msg('Close'), () => (this.lasting = this.lasting.filter((other) => other !== notice)));
    return [
      lacking,
      trouble && !isPaired ? alert('error', troubleText(trouble, route), pair, settings) : nothing,
      caught
        ? alert('error', caughtText(deviceName(state!, caught.against[0]), reasonText(caught.reason!)), save)
        : nothing,
      prompts(this.scene).map(({ id, text, ways, subject }) =>
        subject && this.declined?.includes(subject)
          ? nothing
          : alert(
              id,
              text,
              ways.map((way) => wayButton(this.#send, way)),
              subject && iconButton('close', msg('Close'), () => (this.declined = [...(this.declined ?? []), subject])),
            ),
      ),
      saveFailed ? alert('error', unsaved) : nothing,
      this.lasting.map((notice) => alert('notice', noticeText(notice, names), close(notice))),
    ];
  }
}

define('dicelink-notices', Notices);
