import { expect } from 'chai';
import { Inbox } from '../../src/net/inbox.ts';
import { range } from '../../src/util/lists.ts';
import { sleep } from '../support/until.js';

describe('the inbox', () => {
  function listening(breathe) {
    const [inbox, heard] = [new Inbox(expect.fail, breathe), []];
    inbox.on('chat', (sender, { text }) => heard.push(sender + text));
    const say = (sender, count) => range(count).forEach((text) => inbox.take(sender, { t: 'chat', text }));
    return { heard, say };
  }

  it("lets senders take turns, and keeps each one's order", async () => {
    const { heard, say } = listening();
    say('a', 4);
    say('b', 2);
    await sleep(0);
    expect(heard).to.eql(['a0', 'b0', 'a1', 'b1', 'a2', 'a3']);
  });

  it("sheds a flood while it waits for the thread, and none of another sender's messages", async () => {
    let resume;
    const pause = new Promise((resolve) => (resume = resolve));
    const { heard, say } = listening(() => pause);
    say('a', 500);
    await sleep(0);
    say('a', 500);
    say('b', 1);
    resume();
    await sleep(0);
    expect(heard).to.have.length(34);
    expect(heard[1]).to.equal('b0');
  });
});
