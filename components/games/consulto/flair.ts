import type { ConsultoSnapshot } from '../../../machines/games/consulto.ts';
import { course } from '../../../src/games/consulto/course.ts';
import { momentOf } from '../../../src/games/consulto/moment.ts';
import type { Cue, GameFlair } from '../../flair/games.ts';
import { dieFace } from '../../kit/die.ts';

export const flair: GameFlair<ConsultoSnapshot> = {
  cues(before, { context }) {
    const cues = context.story
      .slice(before.context.story.length)
      .map((happening): Cue => (happening.kind !== 'score' ? 'dice' : happening.points ? 'score' : 'zero'));
    return cues.length && momentOf(context) ? [...cues, 'luck'] : cues;
  },
  course: ({ context }) => course(context),
  poster: () => [2, 3, 4, 5, 6].map((face) => dieFace(face)),
};
