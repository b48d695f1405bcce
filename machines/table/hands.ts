// What only this device can read of a deck: its hands, and the parts of the others' secrets that were sealed for it.
import { dealtPositions, knowsSecret, positionsOf } from '../../src/fair/deck.ts';
import { controller, type LoggedDeck, type TableState } from '../../src/log/state.ts';
import type { Ports } from './ports.ts';
import type { Knowledge, Situation } from './situation.ts';

type Hands = Situation['hands'];

async function openOldHands({ vault }: Ports, { deal, cardRules }: TableState, me: number): Promise<Hands> {
  const { holders, locks, unseals, cardsEach } = deal!;
  if (!holders.includes(me)) return [];
  const cards = await vault.peekOld(cardRules!.specOf(deal!), locks[me].salt, unseals.at(-1)!.points, me);
  const handOf = (seat: number): number[] =>
    cards.slice(seat * cardsEach, (seat + 1) * cardsEach).filter((card) => card !== null);
  return holders.map((holder, seat) => (holder === me ? handOf(seat) : undefined));
}

/** A bot may take over a seat whose cards have all been played, and then needs no secret. */
function openHands({ vault }: Ports, state: TableState, me: number): Promise<Hands> {
  const deck = state.deck!;
  const dealt = dealtPositions(deck);
  const handOf = (holder: number, seat: number): Promise<number[] | undefined> | number[] | undefined => {
    const positions = positionsOf(deck, seat).filter((position) => dealt.includes(position));
    if (knowsSecret(deck, me, holder)) return vault.peek(deck, me, holder, positions);
    const isOpen = controller(state, seat) === me && positions.every((position) => position in deck.shown);
    return isOpen ? positions.map((position) => deck.shown[position]) : undefined;
  };
  return Promise.all(deck.holders.map(handOf));
}

const secretsOf = (deck: LoggedDeck | undefined, me: number): number[] =>
  deck?.dealers.filter((dealer) => knowsSecret(deck, me, dealer)) ?? [];

interface Look {
  /** Changes whenever there is something new to see. */
  subject(state: TableState, me: number): string | undefined;
  see(ports: Ports, state: TableState, me: number): Promise<Partial<Knowledge>>;
}

const HANDS: Look = {
  subject: (state, me) =>
    state.dealt &&
    `${state.dealt} ${secretsOf(state.deck, me)} ${state.seats.map((_, seat) => controller(state, seat) === me)}`,
  see: async (ports, state, me) => ({
    opened: { dealt: state.dealt!, hands: await (state.deal ? openOldHands : openHands)(ports, state, me) },
  }),
};

const splitDecks = ({ deck, nextDeck }: TableState, me: number): LoggedDeck[] =>
  [deck, nextDeck].flatMap((each) => (each?.dealers.includes(me) && Object.keys(each.splits).length ? each : []));

const PARTS: Look = {
  subject: (state, me) =>
    `${splitDecks(state, me).map((deck) => [secretsOf(deck, me), Object.values(deck.splits).map(({ sealed, commitments }) => [sealed, commitments])])}`,
  async see({ vault }, state, me) {
    for (const deck of splitDecks(state, me)) {
      if (await vault.checkParts(deck, me)) return { disputed: deck.number };
    }
    return { disputed: undefined };
  },
};

/** Gives the function that takes each new situation. */
export function lookAtCards(ports: Ports): (situation: Situation) => void {
  const seen = new Map<Look, string | undefined>([[PARTS, '']]);
  return ({ state, me }) => {
    if (!state?.cardRules) return;
    for (const each of [HANDS, PARTS]) {
      const subject = each.subject(state, me);
      if (subject === seen.get(each)) continue;
      seen.set(each, subject);
      if (subject !== undefined)
        each.see(ports, state, me).then((news) => subject === seen.get(each) && ports.learn(news), ports.crash);
    }
  };
}
