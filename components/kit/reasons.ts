import { msg } from '@lit/localize';
import type { Reason } from '../../src/log/violation.ts';

const TEXTS: Record<Reason, () => string> = {
  malformed: () => msg('an entry is malformed'),
  altered: () => msg('an entry was changed or moved'),
  signature: () => msg('a signature is false'),
  seal: () => msg('the host’s seal is false'),
  histories: () => msg('the host told two different histories'),
  requests: () => msg('two different rolls were asked for at one point'),
  chatter: () => msg('too much was logged beside the game'),
  repeated: () => msg('a move was repeated'),
  stale: () => msg('the game had already moved on'),
  forbidden: () => msg('that is not allowed now'),
  full: () => msg('the table is full'),
  long: () => msg('this table’s log is full; start a new table'),
  seat: () => msg('a move was made for another seat'),
  turn: () => msg('a move was made out of turn'),
  illegal: () => msg('a move broke the rules'),
  link: () => msg('a roll did not match its commitment'),
  witness: () => msg('a roll left out a witness'),
  votes: () => msg('a host took over without a majority'),
  point: () => msg('the deck held something that is no card'),
  key: () => msg('a deck key was false'),
  unproved: () => msg('a deck key or a card came without a true proof'),
  split: () => msg('a part of a deck key was false'),
  share: () => msg('a card was dealt falsely'),
  shuffle: () => msg('the shuffle was doctored'),
  unseal: () => msg('the deal was doctored'),
  challenge: () => msg('a sound deal was called doctored'),
  unheld: () => msg('a card was played that was not in the hand'),
  revoke: () => msg('suit was not followed'),
};

export const reasonText = (reason: Reason): string => TEXTS[reason]();
