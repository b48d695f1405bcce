// A hint: the expert's best choices, and why it makes the first. It knows only the open table and the seat's own cards.
import { maxBy, range } from '../../util/lists.ts';
import { after, toDecision, type Decision } from './decision.ts';
import { calibrated } from './expert/calibration.ts';
import { STANDARD_ERRORS, type Outlook } from './expert/outlook.ts';
import { search, type Limits } from './expert/search.ts';
import { isBlack } from './piece.ts';
import { prospectOf } from './prospect.ts';
import { cardsInHand, type Round } from './round.ts';

export interface Reason {
  kind: 'forced' | 'black' | 'bid' | 'spare' | 'lost' | 'spoil' | 'take' | 'duck' | 'wait' | 'shed' | 'risk';
  /** The likeliest bid, and the tricks that it still needs. */
  bid: number;
  needs: number;
  /** The seat that the choice harms most, compared with the next best. */
  rival: number;
}

export interface Advice {
  /** Best first, by `lead`: the seat's points less the mean of the others'. */
  choices: { decision: Decision; points: number; lead: number }[];
  /** Of the gap between the first two choices, at 95%; 0 where there is one choice or no doubt. */
  margin: number;
  /** After the best choice: the bids that are still open, each with the chance that the round ends with it made. */
  bids: { bid: number; chance: number }[];
  reason: Reason;
}

/** A bid with a smaller chance is as good as lost. */
const HOPELESS = 0.03;

function reasonFor(round: Round, decision: Decision, [best, second]: Outlook['figures'][]): Reason {
  const { turn: seat, players } = round;
  const bid = best.bids.indexOf(Math.max(...best.bids));
  const needs = bid - players[seat].tricks;
  const harm = (other: number): number => (second && other !== seat ? second.made[other] - best.made[other] : 0);
  const rival = maxBy(range(players.length), harm);
  const kindOf = (): Reason['kind'] => {
    if (!second) return 'forced';
    if ('die' in decision) return isBlack(decision.die) ? 'black' : decision.die.value === bid ? 'bid' : 'spare';
    if (harm(rival) > Math.max(HOPELESS, 2 * (best.made[seat] - second.made[seat]))) return 'spoil';
    if (best.made[seat] < HOPELESS) return 'lost';
    const { kind, value } = decision.piece;
    if (best.takes > 0.5) return needs ? 'take' : 'risk';
    if (kind === 'die' && value !== bid && value >= players[seat].tricks) return 'shed';
    return needs ? 'wait' : 'duck';
  };
  return { kind: kindOf(), bid, needs, rival };
}

export function advise(round: Round, dealt: readonly number[], limits: Limits): Advice {
  const cards = cardsInHand(round, round.turn, dealt);
  const outlooks = search(round, cards, limits);
  const figures = outlooks.map((outlook) => outlook.figures);
  const choices = outlooks.map(({ move }, index) => {
    const { points, lead } = figures[index];
    return { decision: toDecision(move, round, cards), points, lead };
  });
  const [{ decision }] = choices;
  const next = after(round, decision);
  const prospect = prospectOf(next, round.turn);
  const open =
    prospect.kind === 'open'
      ? prospect.bids
      : prospect.kind === 'settled'
        ? [next.players[round.turn].tricks + prospect.needs]
        : [];
  // In the draft, a die that is still to be taken may be the bid.
  const bids = figures[0].bids.flatMap((share, bid) =>
    share || open.includes(bid) ? { bid, chance: calibrated(share) } : [],
  );
  const margin = outlooks[1] ? STANDARD_ERRORS * outlooks[1].over(outlooks[0]).error : 0;
  return { choices, margin, bids, reason: reasonFor(round, decision, figures) };
}
