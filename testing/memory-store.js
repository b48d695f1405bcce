/** Storage that outlives a simulated reload, and nothing more. */
export function memoryStore() {
  const store = {
    notes: {},
    rows: [],
    claim: async () => ({ ...store.notes }),
    batches: async () => [...store.rows],
    async write({ notes, batch }) {
      Object.assign(store.notes, notes);
      if (!batch) return;
      while (store.rows.at(-1)?.from >= batch.from) store.rows.pop();
      store.rows.push(batch);
    },
  };
  return store;
}

export function linesOf({ rows }) {
  const lines = [];
  for (const batch of rows) lines.splice(batch.from, Infinity, ...batch.lines);
  return lines;
}
