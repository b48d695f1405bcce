// Tells a session when its page is about to be suspended or closed, and when it is back.
interface Sleeper {
  rest(resting: boolean): void;
  leave(): void;
}

export function followPageLife(session: Sleeper, signal: AbortSignal): void {
  const back = (): void => session.rest(false);
  // A phone suspends a hidden page within moments, and iOS gives no other warning. A desktop keeps it running.
  const isPhone = matchMedia('(pointer: coarse)').matches;
  document.addEventListener('visibilitychange', () => (!document.hidden ? back() : isPhone && session.leave()), {
    signal,
  });
  document.addEventListener('freeze', () => session.leave(), { signal });
  document.addEventListener('resume', back, { signal });
  addEventListener('pagehide', () => session.leave(), { signal });
  addEventListener('pageshow', back, { signal });
}
