// Fetching the latest release at once, for a page that has met a table of a later format.
const RELOADED = 'dicelink.reloaded';
const RETRY = 5 * 60_000;

const hasReloadedLately = (): boolean => Date.now() - Number(sessionStorage.getItem(RELOADED)) < RETRY;

/** Anyone with the invite can claim a later format, so this reloads only for a new worker, or else once in a while. */
export async function updateNow(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (!registration?.active) {
    if (hasReloadedLately()) return;
    sessionStorage.setItem(RELOADED, String(Date.now()));
    return location.reload();
  }
  await registration.update();
  const worker = registration.installing ?? registration.waiting;
  const proceed = (): void => {
    if (worker?.state === 'installed') worker.postMessage({ type: 'SKIP_WAITING' });
    if (worker?.state === 'activated') location.reload();
  };
  worker?.addEventListener('statechange', proceed);
  proceed();
}
