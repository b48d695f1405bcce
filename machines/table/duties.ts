// What a device owes the table without its player lifting a finger: its notes, commitments, results and part in a deal.
import { objection } from '../../src/log/apply.ts';
import { latestPoints, specOf } from '../../src/log/deals.ts';
import { due, dueFrom, type DealStep } from '../../src/log/due.ts';
import { FORMAT_VERSION, type Body } from '../../src/log/entry.ts';
import { withSpent } from '../../src/log/own-notes.ts';
import { carries, isPlaying, motionOn } from '../../src/log/rulings.ts';
import { devicesIn, seatOf, weight, type Deal, type TableState } from '../../src/log/state.ts';
import { isLogged } from '../../src/log/statements.ts';
import { unsignedGames } from '../../src/log/tally.ts';
import type { ChartInput, Ports } from './ports.ts';
import type { Situation } from './situation.ts';

/** An entry, or the way to make one that takes the worker a while. */
export type Duty = Body | (() => Promise<Body>);

async function dealStep({ vault }: Ports, step: DealStep, deal: Deal, me: number): Promise<Body> {
  if (step === 'lock') return { type: 'lock', ...(await vault.lockDeck(specOf(deal), me)) };
  const { salt } = deal.locks[me];
  if (step === 'key') return { type: 'key', deckKey: await vault.deckKey(salt) };
  return step === 'shuffle'
    ? { type: 'shuffle', points: await vault.shuffle(specOf(deal), salt, latestPoints(deal)) }
    : { type: 'unseal', points: await vault.unseal(specOf(deal), salt, latestPoints(deal)!, me) };
}

function holdsFalseCards({ hands }: Situation): boolean {
  const cards = hands.flatMap((hand) => hand ?? []);
  return cards.includes(-1) || new Set(cards).size < cards.length;
}

/** A result is signed only over a log that holds this device's doubts about it. */
function statements({ replica, chains }: Ports, state: TableState, me: number): Duty[] {
  const doubts = replica.ownNotes.doubts.filter((doubt) => !isLogged(state, me, doubt));
  const lateLinks = state.rolls.flatMap(({ number: roll, witnesses, mark }): Duty[] => {
    const own = mark && witnesses.find(({ device, link, late }) => device === me && !link && !late);
    if (!own) return [];
    return [
      async () => {
        void replica.amend((notes) => withSpent(notes, own));
        return { type: 'late', roll, link: await chains.linkAfter(own) };
      },
    ];
  });
  const results = unsignedGames(state, me).filter((game) => doubts.every((doubt) => doubt.game !== game));
  return [...doubts, ...lateLinks, ...results.map((game): Body => ({ type: 'result', game }))];
}

/** Stepping out helps only where the others can go on rolling. */
export const mayStepOut = (state: TableState, me: number): boolean =>
  isPlaying(state) && devicesIn(state).length > 2 && devicesIn(state).includes(me);

/** No chain is made that the log would refuse, since the notes keep only the latest few. */
function commitment({ ports, situation: { state, me, key } }: ChartInput): Duty[] {
  if (objection(state!, { type: 'commit', salt: key, tip: key, by: me, at: state!.length }, ports.games)) return [];
  return [async () => ({ type: 'commit', ...(await ports.chains.commit(state!, me)) })];
}

function presence(input: ChartInput, state: TableState): Duty[] {
  const [{ chains }, { me, resting }] = [input.ports, input.situation];
  const device = state.devices[me];
  if (resting && mayStepOut(state, me)) return [{ type: 'out' }];
  if (resting && device.away) return [];
  const duties: Duty[] = [];
  if (!chains.isUsable(device)) duties.push(...commitment(input));
  if (!weight(state, me) && !device.benched) duties.push({ type: 'back' });
  // Fewer devices may be in by now than when it was signed.
  for (const { ruling, device: other, signers } of state.motions)
    if (signers.includes(me) && carries(state, signers)) duties.push({ type: 'rule', ruling, device: other });
  return duties;
}

function play({ ports, situation }: ChartInput, state: TableState): Duty[] {
  const { me } = situation;
  if (!state.foul && due(state)?.kind !== 'key' && holdsFalseCards(situation)) return [{ type: 'challenge' }];
  const wanted = dueFrom(state, me);
  if (!wanted || wanted.kind === 'links') return [];
  if (wanted.kind === 'move')
    return wanted.automatic ? [{ type: 'move', seat: wanted.seat, move: wanted.automatic }] : [];
  const step = wanted.kind;
  return [() => dealStep(ports, step, state.deal!, me)];
}

/** The most urgent first. */
export function dutiesOf(input: ChartInput): Duty[] {
  const { state, me } = input.situation;
  if (!state || me < 0) return [];
  if (state.format < FORMAT_VERSION) return state.host === me ? [{ type: 'upgrade', version: FORMAT_VERSION }] : [];
  const own = statements(input.ports, state, me);
  return seatOf(state, me) < 0 ? own : [...presence(input, state), ...play(input, state), ...own];
}

/** Another device can call for these as often as it likes, so they wait for all that the player has asked for. */
export function answersOf(input: ChartInput): Duty[] {
  const { state, me, resting } = input.situation;
  return state && !resting && motionOn(state, 'away', me) ? commitment(input) : [];
}
