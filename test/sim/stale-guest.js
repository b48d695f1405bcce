import { Channel } from '../../src/net/channel.ts';

/** An altered host tells one guest nothing more, but that the log is as it was, and never hangs up on it. */
export function keepStale(cheater, stale, context) {
  const { term, length, head } = stale.view.state;
  const { key } = cheater.device;
  const status = { t: 'status', term, length, head, host: key, choice: key, promise: 0, duty: 'hosts' };
  const beat = () => (cheater.send({ ...status, misses: [] }, [stale]), cheater.after(1000, beat));
  cheater.outgoing.add((message, to) => to !== stale && message);
  const { close } = Channel.prototype;
  context.mock.method(Channel.prototype, 'close', function (why) {
    if (why || this.peer?.key !== stale.key) close.call(this, why);
  });
  beat();
}
