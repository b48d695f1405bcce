// What a guest does not need in order to take a seat. It loads beside the connection.
export { botTurnChart as botTurn } from './bot-turn.ts';
export { playCards } from './card-player.ts';
export { answersOf, dutiesOf } from './duties.ts';
export { electingChart as electing } from './electing.ts';
export { settleForks } from './forks.ts';
export { hostingChart as hosting } from './hosting.ts';
export { completeMove, noteSentCard } from './moves.ts';
export { overseeingChart as overseeing } from './overseeing.ts';
export { castVotes, sayFarewell } from './player-duties.ts';
export { followBrokers, relayTraffic } from './relaying.ts';
export { rollChart as roll } from './roll.ts';
export { callRoll, logOwn } from './sending.ts';
export { takeShortcuts } from './shortcuts.ts';
export { supplyPages } from './supplying.ts';
export { talk } from './talk.ts';
