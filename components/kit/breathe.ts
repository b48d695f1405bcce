const SLICE = 12;
const waiting: (() => void)[] = [];
let channel: MessageChannel | undefined;
let sliceStart = 0;
let lastCall = 0;

/** Resolves in a later task. A message, unlike a timer, is not slowed down in a hidden tab. */
export function yieldTask(): Promise<void> {
  channel ??= new MessageChannel();
  channel.port1.onmessage ??= () => waiting.shift()!();
  channel.port2.postMessage(null);
  return new Promise((resolve) => waiting.push(resolve));
}

/** Called often during long work, this hands the thread back every few milliseconds. */
export function breathe(): Promise<void> | undefined {
  const now = performance.now();
  if (now - lastCall > SLICE * 4) sliceStart = now;
  lastCall = now;
  if (now - sliceStart < SLICE) return undefined;
  return yieldTask().then(() => void (sliceStart = lastCall = performance.now()));
}
