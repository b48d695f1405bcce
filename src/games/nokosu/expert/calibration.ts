// The search picks the move whose guessed deals came out best, so its chances are too sure of themselves.

/** A share of the guessed deals, and how often such a bid was made in the first 50 deals of `bench/match.js`. */
const KNOTS = [
  [0, 0],
  [0.02, 0.05],
  [0.25, 0.245],
  [0.55, 0.465],
  [0.85, 0.69],
  [0.97, 0.88],
  [1, 1],
];

/** The chance to tell a player. */
export function calibrated(share: number): number {
  const next = KNOTS.findIndex(([raw]) => raw > share);
  if (next < 0) return 1;
  const [[from, low], [to, high]] = [KNOTS[next - 1], KNOTS[next]];
  return low + ((high - low) * (share - from)) / (to - from);
}
