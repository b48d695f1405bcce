// What altered devices try with cards.
import { otherDealers } from '../src/fair/deck.ts';
import { IDENTITY, add, scalarOf, scalarText } from '../src/fair/group.ts';
import { playingDevices } from '../src/log/state.ts';
import { oneOf } from '../src/util/random.ts';

/** Passes what its vault's `method` gives through `change`, for a while. */
export function doctor(cheater, method, change, lasting = 2000 + cheater.random() * 30_000) {
  const { vault } = cheater;
  const honest = vault[method];
  vault[method] = async (...values) => {
    const result = await honest(...values);
    return (result && !cheater.hasRelented && (await change(structuredClone(result), ...values))) || result;
  };
  cheater.after(lasting, () => (vault[method] = honest));
}

const spoilsOf = ({ table: { suite }, random }) => {
  const { group } = suite;
  const at = (list) => Math.floor(random() * list.length);
  const point = (list, index = at(list)) => {
    const others = [add(group, [list[index], group.generator]), list[(index + 1) % list.length], IDENTITY];
    list[index] = oneOf(others, random);
  };
  const scalar = (list, index = at(list)) => (list[index] = scalarText(group, scalarOf(list[index]) + 1n));
  return {
    'deck-key': [({ proof }) => scalar(proof), (step) => (step.point = add(group, [step.point, group.generator]))],
    shuffle: [
      ({ beta }) => point(beta),
      ({ alpha, beta }) => ([alpha[0], beta[0]] = [alpha[1], beta[1]]),
      ({ alpha, beta }) => (alpha.pop(), beta.pop()),
      ({ proof }) => scalar(proof.sPrime),
    ],
    split: [({ sealed }) => scalar(sealed), ({ commitments }) => point(commitments)],
    share: [({ shares }) => point(shares), ({ shares }) => shares.reverse()],
    part: [(step) => (step.part = scalarText(group, scalarOf(step.part) + 1n))],
  };
};

async function send(cheater, body) {
  const forgery = await cheater.fork();
  await forgery.add(body);
  if (forgery.state.host === forgery.me) return forgery.publish();
  for (const t of ['request', 'plea']) cheater.send({ t, entry: forgery.entries[0] });
}

const gangOf = ({ table }) => table.devices.filter(({ cheater, view, node }) => cheater && view.me >= 0 && !node.dead);

export const CARD_TRICKS = {
  /** Doctors its keys, shuffles, splits, shares or parts. */
  falseStep(cheater) {
    const spoils = spoilsOf(cheater);
    const type = oneOf(Object.keys(spoils), cheater.random);
    const spoil = oneOf(spoils[type], cheater.random);
    doctor(cheater, 'makeStep', (step) => step.type === type && (spoil(step), step));
  },

  /** Plays cards that it does not hold. */
  falseCard(cheater) {
    doctor(cheater, 'peek', (cards, deck) => cards.map((card) => (card + 1) % deck.cards));
  },

  /** Splits its secret, or gives a part or a share, before that is due; or disputes a true part. */
  async outOfTurn(cheater) {
    const { state, me } = cheater.view;
    const deck = oneOf([state.deck, state.nextDeck], cheater.random);
    if (!deck?.dealers.every((dealer) => deck.keys[dealer]) || !deck.dealers.includes(me)) return;
    const of = oneOf(otherDealers(deck, me), cheater.random);
    if (of === undefined) return;
    const types = ['split', 'shuffle', 'dispute', ...(deck.splits[of] ? ['part'] : [])];
    const step = await cheater.vault.makeStep(deck, me, { type: oneOf(types, cheater.random), dealer: me, of });
    await send(cheater, { ...step, deck: deck.number });
  },

  /** Has a bot take over a player who is there, with its friends' signatures or by force, to be given that hand. */
  async grabHand(cheater) {
    const gang = gangOf(cheater);
    const { state, role } = cheater.view;
    const honest = playingDevices(state).filter((device) => gang.every(({ view }) => view.me !== device));
    const ruling = { type: 'rule', ruling: 'replace', device: oneOf(honest, cheater.random) };
    if (ruling.device === undefined) return;
    if (role === 'hosting' && cheater.random() < 0.5) cheater.device.session.ask({ ...ruling, force: true });
    else for (const { session } of gang) session.ask(ruling);
    // Its victim would take the seat back at once.
    const isBack = ({ entry }) => entry?.type === 'back';
    cheater.filter(cheater.incoming, (message) => !isBack(message) && message, 6000);
  },

  /** Leaves with a hand that it does not like, or holds its part of the next deal back. */
  walkAway(cheater) {
    const { device, view, random } = cheater;
    const seat = view.state.seats.findIndex((each) => each.device === view.me);
    if (seat >= 0 && random() < 0.5) return device.session.ask({ type: 'remove', seat });
    const type = oneOf(['split', 'share', 'shuffle', 'part'], random);
    const isHeld = (message) => [message.entry, ...(message.entries ?? [])].some((entry) => entry?.type === type);
    cheater.filter(cheater.outgoing, (message) => !isHeld(message) && message, 60_000);
  },

  /** As host, waits until the others have split their secrets, and takes the log back to before the deck was fixed. */
  async restack(cheater, { tries = 60 } = {}) {
    const { state } = cheater.view;
    const deck = [state.nextDeck, state.deck].find((each) => Object.keys(each?.splits ?? {}).length > 1);
    if (!deck) return tries && cheater.after(100, () => CARD_TRICKS.restack(cheater, { tries: tries - 1 }));
    const forgery = await cheater.fork(deck.fixedAt);
    if (forgery.state.host !== forgery.me) return;
    if (!forgery.state.play) await forgery.add({ type: 'swap', seat: 0, other: 1 }, true);
    while (forgery.state.length <= state.length && (await forgery.commit()));
    await (cheater.random() < 0.6 ? forgery.adopt() : forgery.publish());
  },
};
