// A card that was sent, and then kept out of the log.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Branch } from '../../src/log/branch.ts';
import { due } from '../../src/log/due.ts';
import { sealDigest, signRequest, voteDigest } from '../../src/log/entry.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { beginnerMove } from '../support/bot-player.js';
import { Cheater, Forgery } from '../../testing/cheater.ts';
import { SimTable } from './table.js';

/** Five devices, just after the draft's last pick. Three of them are played by hand from here on. */
async function beforeFirstLead(seed) {
  const table = new SimTable(seed, 5);
  const [first] = table.devices;
  await table.start('nokosu');
  await table.until(() => first.view.state.undo && first.view.state.play.matches('place'), 300_000);
  for (const device of table.devices) device.idle = true;
  await table.world.run(5000);
  const numbered = (number) => table.devices.find(({ view }) => view.me === number);
  const [picker, victim] = [first.view.state.undo.device, due(first.view.state).devices[0]].map(numbered);
  assert.ok(victim !== first && victim !== picker);
  const gang = [...new Set([first, picker, ...table.devices.filter((each) => each !== victim)])].slice(0, 3);
  const honest = table.devices.filter((each) => !gang.includes(each));
  for (const device of gang) new Cheater(table, device);
  const it = { table, gang, picker, victim, heard: [], log: await first.cheater.fork(), host: first };
  it.seal = it.log.oldSeal;
  for (const device of gang) {
    const { cheater } = device;
    cheater.outgoing.add((message) => message.t === 'hello' && message);
    cheater.incoming.add((message, from) => {
      const { log, seal } = it;
      if (from === victim && message.entry) it.heard.push(message.entry);
      if (message.t === 'pull' && honest.includes(from)) {
        const [at] = message.probes.find(([length, head]) => log.heads[length] === head);
        const entries = log.branch.lines.slice(at).map(({ entry }) => entry);
        if (entries.length) cheater.send({ t: 'page', from: at, base: log.heads[at], entries, seal }, [from]);
      }
      return ['hello', 'status'].includes(message.t) && message;
    });
    const beat = () => {
      const [{ term, length, head }, { key }] = [it.log.state, it.host];
      if (it.mute) return cheater.after(300, beat);
      const duty = device === it.host ? 'hosts' : 'follows';
      cheater.send(
        { t: 'status', term, length, head, host: key, choice: key, promise: term, duty, misses: [] },
        honest,
      );
      cheater.after(300, beat);
    };
    beat();
  }
  const settle = async () => {
    it.seal = await it.host.cheater.vault.sign(sealDigest(it.log.state));
    await table.until(() => honest.every(({ view }) => view.state.head === it.log.state.head), 20_000);
    await table.world.run(700);
  };
  it.put = async (entry) => (assert.ok(await it.log.push(entry, true), entry.type), settle());
  it.add = async (device, body) => {
    const { length: at, head } = it.log.state;
    await it.put(await signRequest(device.cheater.vault, { ...body, by: device.view.me, at }, head));
  };
  it.mark = () => ({ lines: [...it.log.branch.lines], seal: it.seal });
  /** The three elect one of their own at an earlier point. */
  it.goBack = async ({ lines, seal }, host) => {
    const branch = new Branch(table.tools);
    for (const line of lines) await branch.add(line.entry, line);
    const [log, term] = [new Forgery(host.cheater, branch, seal), it.log.state.term + 1];
    const vote = async ({ view, cheater }) => ({
      by: view.me,
      sig: await cheater.vault.sign(voteDigest(term, host.key, log.state)),
    });
    assert.ok(await log.elect({ term, votes: await Promise.all(gang.filter((each) => each !== host).map(vote)) }));
    Object.assign(it, { log, host });
    await settle();
  };
  it.catch = async (type) => {
    await table.until(() => it.heard.some((entry) => entry.type === type), 6000);
    return it.heard.find((entry) => entry.type === type);
  };
  it.lead = async () => {
    let lead;
    while ((lead = await beginnerMove(victim.view, table.random)).move.position === undefined);
    victim.session.ask(lead);
    return it.catch('move');
  };
  it.judge = async (card) => {
    await table.world.run(5000);
    const { state, me, own, hands } = victim.view;
    assert.ok(state.redoer !== undefined, 'the pick is taken back');
    assert.deepEqual(table.errors, []);
    const { level } = fairnessOf(state, me, own);
    const isPlayed = Object.values(state.deck.shown).includes(hands[card.seat][card.move.position]);
    assert.ok(card.proof);
    assert.ok(
      isPlayed || level !== 'fair',
      'Promise 2: three of five know a card that is still in the hand, and the badge says fair',
    );
  };
  return it;
}

