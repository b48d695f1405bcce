// The parts of a table that a guest does not need in order to take a seat. They load beside the connection.
import './game-options.ts';
import './invite-card.ts';
import './lobby-controls.ts';
import './news.ts';
import './notices.ts';
import './seat-tools.ts';

export { playerView } from '../../machines/player-view.ts';
export { fairnessOf } from '../../src/log/fairness.ts';
export { badge } from './badge.ts';
export { PageEvents } from '../app/page-events.ts';
export { followPageLife } from '../app/page-life.ts';
export { invitation, startButton } from './lobby-parts.ts';
export { aboveBoard, belowBoard, gameBoard, gameStatus } from './game.ts';
