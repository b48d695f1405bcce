// What altered devices try with cards.
import type { Made } from '../src/fair/dealer.ts';
import { otherDealers, type StepOf, type Task } from '../src/fair/deck.ts';
import { IDENTITY, add, scalarOf, scalarText } from '../src/fair/group.ts';
import type { Vault } from '../src/fair/vault.ts';
import type { Body } from '../src/log/entry.ts';
import { playingDevices } from '../src/log/state.ts';
import type { Message } from '../src/net/messages.ts';
import { oneOf } from '../src/util/random.ts';
import type { Cheater, Forged } from './cheater.ts';
import type { SimDevice } from './device.ts';
import { requestIn } from './tap.ts';
import { retry } from './tricks.ts';

type Method = 'makeStep' | 'peek';
type Given<Name extends Method> = NonNullable<Awaited<ReturnType<Vault[Name]>>>;
type Methods<Names extends Method> = {
  [Name in Names]: (...values: Parameters<Vault[Name]>) => Promise<Given<Name> | undefined>;
};
type Changed<Name extends Method> = Given<Name> | false | undefined;

type Spoil<Step = Made> = (step: Step) => unknown;
type Spoils = { [Type in Exclude<Made['type'], 'dispute'>]: Spoil<StepOf<Type>>[] };

/** Passes what its vault's `method` gives through `change`, for a while. */
export function doctor<Name extends Method>(
  cheater: Cheater,
  method: Name,
  change: (result: Given<Name>, ...values: Parameters<Vault[Name]>) => Changed<Name> | Promise<Changed<Name>>,
  lasting = 2000 + cheater.random() * 30_000,
): void {
  const methods: Methods<Method> = cheater.vault;
  const vault: Methods<Name> = methods;
  const honest = vault[method];
  vault[method] = async (...values) => {
    const result = await honest(...values);
    return (result && !cheater.hasRelented && (await change(structuredClone(result), ...values))) || result;
  };
  cheater.after(lasting, () => (vault[method] = honest));
}

const spoilsOf = ({ table: { suite }, random }: Cheater): Spoils => {
  const { group } = suite;
  const at = (list: string[]): number => Math.floor(random() * list.length);
  const point = (list: string[], index = at(list)): void => {
    const others = [add(group, [list[index], group.generator]), list[(index + 1) % list.length], IDENTITY];
    list[index] = oneOf(others, random);
  };
  const scalar = (list: string[], index = at(list)): string =>
    (list[index] = scalarText(group, scalarOf(list[index]) + 1n));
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

async function send(cheater: Cheater, body: Forged): Promise<void> {
  const forgery = await cheater.fork();
  await forgery.add(body);
  if (forgery.state.host === forgery.me) return forgery.publish();
  for (const t of ['request', 'plea'] as const) cheater.send({ t, entry: forgery.entries[0] });
}

const gangOf = ({ table }: Cheater): SimDevice[] =>
  table.devices.filter(({ cheater, view, node }) => cheater && view.me >= 0 && !node.dead);

export const CARD_TRICKS = {
  /** Doctors its keys, shuffles, splits, shares or parts. */
  falseStep(cheater: Cheater): void {
    const [type, spoils] = oneOf(Object.entries(spoilsOf(cheater)), cheater.random);
    const spoil = oneOf(spoils as Spoil[], cheater.random);
    doctor(cheater, 'makeStep', (step) => step.type === type && (spoil(step), step));
  },

  /** Plays cards that it does not hold. */
  falseCard(cheater: Cheater): void {
    doctor(cheater, 'peek', (cards, deck) => cards.map((card) => (card + 1) % deck.cards));
  },

  /** Splits its secret, or gives a part or a share, before that is due; or disputes a true part. */
  async outOfTurn(cheater: Cheater): Promise<void> {
    const { state, me } = cheater.view;
    const deck = oneOf([state!.deck, state!.nextDeck], cheater.random);
    if (!deck?.dealers.every((dealer) => deck.keys[dealer]) || !deck.dealers.includes(me)) return;
    const of = oneOf(otherDealers(deck, me), cheater.random);
    if (of === undefined) return;
    const types: Task['type'][] = ['split', 'shuffle', 'dispute', ...(deck.splits[of] ? (['part'] as const) : [])];
    const step = await cheater.vault.makeStep(deck, me, { type: oneOf(types, cheater.random), dealer: me, of });
    await send(cheater, { ...step, deck: deck.number });
  },

  /** Has a bot take over a player who is there, with its friends' signatures or by force, to be given that hand. */
  async grabHand(cheater: Cheater): Promise<void> {
    const gang = gangOf(cheater);
    const { state, role } = cheater.view;
    const honest = playingDevices(state!).filter((device) => gang.every(({ view }) => view.me !== device));
    const ruling: Body = { type: 'rule', ruling: 'replace', device: oneOf(honest, cheater.random) };
    if (ruling.device === undefined) return;
    if (role === 'hosting' && cheater.random() < 0.5) cheater.device.session.ask({ ...ruling, force: true });
    else for (const { session } of gang) session.ask(ruling);
    // Its victim would take the seat back at once.
    const isBack = (message: Message): boolean => requestIn(message)?.type === 'back';
    cheater.filter(cheater.incoming, (message) => !isBack(message) && message, 6000);
  },

  /** Leaves with a hand that it does not like, or holds its part of the next deal back. */
  walkAway(cheater: Cheater): void {
    const { device, view, random } = cheater;
    const seat = view.state!.seats.findIndex((each) => each.device === view.me);
    if (seat >= 0 && random() < 0.5) return device.session.ask({ type: 'remove', seat });
    const type = oneOf(['split', 'share', 'shuffle', 'part'], random);
    const isHeld = (message: Message): boolean =>
      [requestIn(message), ...(message.t === 'entries' || message.t === 'page' ? message.entries : [])].some(
        (entry) => entry && 'type' in entry && entry.type === type,
      );
    cheater.filter(cheater.outgoing, (message) => !isHeld(message) && message, 60_000);
  },

  /** As host, waits until the others have split their secrets, and takes the log back to before the deck was fixed. */
  async restack(cheater: Cheater, { tries = 60 } = {}): Promise<void> {
    const state = cheater.view.state!;
    const deck = [state.nextDeck, state.deck].find((each) => Object.keys(each?.splits ?? {}).length > 1);
    if (!deck) return retry(cheater, 100, tries, (tries) => CARD_TRICKS.restack(cheater, { tries }));
    const forgery = await cheater.fork(deck.fixedAt);
    if (forgery.state.host !== forgery.me) return;
    if (!forgery.state.play) await forgery.add({ type: 'swap', seat: 0, other: 1 }, true);
    while (forgery.state.length <= state.length && (await forgery.commit()));
    await (cheater.random() < 0.6 ? forgery.adopt() : forgery.publish());
  },
};
