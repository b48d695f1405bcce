// The coach's sentences.
import { msg, str } from '@lit/localize';
import type { Reason } from '../../../src/games/nokosu/advice.ts';
import type { Decision } from '../../../src/games/nokosu/decision.ts';
import { isolate } from '../../kit/language.ts';
import { faceName, pieceName } from './words.ts';

export function decisionText(decision: Decision): string {
  if ('piece' in decision) return msg(str`Play ${pieceName(decision.piece)}`);
  return decision.back
    ? msg(str`Take black, return ${faceName(decision.back)}`)
    : msg(str`Take ${faceName(decision.die)}`);
}

export function reasonText({ kind, bid, needs, rival }: Reason, names: string[]): string {
  switch (kind) {
    case 'forced':
      return msg('You have no other choice.');
    case 'black':
      return msg('Your hand has a fair chance of losing every trick, and that earns 10 more.');
    case 'bid':
      return msg(str`Your hand is most likely to make a bid of ${bid}, and this die offers it.`);
    case 'spare':
      return msg(str`This die is more for playing than for keeping: your likeliest bid is ${bid}.`);
    case 'lost':
      return msg('Your bid is as good as lost, so go for tricks and make the others miss theirs.');
    case 'spoil':
      return msg(str`This makes it harder for ${isolate(names[rival])} to meet a bid.`);
    case 'take':
      return msg(str`Try for this trick: for a bid of ${bid} you need ${needs} more.`);
    case 'duck':
      return msg(str`You have the tricks for a bid of ${bid}, so stay out of this one.`);
    case 'wait':
      return msg(str`Let this trick go: the ${needs} that you need for a bid of ${bid} can come later.`);
    case 'shed':
      return msg(str`Play this die while you have the choice: another one, with a bid of ${bid}, is likelier.`);
    case 'risk':
      return msg(str`This may well take the trick, but it leaves the best chance of a bid of ${bid}.`);
  }
}
