const SLICE = 12;
let sliceStart = 0;
let lastCall = 0;

/** Called often during long work, this hands the thread back every few milliseconds. */
export function breathe(): Promise<void> | undefined {
  const now = performance.now();
  if (now - lastCall > SLICE * 4) sliceStart = now;
  lastCall = now;
  if (now - sliceStart < SLICE) return undefined;
  // A message, unlike a timer, is not slowed down in a hidden tab.
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      sliceStart = lastCall = performance.now();
      resolve();
    };
    port2.postMessage(null);
  });
}
