// What a device owes the table without its player lifting a finger: commitments, links and its part in a deal.
import type { DeckSpec } from '../../src/fair/deck.ts';
import { dealStep, isDealt, latestPoints } from '../../src/log/deals.ts';
import type { Body } from '../../src/log/entry.ts';
import {
  controller,
  hasLinks,
  hostKey,
  need,
  seatOf,
  weight,
  type Deal,
  type TableState,
} from '../../src/log/state.ts';
import { HEARTBEAT } from '../../src/net/mesh.ts';
import type { Core } from './core.ts';

const specOf = ({ table, number, cards, cardsEach, holders }: Deal): DeckSpec => ({
  table,
  number,
  cards,
  cardsEach,
  holders,
});

export class Duties {
  /** By seat: the dealt cards, where this device holds them. */
  hands: (number[] | undefined)[] = [];
  readonly #core: Core;
  #handsOf?: string;
  #revealed = { tip: '', to: '', at: 0 };
  /** Chains from before this page load are not trusted to be unspent. */
  readonly #ownSalts = new Set<string>();

  constructor(core: Core) {
    this.#core = core;
  }

  /** Reveals the link that an open roll names, once that roll is in storage. The log alone decides which link. */
  async reveal(): Promise<void> {
    const core = this.#core;
    const { state, me } = core;
    const witness = state?.roll?.device !== me && state?.roll?.witnesses.find(({ device }) => device === me);
    if (!witness) return;
    const to = hostKey(state!);
    const last = this.#revealed;
    if (last.tip === witness.tip && last.to === to && core.now - last.at < HEARTBEAT) return;
    this.#revealed = { tip: witness.tip, to, at: core.now };
    const [link] = await Promise.all([core.linkAfter(witness), core.store()]);
    core.mesh.send(to, { t: 'link', roll: state!.playedAt, link });
  }

  async lookAtCards(): Promise<void> {
    const { state, me, services } = this.#core;
    const deal = state?.deal;
    const points = deal && isDealt(deal) && deal.holders.includes(me) ? latestPoints(deal) : undefined;
    if (points?.join() === this.#handsOf) return;
    const cards = points ? await services.vault.peek(specOf(deal!), deal!.locks[me].salt, points, me) : [];
    this.#handsOf = points?.join();
    this.hands = points
      ? deal!.holders.map((holder, seat) =>
          holder === me ? (cards.slice(seat * deal!.cardsEach, (seat + 1) * deal!.cardsEach) as number[]) : undefined,
        )
      : [];
  }

  /** The hands, if they belong to this state's deal. */
  handsFor({ deal }: TableState): (number[] | undefined)[] {
    return deal && isDealt(deal) && latestPoints(deal)!.join() === this.#handsOf ? this.hands : [];
  }

  async next(state: TableState, me: number): Promise<Body | undefined> {
    if (seatOf(state, me) < 0) return undefined;
    const device = state.devices[me];
    if (!hasLinks(device) || !this.#ownSalts.has(device.chain!.salt)) {
      const commitment = await this.#core.services.vault.commitChain();
      this.#ownSalts.add(commitment.salt);
      return { type: 'commit', ...commitment };
    }
    if (!weight(state, me)) return { type: 'back' };
    const wanted = need(state);
    const automatic = wanted?.kind === 'move' && controller(state, wanted.seat) === me && wanted.automatic;
    return (
      (await this.#dealing(state, me)) ?? (automatic ? { type: 'move', seat: wanted.seat, move: automatic } : undefined)
    );
  }

  async #dealing(state: TableState, me: number): Promise<Body | undefined> {
    const { vault } = this.#core.services;
    const { deal } = state;
    const due = dealStep(state);
    if (!deal || state.foul) return undefined;
    if (!due) {
      const cards = this.handsFor(state).flatMap((hand) => hand ?? []);
      return cards.includes(-1) || new Set(cards).size < cards.length ? { type: 'challenge' } : undefined;
    }
    if (!due.devices.includes(me)) return undefined;
    if (due.step === 'lock') return { type: 'lock', ...(await vault.lockDeck(specOf(deal), me)) };
    const { salt } = deal.locks[me];
    if (due.step === 'key') return { type: 'key', deckKey: await vault.deckKey(salt) };
    if (due.step === 'shuffle')
      return { type: 'shuffle', points: await vault.shuffle(specOf(deal), salt, latestPoints(deal)) };
    return { type: 'unseal', points: await vault.unseal(specOf(deal), salt, latestPoints(deal)!, me) };
  }
}
