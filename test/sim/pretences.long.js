// Cheats that play on what devices say of themselves, and on what they forget.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { Branch } from '../../src/log/branch.ts';
import { nextHead, sealDigest, signRequest, voteDigest } from '../../src/log/entry.ts';
import { due } from '../../src/log/due.ts';
import { fairnessOf } from '../../src/log/fairness.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { linesOf } from '../../testing/memory-store.ts';
import { Cheater } from '../../testing/cheater.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const isTurnOf = ({ view: { state, me } }) => due(state)?.kind === 'move' && due(state).devices[0] === me;
const agree = (table) => new Set(table.views.map(({ state }) => state.head)).size === 1;
const marks = ({ view: { state, me, own } }) =>
  fairnessOf(state, me, own).marks.map(({ kind, device, against }) => ({ kind, device, against }));
const SCORE = { type: 'SCORE', box: 'chance' };
const mayScore = ({ view: { state } }) => state.play.can({ ...SCORE, seat: due(state).seat });
const score = ({ session, view }) => session.ask({ type: 'move', seat: due(view.state).seat, move: SCORE });

/** All stand still, with device `mover` about to score. */
async function poised({ seed = 3, count = 3, altered = 0, mover = 2, settings = {}, reroll } = {}) {
  const table = Object.assign(new SimTable(seed, count), { thinking: 600 });
  const cheater = new Cheater(table, table.devices[altered]);
  await table.start('consulto', settings, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 3));
  const device = table.devices[mover];
  const mayRoll = ({ view: { state } }) => state.play.can({ type: 'ROLL', keep: [], seat: due(state).seat });
  await table.until(() => isTurnOf(device) && mayScore(device) && (!reroll || mayRoll(device)));
  for (const each of table.devices) each.idle = true;
  await table.world.run(1200);
  assert.ok(agree(table) && isTurnOf(device) && mayScore(device), 'setup');
  return { table, cheater, device, host: table.devices[0] };
}

/** Runs until the game moves; notes when each honest screen first names device 0, and first offers a way. */
async function watch(table, limit, done) {
  const [since, { step }] = [table.world.now, table.honest[0].view.state];
  const [named, way] = [{}, {}];
  const moved = await table.world.run(limit, () => {
    for (const { index, view } of table.honest) {
      const h = holdupOf(view, true);
      if (h?.devices.includes(0)) named[index] ??= Math.round(table.world.now - since);
      if (h?.ways.some(({ device }) => !device)) way[index] ??= Math.round(table.world.now - since);
    }
    return done ? done() : table.honest.some(({ view }) => view.state.step > step);
  });
  return { moved, waited: Math.round(table.world.now - since), named, way };
}

const mute = (cheater, victim, duty) =>
  cheater.outgoing.add(
    (message, to) => to !== victim && (message.t === 'status' && duty ? { ...message, duty } : message),
  );

for (const count of [3, 4])
  test(`a host of ${count} that is silent to a guest, and tells the rest that it does not host, cannot get it replaced`, async () => {
    const { table, cheater, device: victim, host } = await poised({ count, settings: { timer: 30 } });
    const other = table.devices[1];
    const me = victim.view.me;
    mute(cheater, victim, 'none');
    await table.world.run(6000);
    score(victim);
    const { step } = other.view.state;
    let signed;
    await watch(table, 90_000, () => {
      const { state } = other.view;
      if (!signed && state.motions.some((m) => m.ruling === 'replace' && m.device === me))
        signed = (host.session.ask({ type: 'rule', ruling: 'replace', device: me }), true);
      return state.devices[me].replaced || state.step > step;
    });
    await table.world.run(3000);
    const { state } = other.view;
    assert.ok(!state.devices[me].replaced, 'Promise 6: an honest device is replaced');
  });

test('nor can it keep that guest from moving', async () => {
  const { table, cheater, device: victim } = await poised();
  const other = table.devices[1];
  mute(cheater, victim, 'none');
  await table.world.run(6000);
  score(victim);
  const result = await watch(table, 120_000);
  assert.ok(result.moved || result.named[other.index] < 30_000, 'Promise 7');
});

