import type { NokosuSnapshot } from '../../../machines/games/nokosu.ts';
import type { NokosuHappening } from '../../../src/games/nokosu/context.ts';
import { course } from '../../../src/games/nokosu/course.ts';
import type { Cue, GameFlair } from '../../flair/games.ts';
import { dieFace } from '../../kit/die.ts';
import { cardFace, cardStyles } from '../../kit/card.ts';

const CUES = { deal: 'shuffle', pick: 'die', trump: 'dice', trick: 'sweep', score: 'score' } as const;

const cueOf = (happening: NokosuHappening): Cue =>
  happening.kind === 'play' ? happening.piece.kind : CUES[happening.kind];

export const flair: GameFlair<NokosuSnapshot> = {
  cues: (before, after) => [
    ...after.context.story.slice(before.context.story.length).map(cueOf),
    ...(before.matches('roll') && after.matches('draft') ? ['dice' as const] : []),
  ],
  course: ({ context }) => course(context),
  poster: () => [
    dieFace(3, 'yellow'),
    cardFace({ colour: 'red', value: 7 }),
    cardFace({ colour: 'blue', value: 3 }),
    cardFace({ colour: 'green', value: 5 }),
    dieFace(4, 'purple'),
  ],
  posterStyles: cardStyles,
};
