// Who led a game when. A course is every seat's total, step by step.

/** The seat that is ahead at each step. While the top is shared, whoever of them led before keeps the lead. */
export function leaders(course: readonly number[][]): (number | undefined)[] {
  let leader: number | undefined;
  return course.map((totals) => {
    const best = totals.flatMap((total, seat) => (total === Math.max(...totals) ? seat : []));
    return (leader = best.length === 1 ? best[0] : best.find((seat) => seat === leader));
  });
}

export const leadChanges = (course: readonly number[][]): number =>
  leaders(course)
    .filter((seat) => seat !== undefined)
    .filter((seat, step, all) => step > 0 && seat !== all[step - 1]).length;
