// The parts of a table that a guest does not need in order to take a seat. They load beside the connection.
import './ending.ts';
import './game-options.ts';
import './invite-card.ts';
import './lobby-controls.ts';
import './news.ts';
import './notices.ts';
import './seat-tools.ts';

export { playerView } from '../../machines/player-view.ts';
export { PageEvents } from '../app/page-events.ts';
export { followPageLife } from '../app/page-life.ts';
export { invitation, startButton } from './lobby-parts.ts';
export { aboveBoard, belowBoard, gameBoard, gameStatus } from './game.ts';
