// Entries that make moves and roll dice.
import * as v from 'valibot';
import { hashLink, rollDice } from '../fair/dice.ts';
import { due } from './due.ts';
import type { EntryOf } from './entry.ts';
import type { Move } from '../game/game.ts';
import { advance } from './play.ts';
import {
  controller,
  enoughWitnesses,
  isShared,
  need,
  seatOf,
  withDevice,
  withMark,
  type Roll,
  type TableState,
  type Witness,
} from './state.ts';
import { demand } from './violation.ts';

export const linkFits = (state: TableState, witness: Witness, link: string): boolean =>
  hashLink(state.table, state.devices[witness.device].key, link) === witness.tip;

/** The witnesses of a request made at this log length. What was logged since cannot change them. */
export const witnessesAt = (state: TableState, at: number): Witness[] | undefined =>
  state.witnessLists.findLast(({ from }) => from <= at)?.witnesses;

function demandTurn(state: TableState, { by, seat, at }: { by: number; seat: number; at: number }): void {
  demand(state.play, 'forbidden');
  demand(seat < state.seats.length && controller(state, seat) === by, 'seat');
  demand(at >= state.stepAt, 'stale');
  const wanted = due(state);
  demand(wanted?.kind === 'move' && wanted.seat === seat, 'turn');
}

/** The state after a move, if the rules allow it. */
function afterMove(state: TableState, seat: number, move: Move): TableState | undefined {
  if (!state.play || !v.is(state.rules!.moveSchema, move)) return undefined;
  const event = { ...move, seat };
  return state.play.can(event) ? advance(state, event) : undefined;
}

export function leadsToRoll(state: TableState, seat: number, move: Move): boolean {
  const next = afterMove(state, seat, move);
  return !!next && need(next)?.kind === 'dice';
}

export function move(state: TableState, entry: EntryOf<'move'>): TableState {
  demandTurn(state, entry);
  const { seat, by, link } = entry;
  const next = afterMove(state, seat, entry.move);
  demand(next, 'illegal');
  const deal = state.deal && { ...state.deal, moves: [...state.deal.moves, state.length] };
  if (need(next)?.kind !== 'dice') {
    demand(!link && !entry.again, 'malformed');
    return { ...next, deal };
  }
  const witnesses = witnessesAt(state, entry.at);
  const own = witnesses?.find(({ device }) => device === by);
  demand(witnesses && own && enoughWitnesses(state, witnesses.length), 'witness');
  demand(link && linkFits(state, own, link), 'link');
  return { ...next, deal, roll: { seat, device: by, link, again: !!entry.again, witnesses } };
}

/** `entry.links` are those of the witnesses other than the roller, in their order. */
export function links(state: TableState, entry: EntryOf<'links'>): TableState {
  const { roll } = state;
  const wanted = need(state);
  demand(roll && wanted?.kind === 'dice', 'forbidden');
  demand(entry.links.length === roll.witnesses.length - 1, 'witness');

  const given = [...entry.links];
  let next = state;
  const witnesses = roll.witnesses.map((witness) => {
    const { device, salt, tip, used } = witness;
    const link = device === roll.device ? roll.link : (given.shift() as string | null);
    if (link) demand(linkFits(state, witness, link), 'link');
    else demand(state.devices[device].away, 'witness');
    if (link && state.devices[device].chain?.tip === tip)
      next = withDevice(next, device, { chain: { salt, tip: link, used: used + 1 } });
    return { device, commitment: tip, link };
  });
  const revealed = witnesses.map(({ link }) => link);
  const count = revealed.filter(Boolean).length;
  demand(enoughWitnesses(state, count), 'witness');

  const values = rollDice(state.table, state.rollCount, revealed, wanted.sides);
  const mark: Roll['mark'] =
    count < witnesses.length ? 'dropped' : roll.again ? 'again' : count < 2 && isShared(state) ? 'alone' : undefined;
  const rolls = [...state.rolls, { number: state.rollCount, seat: roll.seat, values, witnesses, mark }];
  return { ...advance(next, { type: 'DICE', values }), roll: undefined, rollCount: state.rollCount + 1, rolls };
}

export function commit(state: TableState, { by, salt, tip }: EntryOf<'commit'>): TableState {
  demand(seatOf(state, by) >= 0, 'forbidden');
  return {
    ...withDevice(state, by, { chain: { salt, tip, used: 0 }, away: false }),
    alone: state.alone && by === state.host,
  };
}

export function hint(state: TableState, entry: EntryOf<'hint'>): TableState {
  demandTurn(state, entry);
  demand(state.settings.hints, 'forbidden');
  return withMark(state, 'hint', entry.seat);
}
