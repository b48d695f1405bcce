// A guest's roll at a table of two, while four altered watchers each send 300 messages a second to both. The
// host's processor is slowed down to a phone's.
import { LIMITS } from '../src/log/limits.ts';
import { tappable } from '../test/e2e/faults.js';
import { gather, play, playUntilRoll } from '../test/e2e/player.js';
import { nextMove } from './recovery.js';
import { atMost, repeat, spread, timed } from './report.js';
import { devtoolsOf, everywhere } from './stage.js';

const KINDS = ['nothing', 'calls for the whole log', 'new statuses', 'selections'];
const SLOWDOWN = 4;
const LIMIT = 3000;

/** Runs in a watcher's page, which from then on reads nothing, so that it leaves the cores to the players. */
function startFlood([kind, perSecond]) {
  const messages = {
    nothing: () => undefined,
    'calls for the whole log': () => ({ t: 'pull', probes: [] }),
    'new statuses': (promise) => ({
      ...{ t: 'status', term: 0, length: 0, head: 'A'.repeat(43) },
      ...{ promise, duty: 'none', misses: [] },
    }),
    selections: (step) => ({ t: 'gesture', step, marked: [] }),
  };
  const channels = (window.flooded = window.channels.filter(({ readyState }) => readyState === 'open'));
  for (const channel of channels)
    channel.addEventListener('message', (event) => event.stopImmediatePropagation(), true);
  const { send } = RTCDataChannel.prototype;
  RTCDataChannel.prototype.send = RTCDataChannel.prototype.close = RTCPeerConnection.prototype.close = () => {};
  let count = 0;
  setInterval(() => {
    for (let left = perSecond / 20; left > 0; left--) {
      const message = messages[kind](count++);
      for (const channel of channels)
        if (message && channel.readyState === 'open')
          send.call(channel, new TextEncoder().encode(JSON.stringify(message)));
    }
  }, 50);
}

const rolls = (stage, kind) =>
  stage.withPlayers(6, { init: [tappable()] }, async ([host, guest, ...watchers]) => {
    const players = [host, guest];
    await gather(players, stage.url, 'consulto');
    await host.the('start').click();
    await play(players, ([{ myTurn, offers }]) => myTurn && offers.length === 7);
    for (const watcher of watchers) {
      await watcher.page.goto(host.invite);
      await watcher.expectRole('following');
    }
    await host.page.waitForTimeout(8000);
    await (await devtoolsOf(host)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    await everywhere(watchers, startFlood, [kind, LIMITS.messagesPerSecond * 0.6]);
    const times = await repeat(5, async () => {
      await playUntilRoll(players, guest);
      await guest.page.waitForTimeout(1500);
      return timed(() => nextMove(guest, [host]));
    });
    const isHeard = () => window.flooded.every(({ readyState }) => readyState === 'open');
    if (!(await everywhere(watchers, isHeard)).every(Boolean))
      console.error(`A watcher that sent ${kind} was cut off.`);
    return times;
  });

export async function* flood(stage, only = '') {
  for (const kind of KINDS.filter((each) => each.includes(only))) {
    const times = await rolls(stage, kind);
    yield { what: `watchers send ${kind}`, ours: spread(times), ...atMost(Math.max(...times), LIMIT, 'ms') };
  }
}
