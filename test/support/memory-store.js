/** Storage that outlives a simulated reload, and nothing more. */
export function memoryShelf() {
  const shelf = {
    notes: {},
    rows: [],
    claim: async () => ({ ...shelf.notes }),
    batches: async () => [...shelf.rows],
    async write({ notes, batch }) {
      Object.assign(shelf.notes, notes);
      if (!batch) return;
      while (shelf.rows.at(-1)?.from >= batch.from) shelf.rows.pop();
      shelf.rows.push(batch);
    },
  };
  return shelf;
}
