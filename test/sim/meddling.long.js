// One altered device keeps changing what it hears, says and signs, and never relents. Beside the strict referee:
// no step of the game may stand still for long while the honest players take the ways on offer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdupOf } from '../../machines/holdup.ts';
import { objection } from '../../src/log/apply.ts';
import { signRequest } from '../../src/log/entry.ts';
import { isPlaying } from '../../src/log/rulings.ts';
import { oneOf } from '../../src/util/random.ts';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { conclude } from '../../testing/scenarios.ts';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

const KINDS = ['entries', 'status', 'request', 'plea', 'roll', 'link', 'pull', 'page', 'canvass', 'vote', 'poll'];

function meddle(cheater) {
  const { table, random, others, device } = cheater;
  const some = (list, share) => list.filter(() => random() < share);
  const lasting = oneOf([900, 2900, 4100, 7500, 14_000], random);
  const [kinds, whom] = [some(KINDS, 0.45), some(others, 0.6)];
  const hits = (m, other) => kinds.includes(m.t) && whom.includes(other);
  const { state, me, role } = cheater.view;
  const keys = table.devices.map(({ key }) => key);
  oneOf(
    [
      () => cheater.filter(cheater.incoming, (m, other) => !hits(m, other) && m, lasting),
      () => cheater.filter(cheater.outgoing, (m, other) => !hits(m, other) && m, lasting),
      () => {
        const later = (m, other) => (hits(m, other) ? void cheater.after(lasting, () => cheater.send(m, [other])) : m);
        cheater.filter(cheater.outgoing, later, 15_000);
      },
      () => {
        const lies = others.map(() =>
          Object.fromEntries(
            some(
              Object.entries({
                duty: oneOf(['hosts', 'follows', 'none'], random),
                choice: oneOf(keys, random),
                host: oneOf(keys, random),
                term: state.term + oneOf([0, 1, 1023], random),
                promise: state.term + oneOf([1, 1022, 1023, 1024], random),
                length: state.length + oneOf([-3, 1, 70], random),
                misses: some([...state.devices.keys()], 0.6),
              }),
              0.4,
            ),
          ),
        );
        const lie = (m, other) => (m.t === 'status' ? { ...m, ...lies[others.indexOf(other)] } : m);
        cheater.filter(cheater.outgoing, lie, lasting);
      },
      async () => {
        const target = oneOf([...state.devices.keys()], random);
        const ruling = oneOf(['away', 'drop', 'replace', 'remove'], random);
        const bodies = [
          ...['out', 'back', 'alone', 'undo', 'grant'].map((type) => ({ type })),
          { type: 'commit', ...(await cheater.vault.commitChain()) },
          { type: 'rule', ruling, device: target, missed: true },
          { type: 'retract', device: target },
          { type: 'door', locked: true, pass: table.bytes(32) },
        ].filter((body) => !objection(state, { ...body, by: me, at: state.length }, table.games));
        const body = oneOf(bodies, random);
        if (!body) return;
        if (role === 'hosting') return device.session.ask(body);
        const entry = await signRequest(cheater.vault, { ...body, by: me, at: state.length }, state.head);
        cheater.after(random() * 2000, () => cheater.send({ t: 'plea', entry }, whom));
      },
      () => state.devices[me].benched && device.session.ask({ type: 'back' }),
      () => (device.idle = random() < 0.4),
      () => device.session.goOn(),
    ],
    random,
  )();
  cheater.after(random() * 1600, () => meddle(cheater));
}

for (const seed of [1, 2, 3, 4, 5, 6, 100, 101, 102, 103]) {
  const [count, game, timer] = [[3, 3, 4, 3, 5][seed % 5], seed % 2 ? 'consulto' : 'nokosu', seed % 7 < 3 ? 15 : 0];
  const altered = seed % 3 ? 0 : 1;
  test(`meddling: seed ${seed}, ${game}, ${count} devices, altered ${altered}, timer ${timer}`, async () => {
    const table = Object.assign(new SimTable(seed, count), { games: SHORT_GAMES, thinking: 700 });
    const referee = new Referee(table);
    const cheater = new Cheater(table, table.devices[altered]);
    await table.start(game, { timer, rounds: game === 'nokosu' ? 2 : 0, undo: true }, count, seed % 4 ? 6000 : 0);
    referee.isStrict = table.takesWays = table.hasty = true;
    meddle(cheater);
    // From seed 100 on, honest pages also reload now and then.
    const reload = () => {
      const device = oneOf(table.honest, table.random);
      if (!isPlaying(device.view.state)) return;
      table.kill(device, true);
      table.world.at(table.world.now + 300, () => table.boot(device));
      table.world.at(table.world.now + 8000 + table.random() * 20_000, reload);
    };
    if (seed >= 100) table.world.at(table.world.now + 5000, reload);
    let [step, since, offered, worst] = [-1, 0, 0, 0];
    const look = () => {
      const { now } = table.world;
      const { state } = table.honest.find(({ view }) => view.state).view;
      if (state.step !== step) [step, since, offered] = [state.step, now, now];
      if (table.honest.some(({ view }) => holdupOf(view, true)?.ways.length)) offered = now;
      if (isPlaying(state)) worst = Math.max(worst, now - offered);
      if (isPlaying(state) && now - since > 90_000)
        return void table.errors.push(new Error(`stuck\n${table.describe()}`));
      table.world.at(now + 500, look);
    };
    look();
    await conclude(table, referee, 1_500_000);
    assert.deepEqual(table.errors, []);
    assert.ok(worst <= 30_000, `no step and no way on for ${worst} ms`);
  });
}
