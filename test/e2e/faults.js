// What goes wrong with phones and networks, done to a real page.

/** Stops a page's scripts as a locked phone does. Its sockets and channels stay open. Returns the way to wake it. */
export async function freeze({ page }) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Debugger.enable');
  const paused = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
  await devtools.send('Debugger.pause');
  await paused;
  return () => devtools.detach();
}

/**
 * An init script. While `window.split` is set, channels between two sides carry nothing. While `window.mute` is a
 * pattern, messages that match it are not sent. `window.channels` lists the channels.
 */
export const tappable = (side = '') => ({
  content: `(${(own) => {
    const { createDataChannel } = RTCPeerConnection.prototype;
    const { send } = RTCDataChannel.prototype;
    const channels = (window.channels = []);
    const isCut = ({ label }) => window.split && label !== own;
    RTCPeerConnection.prototype.createDataChannel = function (_label, options) {
      return channels[channels.push(createDataChannel.call(this, own, options)) - 1];
    };
    window.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(options) {
        super(options);
        this.addEventListener('datachannel', ({ channel }) => {
          channels.push(channel);
          channel.addEventListener('message', (event) => isCut(channel) && event.stopImmediatePropagation());
        });
      }
    };
    RTCDataChannel.prototype.send = function (data) {
      const isMuted = window.mute && new RegExp(window.mute).test(new TextDecoder('latin1').decode(data));
      if (!isCut(this) && !isMuted) send.call(this, data);
    };
  }})(${JSON.stringify(side)})`,
});

/** Patterns for `mute`, as src/net/wire.ts writes them. */
export const MESSAGES = { link: '^{"t":"link"', shuffle: '"shuffle"', share: '"share"' };

export const mute = ({ page }, pattern) => page.evaluate((value) => (window.mute = value), pattern);

export const split = (players, on) =>
  Promise.all(players.map(({ page }) => page.evaluate((value) => (window.split = value), on)));

/** Bytes of script heap in use after a collection. */
export async function heapOf({ page }) {
  const devtools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 2; pass++) await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await devtools.send('Runtime.getHeapUsage');
  await devtools.detach();
  return usedSize + backingStorageSize;
}

/** An init script: this browser can reach nobody directly. */
export const relayOnly = () => {
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(options) {
      super({ ...options, iceTransportPolicy: 'relay' });
    }
  };
};
