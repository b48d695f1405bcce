// Figures, and the one table that they end up in.

export const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

export const median = (values) => quantile(values, 0.5);

export const number = (value) =>
  value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : value < 200 ? 1 : 0 });

/** The median, and in brackets the 95th percentile. */
export const spread = (values) => `${number(median(values))} (${number(quantile(values, 0.95))}) ms`;

export async function repeat(times, measure) {
  const results = [];
  while (results.length < times) results.push(await measure(results.length));
  return results;
}

/** Milliseconds that a task takes. */
export async function timed(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

export const atMost = (value, limit, unit) => ({ target: `≤ ${number(limit)} ${unit}`, holds: value <= limit });

export const HEADER = '| what | Dicelink | boardgame.io | bare PeerJS | target | holds |\n|---|---|---|---|---|---|';

export const line = ({ what, ours, rival = '', bare = '', target = '', holds }) =>
  `| ${what} | ${ours} | ${rival} | ${bare} | ${target} | ${holds === undefined ? '' : holds ? 'yes' : '**no**'} |`;
