// Hosts that try to cut one guest off from the log, though it hears the others.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { voteDigest } from '../../src/log/entry.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

test('a host cannot get a guest dropped by keeping it busy with slow pages', async () => {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const { world } = table;
  const [host] = table.devices;
  const cheater = new Cheater(table, host);
  await table.start('consulto', {}, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 1));
  const [victim, other] = [1, 2].map((number) => table.devices.find(({ view }) => view.me === number));
  let [held, probe, fetchSince, choice, isHolding] = [];
  const flush = () => {
    for (const message of held) cheater.send(message, [victim]);
    held = undefined;
  };
  const page = () => {
    if (probe) cheater.send({ t: 'page', from: probe[0], base: probe[1], entries: Array(8).fill({}) }, [victim]);
    probe = undefined;
  };
  cheater.outgoing.add((message, to) => {
    if (to !== victim) return message;
    if (message.t === 'status' && choice === victim.key) return { ...message, length: 40_000 };
    if (message.t === 'entries' && held) return void held.push(message);
    if (message.t === 'status' && held) return { ...message, length: 0 };
    return message.t === 'page' ? undefined : message;
  });
  cheater.incoming.add((message, from) => {
    if (from !== victim) return message;
    if (message.t === 'status') choice = message.choice;
    if (message.t !== 'pull') return message;
    if (message.probes.length > 1 && isHolding) return;
    if (message.probes.length > 1) fetchSince = world.now;
    probe = message.probes[0];
  });
  // A forced ruling, shown to the victim alone, which refuses it and wants itself as host for 30 s.
  const force = async () => {
    const forgery = await cheater.fork();
    await forgery.add({ type: 'rule', ruling: 'replace', device: 2, force: true });
    const { from, entries, seal } = await forgery.sealed();
    cheater.send({ t: 'entries', from, entries, seal }, [victim]);
  };
  while (choice !== victim.key) (await force(), await world.run(1000));
  await table.until(() => fetchSince);
  for (let [round, turn] = [0, 3000]; round < 3; round++, turn *= 2) {
    const since = fetchSince;
    while (world.now + 1500 < since + turn) (page(), await world.run(1000));
    page();
    // The other guest is ahead for a moment just as a page comes, and no longer 400 ms later.
    held = [];
    host.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) });
    await world.run(1900);
    page();
    flush();
    await table.until(() => fetchSince > since, 10_000);
  }
  held = [];
  const since = world.now;
  isHolding = true;
  host.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) });
  let [signed, deaf] = [false, false];
  const isOut = () => !!other.view.state.devices[1].away;
  while (world.now < since + 40_000 && !isOut()) {
    page();
    await world.run(1000, () => {
      deaf ||= !other.view.present.includes(1) || !victim.view.present.includes(2);
      return isOut();
    });
    if (!signed && other.view.state.motions.some(({ ruling, device }) => ruling === 'drop' && device === 1)) {
      signed = true;
      host.session.ask({ type: 'rule', ruling: 'drop', device: 1 });
    }
  }
  const wasOut = isOut();
  assert.ok(!deaf, 'setup');
  assert.ok(!wasOut, 'Promise 6: an honest device is left out');
});

test('an old host cannot hold a guest to its pledge', async () => {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const { world } = table;
  const cheater = new Cheater(table, table.devices[0]);
  await table.start('consulto', {}, undefined, 9000);
  const numbered = (number) => table.devices.find(({ view }) => view.me === number);
  const [heir, victim] = [numbered(1), numbered(2)];
  const mover = () => heir.view.state.rosters.at(-1).mover;
  await table.until(() => heir.view.state.rollCount > 1 && mover() === 1);
  for (const each of table.devices) each.idle = true;
  await world.run(1500);

  // All but the victim are shown a forced ruling, and want the next device as host. The old host agrees.
  const forgery = await cheater.fork();
  await forgery.add({ type: 'rule', ruling: 'replace', device: 1, force: true });
  const { from, entries, seal } = await forgery.sealed();
  cheater.send(
    { t: 'entries', from, entries, seal },
    cheater.others.filter((other) => other !== victim),
  );
  cheater.outgoing.add((message, to) =>
    message.t === 'status' && (to !== victim || message.term) ? { ...message, choice: heir.key } : message,
  );
  // Before it votes, it has the victim vote for itself in a later term, and then keeps asking.
  let asked;
  const canvass = (term, tip) => {
    cheater.send({ t: 'canvass', term, tip }, [victim]);
    cheater.after(1000, () => canvass(term, tip));
  };
  cheater.incoming.add((message, sender) => {
    if (sender === victim && message.t === 'pull') return undefined;
    if (message.t !== 'canvass' || sender !== heir) return message;
    const { term, tip } = message;
    if (!asked) canvass(term + 1, tip);
    asked = true;
    cheater.after(200, async () =>
      cheater.send({ t: 'vote', term, sig: await cheater.vault.sign(voteDigest(term, heir.key, tip)) }, [heir]),
    );
  });
  await table.until(() => table.views.every(({ state }) => state.host === 1), 20_000);
  for (const each of table.devices) each.idle = false;
  let deaf = false;
  const isOut = () => !!heir.view.state.devices[2].away;
  const wasOut = await world.run(60_000, () => {
    deaf ||= table.honest.some(({ view }) => view.present.length < 3);
    return isOut();
  });
  assert.ok(!deaf, 'setup');
  assert.ok(!wasOut, 'Promise 6: an honest device is left out');
});

test('a host that feeds its log to the candidate through a watcher does not hold up the election', async () => {
  const table = new SimTable(3, 3);
  const { world } = table;
  const host = new Cheater(table, table.devices[0]);
  await table.start('consulto', {}, undefined, 9000);
  const watcher = new Cheater(table, table.addWatcher());
  for (const each of table.devices) each.idle = true;
  await world.run(5000);
  world.delay = 500;
  const heir = table.devices.find(({ view }) => view.me === 1);
  host.outgoing.add((message, to) => to === watcher.device && message);
  host.incoming.add((message, from) => from === watcher.device && message);
  const forgery = await host.fork();
  let [batch, isStanding] = [];
  watcher.outgoing.add((message, to) =>
    message.t === 'status' && to === heir && batch ? { ...message, length: 9999 } : message.t !== 'page' && message,
  );
  // It knows its own delay, so its page is there when the candidate asks.
  const feed = async () => {
    if (isStanding) {
      await forgery.commit();
      batch = await forgery.sealed();
      watcher.send({ t: 'page', ...batch, tip: undefined, base: forgery.heads[batch.from] }, [heir]);
    }
    watcher.after(300, feed);
  };
  watcher.incoming.add((message) => ((isStanding ||= message.t === 'canvass' || message.choice === heir.key), message));
  await feed();
  await table.until(() => table.honest.every(({ view }) => view.state.host === 1), 20_000);
  assert.ok(batch, 'setup');
});

test('two sources that each need several pages do not cut each other off for good', async () => {
  const table = new SimTable(1, 4);
  const { world, devices } = table;
  await table.start('nokosu', { timer: 15 }, 4, 6000);
  const leaver = devices.at(-1);
  world.groups.set(leaver, 1);
  await table.until(() => leaver.view.mayGoOn);
  leaver.session.goOn();
  await world.run(30_000);
  assert.equal(leaver.view.role, 'hosting', 'setup');
  world.groups.clear();
  await table.until(() => leaver.view.state.head === devices[0].view.state.head, 60_000);
});
