// What an invite costs to open.
import { measureBundles } from '../scripts/sizes.js';
import { rival } from './contenders.js';
import { atMost, median, number, repeat, spread } from './report.js';
import { devtoolsOf } from './stage.js';

const BYTES_PER_SECOND = 10_000_000 / 8;
const VISITS = 15;

/** Notes when the guest can type a name and join. */
function watchLobby() {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    new MutationObserver(
      () => root.querySelector('[data-testid="join"]') && (window.readyAt ??= performance.now()),
    ).observe(root, { childList: true });
    return root;
  };
}

const visit = (stage, url) =>
  stage.withPlayers(1, { init: [watchLobby] }, async ([guest]) => {
    const devtools = await devtoolsOf(guest);
    await devtools.send('Network.enable');
    await devtools.send('Network.emulateNetworkConditions', {
      offline: false,
      latency: 0,
      downloadThroughput: BYTES_PER_SECOND,
      uploadThroughput: BYTES_PER_SECOND,
    });
    await guest.page.waitForTimeout(500);
    await guest.page.goto(url, { waitUntil: 'commit' });
    await guest.page.waitForTimeout(1200);
    return (await guest.page.waitForFunction(() => window.readyAt)).jsonValue();
  });

export async function* loading(stage) {
  const ours = await stage.withPlayers(1, {}, async ([host]) => {
    const invite = await host.host(stage.url, 'consulto');
    return repeat(VISITS, () => visit(stage, invite));
  });
  const theirs = await repeat(VISITS, () =>
    stage.withPlayers(1, {}, async ([host]) =>
      visit(stage, stage.otherUrl('index', { match: await rival.seat(stage, [host], 2), seat: 1, players: 2 })),
    ),
  );
  yield {
    what: 'invite to lobby, cold cache, 10 Mbit/s',
    ours: spread(ours),
    rival: spread(theirs),
    ...atMost(median(ours), 1.15 * median(theirs), 'ms'),
  };
  for (const { name, bytes, budget } of measureBundles()) {
    yield {
      what: `gzipped script: ${name.replace(/<.*>/, '`$&`')}`,
      ours: `${number(bytes / 1000)} kB`,
      ...atMost(bytes / 1000, budget / 1000, 'kB'),
    };
  }
}
