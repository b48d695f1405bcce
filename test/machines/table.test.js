import { expect } from 'chai';
import { verify } from '../../machines/verify.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { isOver } from '../../src/log/state.ts';
import { deviceIds, doorIds, sideDoorIds } from '../../src/net/invite.ts';
import { range } from '../../src/util/lists.ts';
import { Device, inStep, network, playUntil, startTable, turnOf } from '../support/live-table.js';
import { sleep, until } from '../support/until.js';

describe('a table', () => {
  it('saves a record with no secret in it, which holds its rematches too', async () => {
    const devices = await startTable('consulto', 2);
    const [host] = devices;
    await playUntil(devices, isOver);
    for (const type of ['lobby', 'start']) host.session.ask({ type });
    await playUntil(devices, turnOf(1));
    const text = await host.session.record();
    const [first, second] = (await verify(text)).games;
    expect(first).to.include({ format: 2, finished: true, clean: true, local: false });
    expect(first.seats[1]).to.include({ witnessed: first.rolls, botMoves: 0, signed: true });
    expect(second.finished).to.equal(false);
    expect(await verify(text)).to.include({ ok: true, finished: false, entries: host.state.length });
    for (const secret of [host.invite.secret, host.store.notes.seed, await host.nextLink])
      expect(text).not.to.include(secret);
  });

  it('lets a bot move when the turn timer runs out', async () => {
    const [host] = await startTable('consulto', 1, { settings: { timer: 1 } });
    await until(() => Object.keys(host.state.play.context.sheets[0]).length === 2);
    expect(host.state.seats[0].level).to.equal(0);
    expect(host.state.games[0].seats[0].botMoves).to.be.above(3);
  });

  it('passes on chat at a limited rate, whatever the sender does', async () => {
    const [host, guest] = await startTable('consulto', 2);
    expect(range(6).map(() => host.session.say('hello'))).to.eql([true, true, true, true, true, false]);
    for (const line of range(20)) guest.send({ t: 'chat', text: `line ${line}` });
    await until(() => guest.view.chat.length === 5);
    await sleep(300);
    expect(host.view.chat.filter(({ name }) => name === host.view.state.seats[1].name).length).to.be.within(5, 8);
  });

  it('plays on after its pages have reloaded and a stranger has taken all their ids', async () => {
    const devices = await startTable('consulto', 2);
    await playUntil(devices, turnOf(1));
    const { secret } = devices[0].invite;
    const ids = [...devices.flatMap(({ key }) => deviceIds(secret, key)), ...doorIds(secret), ...sideDoorIds(secret)];
    for (const { session } of devices) session.close();
    const taken = new Set();
    const squatters = ids.map((id) =>
      network([id], { broker: (up) => up && taken.add(id), connection() {}, unreachable() {} }),
    );
    try {
      await until(() => taken.size === ids.length);
      for (const device of devices) device.boot();
      await until(() => devices.every(({ view }) => view.present.length === 2));
      await playUntil(devices, turnOf(0));
      expect(devices.flatMap(({ state }) => state.marks)).to.eql([]);
    } finally {
      for (const squatter of squatters) squatter.close();
    }
  });

  it('turns away watchers past the limit, with the reason', async () => {
    const [host] = await startTable('consulto', 1);
    const watchers = [];
    while (watchers.length < LIMITS.watchers) {
      const watcher = new Device(host.invite);
      await until(() => watcher.state);
      watchers.push(watcher);
    }
    const late = new Device(host.invite);
    expect(await until(() => late.view.ending)).to.eql({ kind: 'dismissed', why: 'crowded' });
    expect(host.view.watchers).to.have.length(LIMITS.watchers);
  });

  it('closes the oldest connections that prove nothing, and still admits a friend', async () => {
    const [host] = await startTable('consulto', 1);
    const open = new Set();
    let opened = 0;
    const door = doorIds(host.invite.secret)[0];
    const station = network([`idler${Date.now()}`], {
      broker: () => station.dial(door),
      unreachable() {},
      connection(connection) {
        open.add(connection);
        connection.onClose = () => open.delete(connection);
        if (++opened < LIMITS.strangers + 3) station.dial(door);
      },
    });
    await until(() => opened === LIMITS.strangers + 3 && open.size <= LIMITS.strangers);
    const friend = new Device(host.invite);
    await until(() => friend.state);
    station.close();
    expect(friend.state.head).to.equal(host.state.head);
  });

  it('tells a peer on another version so', async () => {
    const [host] = await startTable('consulto', 1);
    const newer = new Device(host.invite);
    newer.dropsOut = (message) =>
      message.t === 'hello' && message.version === 2 && (newer.send({ ...message, version: 3 }), true);
    await until(() => newer.received.some(({ t, why }) => t === 'bye' && why === 'version'));
    expect([host.view.ending, host.view.trouble]).to.eql([undefined, undefined]);
  });

  it('plays on while a watcher asks for the whole log as fast as the limit allows', async () => {
    const devices = await startTable('consulto', 2);
    const watcher = new Device(devices[0].invite);
    await until(() => watcher.state);
    let asked = 0;
    const timer = setInterval(() => (asked++, watcher.send({ t: 'pull', probes: [] })), 4);
    await playUntil(devices, isOver).finally(() => clearInterval(timer));
    expect(inStep(devices)).to.equal(true);
    expect(asked).to.be.above(50);
  });
});