for (const seed of [3, 5]) {
  test(`a kept grant that takes a pick back once the lead is seen is marked, seed ${seed}`, async () => {
    const it = await beforeFirstLead(seed);
    const unasked = it.mark();
    await it.add(it.picker, { type: 'undo' });
    const [grant, asked] = [await it.catch('grant'), it.mark()];
    await it.goBack(unasked, it.gang[1]);
    const card = await it.lead();
    await it.goBack(asked, it.gang[2]);
    await it.put(grant);
    await it.judge(card);
  });
}

for (const [seed, slow] of [
  [3, 'sign'],
  [5, 'store'],
])
  test(`a card does not leave once the log has moved on, seed ${seed}, waiting for: ${slow}`, async () => {
    const it = await beforeFirstLead(seed);
    const { table, victim, gang } = it;
    const unasked = it.mark();
    await it.add(it.picker, { type: 'undo' });
    const [grant, asked] = [await it.catch('grant'), it.mark()];
    await it.goBack(unasked, gang[1]);

    // The next history is made ready: a new term, with the kept grant in it.
    const branch = new Branch(table.tools);
    for (const line of asked.lines) await branch.add(line.entry, line);
    const [log, term] = [new Forgery(gang[2].cheater, branch, asked.seal), it.log.state.term + 1];
    const vote = async ({ view, cheater }) => ({
      by: view.me,
      sig: await cheater.vault.sign(voteDigest(term, gang[2].key, log.state)),
    });
    assert.ok(await log.elect({ term, votes: await Promise.all(gang.slice(0, 2).map(vote)) }));
    assert.ok(await log.push(grant, true));
    const { seal } = await log.sealed();
    const from = unasked.lines.length;
    const entries = branch.lines.slice(from).map(({ entry }) => entry);

    // The old host gets the victim to ask for a page, and keeps the answer ready.
    const { cheater } = gang[1];
    let pulled;
    const filters = [...cheater.incoming];
    cheater.incoming.clear();
    cheater.incoming.add((message, other) =>
      message.t === 'pull' && other === victim ? void (pulled = true) : message,
    );
    for (const filter of filters) cheater.incoming.add(filter);
    it.mute = true;
    const old = it.log.state;
    const status = {
      t: 'status',
      term: old.term,
      head: old.head,
      host: gang[1].key,
      choice: gang[1].key,
      promise: old.term,
    };
    cheater.send({ ...status, length: old.length + 1, duty: 'hosts', misses: [] }, [victim]);
    await table.until(() => pulled, 2000);

    // One signature, or one write, takes 40 ms. The page comes 20 ms after the tap.
    const pause = () => new Promise((go) => table.world.at(table.world.now + 40, go));
    const { vault, store } = victim.services;
    const [{ sign }, { write }] = [vault, store];
    if (slow === 'sign') vault.sign = (text) => ((vault.sign = sign), pause().then(() => sign(text)));
    if (slow === 'store') store.write = (change) => pause().then(() => write(change));
    let lead;
    while ((lead = await beginnerMove(victim.view, table.random)).move.position === undefined);
    const { delay } = table.world;
    await table.world.run(delay * 2);
    table.world.delay = 0;
    table.world.at(table.world.now + 20, () =>
      cheater.send({ t: 'page', from, base: log.heads[from], entries, seal }, [victim]),
    );
    if (slow === 'store') victim.session.select([lead.move.position]);
    victim.session.ask(lead);
    await table.world.run(100);
    table.world.delay = delay;
    Object.assign(it, { log, host: gang[2], seal, mute: false });
    await table.world.run(3000);
    assert.equal(victim.view.state.term, term, 'set-up');
    assert.ok(it.heard.every(({ type }) => type !== 'move'));
  });
