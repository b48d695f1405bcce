// How far the player has come in each game's guide, in localStorage.
const keyOf = (game: string): string => `dicelink.lesson.${game}`;

export function keptLesson(game: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(keyOf(game)) ?? '');
  } catch {
    return undefined;
  }
}

export function keepLesson(game: string, lesson: unknown): void {
  try {
    localStorage.setItem(keyOf(game), JSON.stringify(lesson));
  } catch {
    // Without storage, a reload starts the guide again.
  }
}
