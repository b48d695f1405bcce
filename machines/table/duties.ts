// What a device owes the table without its player lifting a finger: its notes, commitments, results and part in a deal.
import { objection } from '../../src/log/apply.ts';
import { dueFrom } from '../../src/log/due.ts';
import { FORMAT_VERSION, type Body } from '../../src/log/entry.ts';
import { withSpent } from '../../src/log/own-notes.ts';
import { carries, isPlaying, motionOn } from '../../src/log/rulings.ts';
import { devicesIn, seatOf, weight, withDevice, type TableState } from '../../src/log/state.ts';
import { isLogged } from '../../src/log/statements.ts';
import { unsignedGames } from '../../src/log/tally.ts';
import { undoable } from '../../src/log/undo.ts';
import { nextGameDuties } from './next-game.ts';
import { chainsOf } from './own-chains.ts';
import type { ChartInput, Ports } from './ports.ts';
import { couldComplete } from './signatures.ts';

/** An entry, or the way to make one that takes the worker a while. */
export type Duty = Body | (() => Promise<Body | undefined>);

/** A result is signed only over a log that holds this device's doubts about it. */
function statements(ports: Ports, state: TableState, me: number): Duty[] {
  const { replica } = ports;
  const doubts = replica.ownNotes.doubts.filter((doubt) => !isLogged(state, me, doubt));
  const lateLinks = state.rolls.flatMap(({ number: roll, witnesses, mark }): Duty[] => {
    const own = mark && witnesses.find(({ device, link, late }) => device === me && !link && !late);
    if (!own) return [];
    return [
      async () => {
        void replica.amend((notes) => withSpent(notes, own));
        return { type: 'late', roll, link: await chainsOf(ports).linkAfter(own) };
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
  return [async () => ({ type: 'commit', ...(await chainsOf(ports).commit(state!, me)) })];
}

/** A page that still runs stays in, or comes back, to complete a ruling on a device that holds the table up. */
function isNeeded({ ports, situation: { me, late } }: ChartInput, state: TableState): boolean {
  const slow = [...late, ...(ports.rolling.owing ?? [])];
  const without = withDevice(state, me, { away: true });
  return state.motions.some(
    (motion) => slow.includes(motion.device) && couldComplete(state, motion, me) && !carries(without, motion.signers),
  );
}

function presence(input: ChartInput, state: TableState): Duty[] {
  const { me } = input.situation;
  const resting = input.situation.resting && !isNeeded(input, state);
  const device = state.devices[me];
  if (resting && mayStepOut(state, me)) return [{ type: 'out' }];
  if (resting && device.away) return [];
  const duties: Duty[] = [];
  if (!chainsOf(input.ports).isUsable(device)) duties.push(...commitment(input));
  if (!weight(state, me) && !device.benched) duties.push({ type: 'back' });
  // Fewer devices may be in by now than when it was signed.
  for (const { ruling, device: other, signers, missed } of state.motions)
    if (signers.includes(me) && carries(state, signers))
      duties.push({ type: 'rule', ruling, device: other, missed: missed.includes(me) || undefined });
  return duties;
}

function automaticMove(state: TableState, me: number): Duty[] {
  const wanted = dueFrom(state, me);
  return wanted?.kind === 'move' && wanted.automatic
    ? [{ type: 'move', seat: wanted.seat, move: wanted.automatic }]
    : [];
}

/** A roll that this device has given its link for comes first. */
const grant = ({ replica }: Ports, state: TableState, me: number): Duty[] =>
  undoable(state)?.askedAt === undefined || !dueFrom(state, me) || replica.ownNotes.served ? [] : [{ type: 'grant' }];

/** The most urgent first. */
export function dutiesOf(input: ChartInput): Duty[] {
  const { state, me } = input.situation;
  if (!state || me < 0) return [];
  if (state.format < FORMAT_VERSION) return state.host === me ? [{ type: 'upgrade', version: FORMAT_VERSION }] : [];
  const own = statements(input.ports, state, me);
  return seatOf(state, me) < 0
    ? own
    : [
        ...presence(input, state),
        ...(input.situation.cards?.cardDuties(input) ?? []),
        ...grant(input.ports, state, me),
        ...automaticMove(state, me),
        ...own,
      ];
}

/** These wait for all that the player has asked for: another device can call for them, or they are not needed yet. */
export function answersOf(input: ChartInput): Duty[] {
  const { state, me, resting } = input.situation;
  if (!state) return [];
  return [
    ...(!resting && motionOn(state, 'away', me) ? commitment(input) : []),
    ...nextGameDuties(input.situation),
    ...(input.situation.cards?.shufflesAhead(input) ?? []),
  ];
}
