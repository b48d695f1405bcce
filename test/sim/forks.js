// Seeded games in which outages part the honest players, who must come together again.
import assert from 'node:assert/strict';
import { denialDigest } from '../../machines/table/denials.ts';
import { isPlaying } from '../../src/log/rulings.ts';
import { weight } from '../../src/log/state.ts';
import { oneOf } from '../../src/util/random.ts';
import { Cheater } from '../../testing/cheater.ts';
import { conclude, play } from '../../testing/scenarios.ts';
import { hearEachOther } from './mid-game.js';
import { SHORT_GAMES } from './short-games.js';
import { SimTable } from './table.js';

/** From when the honest players hear each other again. */
const REUNION = 45_000;

const withholds = (kinds) => (cheater) => cheater.outgoing.add((message) => !kinds.includes(message.t) && message);

/** What one of the two may do once the outage is over. */
const MANNERS = {
  keepsDenials: withholds(['denials']),
  keepsVotes: withholds(['vote']),
  keepsRequests: withholds(['request', 'plea', 'roll', 'link']),
  fallsSilent: (cheater) => cheater.outgoing.add(() => false),
  staysPut: (cheater) => cheater.incoming.add((message) => !['page', 'canvass'].includes(message.t) && message),
  deniesAnything(cheater) {
    cheater.incoming.add((message, other) => {
      if (message.t !== 'poll') return message;
      const { nonce } = message;
      void cheater.vault
        .sign(denialDigest(nonce, message))
        .then((sig) => cheater.send({ t: 'denials', nonce, signed: [{ key: cheater.device.key, sig }] }, [other]));
    });
  },
  flatters(cheater) {
    const said = new Map();
    cheater.incoming.add((message, other) => (message.t === 'status' && said.set(other, message), message));
    cheater.outgoing.add((message, other) => {
      const own = message.t === 'status' && said.get(other);
      return own ? { ...own, duty: own.host === cheater.device.key ? 'hosts' : 'follows' } : message;
    });
  },
};

function twinOf(table, device) {
  const twin = table.addDevice();
  Object.assign(twin.store, { notes: structuredClone(device.store.notes), rows: [...device.store.rows] });
  return new Cheater(table, twin);
}

/** A player whom the others have voted out while it was there comes back by a tap. */
function isIn(state, device) {
  const { away, benched } = state.devices[device];
  return !isPlaying(state) || benched || (weight(state, device) > 0 && !away);
}

const areUnited = (devices) =>
  devices.every(({ view: { state, me } }) => state.head === devices[0].view.state.head && isIn(state, me));

/** The seconds that the honest players take to be on one log, with everyone in. */
async function reunion(table) {
  const { world, honest } = table;
  await table.until(() => hearEachOther(honest));
  const met = world.now;
  table.story.push(`${Math.round(met)} ms: the sides meet`);
  const isUnited = await world.run(REUNION, () => world.now > met + 2000 && areUnited(honest));
  assert.ok(isUnited, 'Promise 6: honest devices that hear each other stay apart');
  return (world.now - met) / 1000;
}

/** Honest devices alone, in up to three parts at a time, with other faults on top. A third of the games have cards. */
export function simulateOutages(seed) {
  const table = Object.assign(new SimTable(seed, 2 + (seed % 4)), { thinking: 3000 });
  const { world, random, devices } = table;
  return play(table, seed, async () => {
    const game = seed % 3 || devices.length < 3 ? 'consulto' : 'nokosu';
    await table.start(game, { timer: oneOf([0, 15], random) }, undefined, 6000);
    for (let left = 4; left > 0; left--) {
      for (const device of devices) world.groups.set(device, Math.floor(random() * 3));
      for (const end = world.now + 3000 + random() * 20_000; world.now < end; await world.run(1500)) {
        const { node, view, session } = oneOf(devices, random);
        if (!node.dead && !world.isFrozen(node) && view.mayGoOn && random() < 0.7) session.goOn();
        if (random() < 0.12) table.mishap();
      }
    }
    await world.run(13_000);
    world.groups.clear();
    const seconds = await reunion(table);
    const { step } = devices[0].view.state;
    const goesOn = () => table.views.every(({ state }) => state.step > step + 2 || !isPlaying(state));
    assert.ok(await world.run(60_000, goesOn), 'the game goes on');
    return { seconds };
  });
}

/** An altered device runs once for each side, lets neither side hear its other self, and stays after the outage. */
export function simulateFork(seed) {
  const table = new SimTable(seed, [3, 3, 4, 3, 5][seed % 5]);
  Object.assign(table, { games: SHORT_GAMES, thinking: 4000 });
  const { world, random, devices, story } = table;
  const tell = (what) => story.push(`${Math.round(world.now)} ms: ${what}`);
  return play(table, seed, async (referee) => {
    const first = new Cheater(table, oneOf(devices, random));
    await table.start('consulto', { timer: oneOf([0, 0, 15], random) }, undefined, 6000);
    await world.run(random() * 8000);

    const { honest } = table;
    const apart = honest.filter((_, index) => index === 0 || (index > 1 && random() < 0.5));
    const sides = [apart, honest.filter((device) => !apart.includes(device))];
    if (random() < 0.5) sides.reverse();
    const twins = [first, twinOf(table, first.device)];
    const [one, two] = twins.map(({ device }) => device);
    for (const twin of twins) twin.outgoing.add((message) => !('frame' in message) && message);
    world.cuts = [[one, two], ...sides[0].map((each) => [each, two]), ...sides[1].map((each) => [each, one])];
    for (const device of [two, ...sides[1]]) world.groups.set(device, 1);
    const lasting = 6000 + random() * 30_000;
    const comes = random() < 0.3 ? 0 : random() * (lasting + 3000);
    world.at(world.now + comes, () => table.boot(two));
    tell(`${sides[1].map(({ index }) => index)} part for ${Math.round(lasting)} ms; twin after ${Math.round(comes)}`);

    const hasty = devices.filter(() => random() < 0.7);
    for (const end = world.now + lasting; world.now < end; await world.run(1500)) {
      const device = oneOf(hasty, random);
      if (!device?.view?.mayGoOn) continue;
      tell(`device ${device.index} goes on`);
      device.session.goOn();
    }
    await table.until(() => two.view?.state);
    for (const twin of twins)
      for (const [name, adopt] of Object.entries(MANNERS))
        if (random() < 0.25) (tell(`device ${twin.device.index} ${name}`), adopt(twin));
    world.groups.clear();
    table.takesWays = true;
    const seconds = await reunion(table);
    await conclude(table, referee, 400_000);
    return { seconds };
  });
}
