// The table that has the site's page to itself, so that it may use the address, the history and every key.
import { HistoryMirror } from '../components/app/history.ts';
import { TableElement } from '../components/app/table-element.ts';
import { Shell, TABLE_ATTRIBUTES } from '../components/shell.ts';
import { hasInvite } from '../src/net/invite-address.ts';
import { readInvite, type Invite } from '../src/net/invite.ts';

const inviteInAddress = (): Invite | 'broken' | undefined =>
  hasInvite(location.href) ? (readInvite(location.href) ?? 'broken') : undefined;

class PageTableView extends TableElement {
  protected readonly isPage = true;
  protected readonly slotNumber = 0;
  #history?: HistoryMirror;

  protected listen(signal: AbortSignal): void {
    this.#history = new HistoryMirror((dialog) => {
      this.followOrGoHome(inviteInAddress());
      if (!this.pairByAddress()) this.app.send(dialog ? { type: 'SHOW', dialog } : { type: 'CLOSE' });
      this.requestUpdate();
    }, signal);
    document.addEventListener('keydown', (event) => event.target === document.body && this.press(event), { signal });
  }

  protected override willUpdate(): void {
    if (!this.hasUpdated) this.begin(inviteInAddress());
    super.willUpdate();
  }

  protected override updated(): void {
    this.#history!.show(this.app.context);
    super.updated();
  }
}

class PageTable extends Shell {
  static observedAttributes = TABLE_ATTRIBUTES;

  constructor() {
    super('table', ':host{display:block}');
  }
}

export function definePageTable(): void {
  customElements.define('dicelink-table-view', PageTableView);
  customElements.define('dicelink-table', PageTable);
}