test('a host that says that it hosts only for moments cannot hold a move for 30 s unnamed', async () => {
  const { table, cheater, device: victim, host } = await poised();
  const log = await cheater.fork();
  const { term } = log.state;
  const asked = [];
  cheater.outgoing.add((message) => message.t === 'hello' && message);
  cheater.incoming.add((message, from) => {
    if (
      from === victim &&
      ['request', 'plea'].includes(message.t) &&
      !asked.some(({ sig }) => sig === message.entry.sig)
    )
      asked.push(message.entry);
    if (message.t === 'pull')
      log
        .sealed()
        .then(({ from: at, entries, seal }) =>
          cheater.send({ t: 'page', from: at, base: log.heads[at], entries, seal }, [from]),
        );
    return message.t === 'hello' && message;
  });
  let lit = true;
  const status = () =>
    cheater.send({
      t: 'status',
      term,
      length: log.state.length,
      head: log.state.head,
      host: lit ? host.key : undefined,
      choice: host.key,
      promise: 0,
      duty: lit ? 'hosts' : 'none',
      misses: [],
    });
  const light = (on) => ((lit = on), status());
  const beat = () => (status(), cheater.after(500, beat));
  beat();
  assert.ok(await log.add({ type: 'rule', ruling: 'away', device: victim.view.me }));
  status();
  await table.until(() => asked.length);
  light(false);
  score(victim);
  for (const at of [7000, 13_000, 20_000, 27_000, 33_000])
    cheater.after(at, () => (light(true), cheater.after(150, () => light(false))));
  cheater.after(13_400, async () => (await log.push(asked[0]), status()));
  cheater.after(33_400, async () => (await log.push(asked.at(-1)), status()));
  const result = await watch(table, 90_000);
  assert.ok(
    result.waited < 30_000 || Object.values(result.named).some((at) => at < 30_000),
    'Promise 7: nobody is named',
  );
});

test('a link that a guest has drawn out is marked against that guest, also in the next roll', async () => {
  const { table, cheater, device, host } = await poised({ altered: 1, mover: 1, reroll: true });
  const { state, me } = device.view;
  const next = table.devices.find(({ view }) => view.me === state.seats[(due(state).seat + 1) % 3].device);
  const victim = table.devices.find((each) => each !== device && each !== host);
  const log = await cheater.fork();
  const call = await log.sign(await log.move(() => ({ type: 'ROLL', keep: [] })));
  cheater.incoming.add((message) => !['roll', 'link'].includes(message.t) && message);
  cheater.send({ t: 'roll', entry: call }, [victim]);
  await table.world.run(300);
  score(device);
  await table.until(() => isTurnOf(next));
  cheater.relent();
  await table.world.run(table.world.delay);
  next.session.ask({ type: 'move', seat: due(next.view.state).seat, move: { type: 'ROLL', keep: [] } });
  await table.world.run(6000);
  const all = marks(host);
  assert.ok(
    all.length && all.every(({ device, against }) => [device, ...against].includes(me)),
    'Promise 6: a mark does not name the cheater',
  );
});

