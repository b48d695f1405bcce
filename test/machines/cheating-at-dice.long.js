import { expect } from 'chai';
import { verify } from '../../machines/verify.ts';
import { rollDice } from '../../src/fair/dice.ts';
import { digest, randomText, utf8 } from '../../src/fair/digest.ts';
import { FORMAT_VERSION } from '../../src/log/entry.ts';
import { doorIds, newSecret } from '../../src/net/invite.ts';
import { encode } from '../../src/net/wire.ts';
import { range } from '../../src/util/lists.ts';
import { inStep, network, playUntil, startTable, turnOf } from '../support/live-table.js';
import { sleep, until } from '../support/until.js';

const ROLL = { type: 'ROLL', keep: [] };
const links = (...given) => ({ type: 'links', links: given, sigs: given.map(() => null) });
const fresh = ({ rollsLeft }) => rollsLeft === 3;
const move = (seat, made, link) => ({ type: 'move', seat, move: made, link });
const rollsOn = (made, { state }) => (state.play.context.rollsLeft ? ROLL : made);

/** `when` is the moment for it, `body` the request of the device in seat `own`. */
const CHEATS = {
  'dice of its choice': {
    reason: 'illegal',
    body: async (own, device) => move(own, { ...ROLL, values: [6, 6, 6, 6, 6] }, await device.nextLink),
  },
  'a link that does not match its commitment': { reason: 'link', body: (own) => move(own, ROLL, randomText(32)) },
  'a move for another seat': {
    reason: 'seat',
    when: () => turnOf(2, (game) => !fresh(game)),
    body: () => move(2, { type: 'SCORE', box: 'ones' }),
  },
  'a move out of turn': {
    reason: 'turn',
    when: () => turnOf(2, fresh),
    body: async (own, device) => move(own, ROLL, await device.nextLink),
  },
  'a fourth roll': {
    reason: 'illegal',
    choose: rollsOn,
    when: (own) => turnOf(own, ({ rollsLeft }) => !rollsLeft),
    body: async (own, device) => move(own, ROLL, await device.nextLink),
  },
  'a box used twice': {
    reason: 'illegal',
    when: (own) => turnOf(own, (game) => !fresh(game) && Object.keys(game.sheets[own]).length),
    body: (own, { state }) => move(own, { type: 'SCORE', box: Object.keys(state.play.context.sheets[own])[0] }),
  },
};

async function tableFor(own, { when = (seat) => turnOf(seat, fresh), choose } = {}) {
  const devices = await startTable('consulto', 3);
  await playUntil(devices, when(own), choose);
  return devices;
}

/** Each guest names the host, two elect another, and the record that it offers fails in the same way. */
async function expectCaught(guests, reason) {
  for (const guest of guests) {
    const doubt = await until(() => guest.view.own.doubts.find(({ kind }) => kind === 'accused'));
    expect(doubt).to.deep.include({ reason, against: [0] });
    expect(await verify(await guest.session.record())).to.include({ ok: false, code: reason, seat: 0 });
    if (guests.length > 1) await until(() => guest.state.host !== 0);
  }
}

/** The guest in seat 1 asks to roll. The host keeps the request to itself for now. */
async function heldRoll() {
  const [host, roller, witness] = await tableFor(1);
  host.dropsIn = ({ t }) => t === 'roll';
  witness.dropsIn = host.dropsIn;
  host.received = [];
  roller.session.ask(move(1, ROLL));
  const { entry } = await until(() => host.received.find(({ t }) => t === 'roll'));
  return { host, roller, witness, request: entry };
}

describe('an altered guest', () => {
  for (const [name, cheat] of Object.entries(CHEATS)) {
    it(`is refused and named for ${name}`, async () => {
      const [host, guest] = await tableFor(1, cheat);
      const { head } = host.state;
      guest.send({ t: 'request', entry: await guest.sign(await cheat.body(1, guest)) }, host);
      expect(await host.notice('refused')).to.include({ seat: 1, reason: cheat.reason });
      expect(host.state.head).to.equal(head);
    });
  }

  it('gets one roll from a repeated request, and one history from two moves for the same turn', async () => {
    const devices = await tableFor(1);
    const [host, guest] = devices;
    const rolls = host.state.rollCount;
    const request = await guest.sign(move(1, ROLL, await guest.nextLink));
    const ask = async (...entries) => {
      const { length } = host.state;
      for (const entry of entries) guest.send({ t: 'request', entry }, host);
      await until(() => host.state.length > length && inStep(devices));
    };
    await ask(request, request);
    await ask(
      request,
      ...(await Promise.all(['ones', 'twos'].map((box) => guest.sign(move(1, { type: 'SCORE', box }))))),
    );
    await sleep(300);
    expect(host.state.rollCount).to.equal(rolls + 1);
    for (const { state } of devices) expect(state.play.context.sheets[1]).to.have.keys('ones');
  });

  it('cannot keep a guest that went on alone from the host, by ignoring it', async () => {
    const [host, guest, leaver] = await tableFor(0);
    leaver.dropsIn = leaver.dropsOut = () => true;
    await until(() => leaver.view.mayGoOn, 30_000);
    leaver.session.goOn();
    await until(() => leaver.view.role === 'hosting');
    leaver.dropsOut = () => false;
    leaver.dropsIn = ({ frame }, sender) => frame || sender === guest.key;
    await until(() => leaver.state.head === host.state.head, 45_000);
    expect(leaver.state.host).to.equal(0);
    expect(leaver.received.find(({ t }) => t === 'denials').signed[0].key).to.equal(guest.key);
  });

  it("cannot make another guest believe in a history without the host's seal", async () => {
    const devices = await tableFor(1);
    const [, guest, other] = devices;
    await until(() => guest.connections.some(({ key }) => key === other.key));
    const { term, length } = guest.state;
    guest.send({ t: 'status', term, length, head: digest('other'), promise: 0, duty: 'hosts', misses: [] });
    await guest.publish([await guest.sign(move(1, { type: 'SCORE', box: 'ones' }))]);
    await playUntil(devices, turnOf(0));
    expect(devices.map(({ view }) => view.ending)).to.eql([undefined, undefined, undefined]);
  });
});

