// On the site, the browser's history mirrors the app: home, over it a table, and over either a dialog. So Back
// closes a dialog, then goes home.
import type { AppSnapshot } from '../../machines/app.ts';
import type { DialogName } from '../../machines/platform.ts';
import { withoutInvite } from '../../src/net/invite-address.ts';
import { inviteUrl } from '../../src/net/invite.ts';

/** What an entry of the history stands for. Home's has no state. */
interface Layers {
  table?: string;
  dialog?: DialogName;
}

const depthOf = ({ table, dialog }: Layers): number => Number(!!table) + Number(!!dialog);
const present = (): Layers => history.state?.dicelink ?? {};

export class HistoryMirror {
  #wanted?: AppSnapshot['context'];
  /** This class has asked the browser to go back, which takes a moment. */
  #unwinding = false;

  /** `moved` is called when the player goes back or forward, or changes the address. */
  constructor(moved: (dialog?: DialogName) => void, signal: AbortSignal) {
    const onPop = (): void => {
      if (!this.#unwinding) return moved(present().dialog);
      this.#unwinding = false;
      this.show(this.#wanted!);
    };
    addEventListener('popstate', onPop, { signal });
  }

  show(context: AppSnapshot['context']): void {
    const { visit, wanted, brokenInvite } = (this.#wanted = context);
    if (this.#unwinding) return;
    const goal: Layers = { table: visit?.invite.secret, dialog: wanted?.dialog };
    const now = present();
    const surplus = now.table !== goal.table ? depthOf(now) : Number(!!now.dialog && !goal.dialog);
    if (surplus) {
      this.#unwinding = true;
      return history.go(-surplus);
    }
    const home = withoutInvite(location.href);
    // Someone who comes by an invite gets a home to go back to. A broken invite stays, to be looked at.
    if (!depthOf(now) && !brokenInvite && home !== location.href) history.replaceState(null, '', home);
    if (visit && !now.table) history.pushState({ dicelink: { table: goal.table } }, '', inviteUrl(home, visit.invite));
    if (goal.dialog !== now.dialog) history[now.dialog ? 'replaceState' : 'pushState']({ dicelink: goal }, '');
  }
}