test('an honest host seals no two histories, after however many elections', async () => {
  const table = Object.assign(new SimTable(3, 3), { thinking: 600 });
  const [victim, ...gang] = table.devices;
  for (const device of gang) new Cheater(table, device);
  await table.start('consulto', {}, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 3));
  for (const device of table.devices) device.idle = true;
  await table.world.run(3000);
  const number = new Map(table.devices.map((device) => [device, device.view.me]));
  gang.sort((a, b) => number.get(a) - number.get(b));
  const [g1, g2] = gang;
  const fresh = async (device) => ({ type: 'commit', ...(await device.cheater.vault.commitChain()) });
  // Three sealed tips of the victim's term 0.
  const tips = [];
  for (let left = 3; left--;) {
    // Twice, since a voter counts for an old branch only once it has signed on top of it.
    for (const _ of [1, 2]) (g1.session.ask(await fresh(g1)), await table.world.run(1000));
    tips.push(await g2.cheater.fork());
  }
  const [early, middle, last] = tips;
  let [log, seal, host] = [last, last.oldSeal, victim];
  let back = false;
  const entries = (of = log) => of.branch.lines.map(({ entry }) => entry);
  const status = () => {
    const { term, length, head } = log.state;
    for (const device of gang)
      device.cheater.send(
        {
          t: 'status',
          term,
          length,
          head,
          host: host.key,
          choice: victim.key,
          promise: 0,
          duty: back ? 'follows' : 'none',
          misses: [],
        },
        [victim],
      );
  };
  for (const device of gang) {
    device.cheater.outgoing.add((message) => message.t === 'hello' && message);
    device.cheater.incoming.add((message, from) => {
      if (from === victim && message.t === 'pull') {
        const [at] = message.probes.find(([length, head]) => log.branch.headAt(length) === head);
        const part = entries().slice(at, at + 100);
        device.cheater.send(
          {
            t: 'page',
            from: at,
            base: log.branch.headAt(at),
            entries: part,
            seal: at + part.length === log.state.length ? seal : undefined,
          },
          [victim],
        );
      }
      if (from === victim && message.t === 'canvass' && device === g1)
        device.cheater.vault
          .sign(voteDigest(message.term, victim.key, message.tip))
          .then((sig) => device.cheater.send({ t: 'vote', term: message.term, sig }, [victim]));
      return message.t === 'hello' && message;
    });
  }
  const beat = () => (status(), g1.cheater.after(500, beat));
  beat();
  const copy = async (lines) => {
    const branch = new Branch(table.tools);
    for (const line of lines) await branch.add(line.entry, line);
    return {
      branch,
      get state() {
        return branch.state;
      },
    };
  };
  /** g2, who sits just before the victim, takes office on `on` with g1's vote. */
  const seize = async (on, oldSeal, term) => {
    const votes = [{ by: number.get(g1), sig: await g1.cheater.vault.sign(voteDigest(term, g2.key, on.state)) }];
    const body = {
      type: 'host',
      version: 2,
      term,
      votes,
      without: [],
      seal: oldSeal,
      by: number.get(g2),
      at: on.state.length,
    };
    await on.branch.add(await signRequest(g2.cheater.vault, body, on.state.head));
    seal = await g2.cheater.vault.sign(sealDigest(on.state));
    [log, host] = [on, g2];
    status();
  };
  // 1. A fork closes the victim's term 0. g2 seals junk, so that the victim wants it no more and stands itself.
  await seize(await copy(early.branch.lines), early.oldSeal, 1000);
  await table.until(() => victim.view.state.term === 1000, 20_000);
  const junk = { type: 'junk' };
  const { length, head } = log.state;
  g2.cheater.send(
    {
      t: 'entries',
      from: length,
      entries: [junk],
      seal: await g2.cheater.vault.sign(sealDigest({ term: 1000, length: length + 1, head: nextHead(head, junk) })),
    },
    [victim],
  );
  // 2. The victim is elected again and again.
  for (let round = 0; round < 257; round++) {
    const { term } = log.state;
    await table.until(() => victim.view.state.term > term && victim.view.state.host === number.get(victim), 30_000);
    await table.world.run(500);
    for (const line of linesOf(victim.store).slice(log.state.length)) await log.branch.add(line.entry, line);
    await seize(log, table.sealOn(log.state.head), log.state.term + 1);
  }
  await table.until(() => victim.view.state.term >= log.state.term, 30_000);
  // 3. Back to the middle of term 0, which drops all those terms.
  [log, seal, host, back] = [middle, middle.oldSeal, victim, true];
  status();
  await table.until(() => victim.view.state.term === 0, 30_000);
  const request = await signRequest(
    g1.cheater.vault,
    { ...(await fresh(g1)), by: number.get(g1), at: middle.state.length },
    middle.state.head,
  );
  g1.cheater.send({ t: 'request', entry: request }, [victim]);
  await table.world.run(3000);
  const lines = linesOf(victim.store);
  const second = lines[middle.state.length];
  const isTwo = !!second && second.entry.type !== 'host' && second.head !== last.state.head;
  assert.ok(!isTwo);
});

