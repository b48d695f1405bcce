// From what a session shows to what its players see.
import type { PlayerView } from '../src/game/view.ts';
import { choiceDue } from '../src/log/due.ts';
import { displayNames } from '../src/log/name.ts';
import { controller, isBot, type TableState } from '../src/log/state.ts';
import type { Consultation } from './coach.ts';
import type { TableView } from './table/view.ts';

const knownNames = new WeakMap<TableState['seats'], string[]>();

export function namesOf(state: TableState | undefined): string[] {
  if (!state) return [];
  const { seats } = state;
  if (!knownNames.has(seats)) knownNames.set(seats, displayNames(seats.map(({ name }) => name)));
  return knownNames.get(seats)!;
}

const seatsOf = (state: TableState): number[] => state.seats.map((_, seat) => seat);

/** A guest may have no connection to another guest, so it goes by the log. */
export function awaySeats({ state, me, role, present }: TableView): number[] {
  const isAway = (device: number): boolean =>
    device !== me && (!!state!.devices[device].away || (role === 'recovering' && !present.includes(device)));
  return seatsOf(state!).filter((seat) => isAway(controller(state!, seat)));
}

/** The seat of a person on this device whose move it is. */
export function seatToPlay({ state, me }: TableView): number | undefined {
  const wanted = choiceDue(state, me);
  return wanted && !wanted.bot ? wanted.seat : undefined;
}

/** A game under way, as someone with no seat sees it. */
export function onlookerView(state: TableState, { question, answer }: Consultation = {}): PlayerView {
  const snapshot = state.play!;
  const topic = question?.step === state.step ? question.topic : undefined;
  return {
    snapshot,
    step: state.step,
    names: namesOf(state),
    scores: state.rules!.scores(snapshot),
    places: state.rules!.places(snapshot),
    mine: [],
    hands: [],
    away: [],
    dealing: state.cardsDue?.kind === 'deck' ? state.cardsDue.progress : undefined,
    rolling: !!state.roll,
    rollCount: state.rollCount,
    watching: false,
    hintsAllowed: state.settings.hints,
    hint: topic === 'hint' ? answer : undefined,
    review: topic === 'review' ? { seat: question!.view.seat, result: answer! } : undefined,
  };
}

export function playerView(view: TableView, consultation: Consultation, showing: PlayerView['showing']): PlayerView {
  const state = view.state!;
  const people = seatsOf(state).filter((seat) => !isBot(state, seat));
  const mine = people.filter((seat) => state.seats[seat].device === view.me);
  const sent = view.asked.find((body) => body.type === 'move')?.move;
  const turn = seatToPlay(view);
  const ready =
    turn !== undefined && !sent && showing !== 'summary' && !view.ending && (!state.dealt || view.hands[turn]);
  return {
    ...onlookerView(state, consultation),
    mine,
    sent,
    showing,
    acting: ready ? turn : undefined,
    hands: view.hands.map((hand, seat) => (mine.includes(seat) ? hand : undefined)),
    selected: view.selected,
    away: awaySeats(view),
    watching: !mine.length && people.length > 0,
  };
}
