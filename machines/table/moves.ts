// What a move needs beside the player's choice: this device's link if it rolls, and a proof for the cards that it shows.
import { objection } from '../../src/log/apply.ts';
import { canonical, type Unsigned } from '../../src/log/entry.ts';
import { spentOf, withDoubt } from '../../src/log/own-notes.ts';
import { isStandIn, leadsToRoll, rosterAt } from '../../src/log/rolls.ts';
import type { Reason } from '../../src/log/violation.ts';
import { chainsOf } from './own-chains.ts';
import type { ChartInput, Ports } from './ports.ts';

type Move = Extract<Unsigned, { type: 'move' }>;

async function withProof({ ports, situation: { state, me, hands } }: ChartInput, entry: Move): Promise<Move | Reason> {
  const { deck, cardRules } = state!;
  const cards = cardRules!.cardsShown(state!, entry);
  const isHeld = cards.every(({ index, card }) => hands[entry.seat]?.[index] === card);
  const proof = isHeld && (await ports.vault.proveCards(deck!, me, deck!.holders[entry.seat], cards));
  return proof ? { ...entry, proof } : 'unheld';
}

/** The whole move, or why it cannot stand. */
export async function completeMove(input: ChartInput, move: Move): Promise<Move | Reason> {
  const [{ replica, games }, state] = [input.ports, input.situation.state!];
  // A roll that is under way is finished first, whoever called it.
  if (replica.ownNotes.served) return 'witness';
  const hand = input.situation.hands[move.seat];
  const entry = { ...move, move: state.rules!.complete?.(state.play!, move.move, hand) ?? move.move };
  if (isStandIn(state, entry.seat)) entry.bot = true;
  const own = rosterAt(state, entry.at)?.witnesses?.find(({ device }) => device === entry.by);
  if (own && leadsToRoll(state, entry.seat, entry.move)) {
    // A second request with one link could pass for two rolls at one point.
    if ((spentOf(replica.ownNotes, own.salt) ?? Infinity) > own.used) return 'witness';
    entry.link = await chainsOf(input.ports).linkAfter(own);
  }
  const reason = objection(state, entry, games);
  return reason === 'unproved' ? withProof(input, entry) : (reason ?? entry);
}

/** Another card for the same point means that the first was read for nothing. */
export function noteSentCard({ replica }: Ports, { seat, move }: Move): void {
  const state = replica.state!;
  const { point } = state;
  const sentCard = { seat, move: canonical(move), point, game: state.games.length - 1, against: [state.host] };
  void replica.amend((notes) => {
    const old = notes.sentCard;
    if (old?.move === sentCard.move) return notes;
    return { ...(old ? withDoubt(notes, 'taken-back', old.game, old.against) : notes), sentCard };
  });
}