describe('an altered host', () => {
  for (const [name, cheat] of Object.entries(CHEATS)) {
    it(`is exposed by every guest for ${name}`, async () => {
      const [host, ...guests] = await tableFor(0, cheat);
      await host.publish([await host.sign(await cheat.body(0, host))]);
      await expectCaught(guests, cheat.reason);
    });
  }

  it("is exposed for a move made in a guest's name", async () => {
    const [host, ...guests] = await tableFor(1, { when: () => turnOf(1, (game) => !fresh(game)) });
    await host.publish([await host.sign({ ...move(1, { type: 'SCORE', box: 'ones' }), by: 1 })]);
    await expectCaught(guests, 'signature');
  });

  it('is exposed for picking its link so as to choose a die', async () => {
    const { host, roller, witness, request } = await heldRoll();
    const theirs = await witness.nextLink;
    const { table, rollCount } = host.state;
    const chosen = range(500)
      .map((guess) => digest('guess', guess))
      .find((link) => rollDice(table, rollCount, [link, request.link, theirs], [6])[0] === 1);
    await host.publish([request, links(chosen, theirs)]);
    await expectCaught([roller, witness], 'link');
  });

  it('is exposed for changing its commitment once it has seen a request', async () => {
    const { host, roller, witness, request } = await heldRoll();
    const commitment = await host.vault.commitChain();
    const given = [await host.vault.link(commitment.salt, 0), await witness.nextLink];
    await host.publish([await host.sign({ type: 'commit', ...commitment }), request, links(...given)]);
    await expectCaught([roller, witness], 'link');
  });

  it('is exposed for leaving out a witness that only it calls away', async () => {
    const { host, roller, witness, request } = await heldRoll();
    const away = await host.sign({ type: 'rule', ruling: 'away', device: 2 });
    await host.publish([away, request, links(await host.nextLink, null)]);
    await expectCaught([roller, witness], 'witness');
  });

  it('gets only the same request again by ignoring one, across a reload too', async () => {
    const { host, roller, request } = await heldRoll();
    roller.boot();
    host.received = [];
    expect((await until(() => host.received.find(({ t }) => t === 'roll'))).entry).to.eql(request);
  });

  it('is exposed for repeating a request', async () => {
    const { host, roller, witness, request } = await heldRoll();
    await host.publish([request, links(await host.nextLink, await witness.nextLink), request]);
    await expectCaught([roller, witness], 'stale');
  });

  it('is exposed for telling two histories', async () => {
    const [host, ...guests] = await tableFor(0, { when: () => turnOf(0, (game) => !fresh(game)) });
    for (const [index, box] of ['ones', 'twos'].entries())
      await host.publish([await host.sign(move(0, { type: 'SCORE', box }))], guests[index]);
    // One guest may have taken the other's history before the other has seen its own, and is then alone with the proof.
    const accuser = await until(() => guests.find(({ view }) => view.own.doubts.length));
    await expectCaught([accuser], 'histories');
    await until(() => inStep(guests) && guests[0].state.marks.some(({ against }) => against.includes(0)));
  });
});

describe("a peer without the invite's secret", () => {
  it('gets not one byte, even knowing the broker id, a key and a hello from another connection', async () => {
    const [host] = await startTable('consulto', 2);
    const overheard = host.received.find(({ t }) => t === 'hello');
    const attempts = [
      encode(overheard),
      encode({ ...overheard, version: FORMAT_VERSION + 1, proof: await host.vault.prove(newSecret(), 'guess') }),
      encode({ t: 'pull', probes: [] }),
      utf8('null'),
    ];
    const heard = [];
    let closed = 0;
    const door = doorIds(host.invite.secret)[0];
    const station = network([`stranger${Date.now()}`], {
      broker: () => station.dial(door),
      unreachable() {},
      connection(connection) {
        connection.onMessage = (data) => heard.push(data);
        connection.onClose = () => ++closed < attempts.length && station.dial(door);
        connection.send(attempts[closed]);
      },
    });
    await until(() => closed === attempts.length);
    station.close();
    expect(heard).to.eql([]);
  });
});
