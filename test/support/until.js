export const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

/** Resolves with the first truthy value of `look`. */
export async function until(look, patience = 30_000) {
  for (const end = performance.now() + patience; performance.now() < end; await sleep(5)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Never came true: ${look}`);
}

/** The error that a promise fails with. */
export const failure = (promise) =>
  promise.then(
    () => Promise.reject(new Error('It did not fail')),
    (error) => error,
  );
