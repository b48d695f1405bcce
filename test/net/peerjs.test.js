import { expect } from 'chai';
import { network } from '../support/live-table.js';
import { until } from '../support/until.js';

describe('a call', () => {
  it('that opens before the browser shows its answer is kept, with what was sent meanwhile', async () => {
    const Real = RTCPeerConnection;
    // The caller shows the answer only after the first message, as a busy Chromium sometimes does.
    window.RTCPeerConnection = class extends Real {
      #isBehind = false;
      get remoteDescription() {
        return this.#isBehind ? null : super.remoteDescription;
      }
      createDataChannel(...options) {
        const channel = super.createDataChannel(...options);
        this.#isBehind = true;
        channel.addEventListener('message', () =>
          setTimeout(() => {
            this.#isBehind = false;
            this.dispatchEvent(new Event('signalingstatechange'));
          }),
        );
        return channel;
      }
    };
    const id = `called${Date.now()}`;
    const [ends, heard] = [[], []];
    let caller;
    const called = network([id], {
      broker() {
        caller ??= network([`caller${Date.now()}`], {
          broker: () => caller.dial(id),
          unreachable() {},
          connection(connection) {
            ends.push(connection);
            connection.onMessage = (bytes) => heard.push(...new Uint8Array(bytes));
          },
        });
      },
      unreachable() {},
      connection(connection) {
        ends.push(connection);
        connection.send(Uint8Array.of(7));
      },
    });
    try {
      await until(() => heard.length, 10_000);
      expect(heard).to.eql([7]);
      expect(ends.map(({ pair }) => pair)).to.eql([ends[0].pair, ends[0].pair]);
    } finally {
      window.RTCPeerConnection = Real;
      for (const station of [caller, called]) station?.close();
    }
  });
});
