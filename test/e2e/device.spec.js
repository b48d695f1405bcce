import { expect, test } from './fixtures.js';
import { finish, playOn, playUntilRoll } from './player.js';

/** Runs in the page: counts what is asked of the device, and passes it on. */
function watchDevice() {
  const device = (window.device = { tones: 0, buzzes: 0, locks: [] });
  const watch = (owner, name, count) => {
    const real = owner[name];
    owner[name] = function (...values) {
      const result = real.apply(this, values);
      count(result, this);
      return result;
    };
  };
  // Only the chime has this note.
  watch(AudioScheduledSourceNode.prototype, 'start', (_, { frequency }) => (device.tones += frequency?.value === 660));
  watch(Navigator.prototype, 'vibrate', () => device.buzzes++);
  watch(WakeLock.prototype, 'request', (lock) =>
    lock.then(
      (sentinel) => device.locks.push(sentinel),
      () => {},
    ),
  );
}

const signals = ({ page }) => page.evaluate(() => [window.device.tones, window.device.buzzes]);
const locksHeld = ({ page }) => page.evaluate(() => window.device.locks.filter(({ released }) => !released).length);

test('each turn sounds and vibrates once for who chose that, and only a game keeps the screen on', async ({
  lobby,
}) => {
  const players = await lobby('consulto', 2, { init: watchDevice, permissions: ['screen-wake-lock'], preferences: {} });
  const [host, guest] = players;
  const settings = await guest.openPanel('settings');
  for (const name of ['Sound on my turn', 'Vibrate on my turn']) await settings.getByLabel(name).check();
  await guest.closePanel();
  expect(await locksHeld(guest)).toBe(0);

  await host.start();
  await expect.poll(() => locksHeld(guest)).toBe(1);
  // As the browser does when a phone is locked and unlocked.
  await guest.page.evaluate(async () => {
    await window.device.locks[0].release();
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await expect.poll(() => locksHeld(guest)).toBe(1);

  guest.rerolls = true;
  await finish(players);
  expect(await signals(guest)).toEqual([13, 13]);
  expect(await signals(host)).toEqual([0, 0]);
  await expect.poll(() => locksHeld(guest)).toBe(0);
});

test('rolling dice are animated off the main thread', async ({ browser, lobby }) => {
  const players = await lobby('consulto', 2, { reducedMotion: 'no-preference' });
  const [host, guest] = players;
  await host.start();
  await playUntilRoll(players, guest);
  await browser.startTracing(undefined, { categories: ['blink.animations'] });
  await guest.the('roll').click();
  for (const { page } of players) {
    const die = page.locator('.die.landing').first();
    await die.evaluate((element) => Promise.all(element.getAnimations().map(({ finished }) => finished)));
  }
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const reports = traceEvents.filter(({ name }) => name === 'Animation').map(({ args }) => args.data ?? {});
  expect(reports.map(({ displayName }) => displayName)).toContain('land');
  // Chromium gives its reasons as a bit mask.
  expect(reports.filter(({ compositeFailed }) => compositeFailed)).toEqual([]);
});

/** An init script: as in Safari, a wake lock needs a tap. Requests for lasting storage are counted. */
function likeSafari() {
  const { request } = WakeLock.prototype;
  WakeLock.prototype.request = function () {
    return window.event?.type === 'click'
      ? request.call(this)
      : Promise.reject(new DOMException('', 'NotAllowedError'));
  };
  StorageManager.prototype.persist = async () => (window.persists = (window.persists ?? 0) + 1);
}

test('a wake lock that needs a tap gets one, storage is asked to last, and a game is kept without a download', async ({
  lobby,
}) => {
  const permissions = ['screen-wake-lock', 'clipboard-read', 'clipboard-write'];
  const players = await lobby('consulto', 2, { init: [likeSafari, watchDevice], permissions });
  const [host, guest] = players;
  await host.start();
  await guest.expectPhase('roll');
  expect(await locksHeld(guest)).toBe(0);
  await playOn(players);
  expect([await locksHeld(guest), await guest.page.evaluate(() => window.persists)]).toEqual([1, 1]);

  const record = await guest.save();
  await guest.the('copy-record').click();
  await expect(guest.the('copy-record')).toHaveText('Copied');
  expect(await guest.page.evaluate(() => navigator.clipboard.readText())).toBe(record);
});

test('a browser without WebRTC is told so, at a table and by the test', async ({ lobby, person }) => {
  const [{ invite }] = await lobby('consulto', 1);
  const guest = await person({ init: () => delete window.RTCPeerConnection });
  await guest.page.goto(invite);
  await expect(guest.the('error')).toContainText('has no WebRTC');
  await guest.the('to-settings').click();
  await guest.the('test-connection').click();
  await expect(guest.the('probe-webrtc')).toContainText('has no WebRTC');
});
