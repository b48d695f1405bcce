// From what a session shows to what its players see.
import type { PlayerView } from '../src/game/view.ts';
import { isBot, type TableState } from '../src/log/state.ts';
import { undoable } from '../src/log/undo.ts';
import type { Consultation } from './coach.ts';
import { awaySeats, namesOf, seatToPlay, seatsOf } from './seats.ts';
import type { TableView } from './table/view.ts';

/** A game under way, as someone with no seat sees it. */
export function onlookerView(state: TableState, { question, answer }: Consultation = {}): PlayerView {
  const snapshot = state.play!;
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
    hint: question?.step === state.step ? answer : undefined,
  };
}

export function playerView(view: TableView, consultation: Consultation, showing: PlayerView['showing']): PlayerView {
  const state = view.state!;
  const people = seatsOf(state).filter((seat) => !isBot(state, seat));
  const mine = people.filter((seat) => state.seats[seat].device === view.me);
  const sent = view.asked.find((body) => body.type === 'move')?.move;
  const turn = seatToPlay(view);
  const last = undoable(state);
  // Another device's undo locks no board: it may come to nothing, and the turn timer runs on.
  const isUndoing =
    (last?.device === view.me && last.askedAt !== undefined) || view.asked.some(({ type }) => type === 'undo');
  const ready =
    turn !== undefined &&
    !sent &&
    !isUndoing &&
    showing !== 'summary' &&
    !view.ending &&
    (!state.dealt || view.hands[turn]);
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
    standingIn: state.seats.some(({ device }, seat) => device === view.me && isBot(state, seat)),
    undo: last?.device !== view.me || sent || view.ending ? undefined : isUndoing ? 'asked' : 'offered',
    undoAllowed: state.settings.undo !== false && mine.length > 0,
  };
}
