// A game's story, with what only the table knows: moves that were taken back, and those that a bot made for a person.
import { msg, str } from '@lit/localize';
import type { Aside, TableState } from '../../src/log/state.ts';
import type { GameScreen } from '../kit/board.ts';

/** `names` are ready to stand in a sentence. */
export function asideText({ kind, seat, before, after }: Aside, screen: GameScreen, names: string[]): string {
  if (kind !== 'undo') return msg(str`A bot moved for ${names[seat]}.`);
  const [move] = screen.story(after, names, screen.storyLength(before));
  return msg(str`Taken back: ${move}`);
}

export function wholeStory({ play, asides }: TableState, screen: GameScreen, names: string[]): string[] {
  const lines = screen.story(play!, names);
  for (const aside of [...asides].reverse())
    lines.splice(screen.storyLength(aside.before), 0, asideText(aside, screen, names));
  return lines;
}
