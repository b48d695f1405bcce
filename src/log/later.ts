// What a replica does not need for its first look at a lobby.
export { recalled } from './recall.ts';
export { review } from './review.ts';
export { lastShared, pageFrom } from './serving.ts';
export { mayVote } from './votes.ts';