/** The host provokes an election, slips the voter one entry after its vote, and then backs the voter against the winner. */
async function split({ lastTerm, oldEntry }) {
  const table = Object.assign(new SimTable(4, 3), { thinking: 600 }, !oldEntry && { games: SHORT_GAMES });
  await table.start('consulto', {}, undefined, 9000);
  if (oldEntry) {
    // An ordinary change of host, long before, leaves a `host` entry in the log.
    const [first, second] = table.devices;
    table.kill(first, true);
    await table.until(() => second.view.state.term > 0);
    table.boot(first);
    await table.world.run(10_000);
  }
  const host = table.devices.find(({ view }) => view.role === 'hosting');
  const guests = table.devices.filter((device) => device !== host);
  const cheater = new Cheater(table, host);
  const rank = ({ view }) => (view.me - host.view.me + 3) % 3;
  await table.until(() => table.views.every(({ state }) => state.rollCount > 3));
  const [winner, voter] = guests.sort((a, b) => rank(a) - rank(b));
  await table.until(
    () => isTurnOf(winner) && winner.view.state.play.matches('roll') && winner.view.state.play.context.rollsLeft < 3,
  );
  table.hasty = true;
  const { term } = host.view.state;
  const { key } = host;
  let [hasSlipped, winnerSays] = [false, undefined];
  let hasPaged = false;
  cheater.outgoing.add((message, to) => {
    // A claim of a later term keeps the voter asking for a page. The page starts at the old `host` entry.
    if (oldEntry && to === voter && !hasPaged) {
      if (message.t === 'status') return { ...message, term: term + 1 };
      if (message.t === 'page') return undefined;
      if (message.t === 'entries' && hasSlipped) {
        hasPaged = true;
        const { lines } = cheater;
        const from = lines.findLastIndex(({ entry }) => entry.type === 'host');
        return {
          t: 'page',
          from,
          base: lines[from - 1].head,
          entries: lines.slice(from).map(({ entry }) => entry),
          seal: message.seal,
        };
      }
    }
    if (hasSlipped && to === winner)
      return message.t === 'status' && winnerSays && { ...winnerSays, duty: 'follows', choice: winner.key, misses: [] };
    return message.t === 'status' && lastTerm ? { ...message, promise: term + LIMITS.termStep - 1 } : message;
  });
  let held;
  cheater.incoming.add((message, from) => {
    if (!hasSlipped && message.t === 'request' && message.entry.type === 'move') held = message;
    // Once the two are apart, it logs the move that it held back, and the voter's game goes on.
    if (held && hasSlipped && message.t === 'status' && from === voter && winner.view.state.term > term) {
      const request = held;
      held = undefined;
      return request;
    }
    if (message.t === 'status') {
      if (from === winner) winnerSays = message;
      const { length, head } = host.view.state;
      return { ...message, term, length, head, host: key, choice: key, promise: term, duty: 'follows' };
    }
    if (message.t === 'canvass' && !hasSlipped) {
      hasSlipped = true;
      host.session.ask({ type: 'alone' });
    }
    if (['canvass', 'entries', 'page'].includes(message.t)) return undefined;
    return hasSlipped || !['request', 'plea'].includes(message.t) ? message : undefined;
  });
  const isOut = () => !!voter.view.state.devices[winner.view.me].away;
  await table.world.run(70_000, isOut);
  assert.ok(hasSlipped);
  assert.ok(!isOut(), 'Promise 6: an honest device is left out');
  assert.equal(winner.view.state.term, voter.view.state.term, 'Promise 7: the two honest devices are still apart');
}

test('a host cannot turn a voter against its candidate by pushing the ballot to the last term', () =>
  split({ lastTerm: true }));

test('nor by a page that begins with an old election', () => split({ oldEntry: true }));
