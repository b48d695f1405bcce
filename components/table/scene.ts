// From what a session shows to what a board needs.
import type { TableView } from '../../machines/table/view.ts';
import { displayNames } from '../../src/log/name.ts';
import { controller, isBot, need, type TableState } from '../../src/log/state.ts';
import type { Scene } from '../kit/board.ts';

const knownNames = new WeakMap<TableState['seats'], string[]>();

export function namesOf({ seats }: TableState): string[] {
  if (!knownNames.has(seats)) knownNames.set(seats, displayNames(seats.map(({ name }) => name)));
  return knownNames.get(seats)!;
}

export function sceneOf(view: TableView, state: TableState, summary: boolean): Scene {
  const seats = state.seats.map((_, seat) => seat);
  const mine = seats.filter((seat) => state.seats[seat].device === view.me && !isBot(state, seat));
  const wanted = need(state);
  const sent = view.asked.find((body) => body.type === 'move')?.move;
  const isMyTurn = wanted?.kind === 'move' && !wanted.automatic && mine.includes(wanted.seat) && !state.deal?.challenge;
  const ready = isMyTurn && !sent && !summary && !view.ending && (!state.deal || !!view.hands[wanted.seat]);
  // A guest may have no link to another guest, so it goes by the host's word.
  const isAway = (device: number): boolean =>
    device !== view.me &&
    (!!state.devices[device].away || (view.role === 'recovering' && !view.present.includes(device)));
  return {
    state,
    mine,
    sent,
    summary,
    names: namesOf(state),
    acting: ready ? wanted.seat : undefined,
    hands: view.hands.map((hand, seat) => (mine.includes(seat) ? hand : undefined)),
    marked: view.marked,
    away: seats.filter((seat) => isAway(controller(state, seat))),
  };
}

export function phaseOf({ state, summary }: Scene): string {
  if (!state.play) return 'lobby';
  if (state.foul) return 'stopped';
  const value = state.play.value as string | object;
  return summary ? 'score' : typeof value === 'string' ? value : Object.keys(value)[0];
}
