// A host that first puts its guests on different terms, so that each may think that the other has left it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cheater } from '../../testing/cheater.ts';
import { Referee } from '../../testing/referee.ts';
import { SimTable } from './table.js';

/** In mid-game the host's charts go off the air. It holds both guests' votes for itself in term 1. */
async function withVotes() {
  const table = Object.assign(new SimTable(1, 3), { thinking: 600 });
  const cheater = new Cheater(table, table.devices[0]);
  new Referee(table);
  await table.start('consulto', {}, undefined, 9000);
  await table.until(() => table.views.every(({ state }) => state.rollCount > 6));
  for (const each of table.devices) each.idle = true;
  await table.world.run(3000);
  const { key } = cheater.device;
  const { tip } = await (await cheater.fork()).sealed();
  const [shown, heads, votes] = [new Map(), new Map(), []];
  const claim = (to) => {
    const stand = { ...(shown.get(to)?.tip ?? tip), host: key, choice: key };
    cheater.send({ t: 'status', ...stand, promise: 0, duty: 'hosts', misses: [] }, [to]);
  };
  cheater.outgoing.add((message) => message.t === 'hello' && message);
  cheater.incoming.add((message, from) => {
    if (message.t === 'vote') votes.push({ by: from.view.me, sig: message.sig });
    if (message.t === 'status') heads.set(from, message.head);
    if (message.t === 'pull' && shown.has(from)) cheater.send({ ...shown.get(from), t: 'page' }, [from]);
    return message.t === 'hello' && message;
  });
  const beat = () => (cheater.others.forEach(claim), cheater.after(500, beat));
  beat();
  cheater.send({ t: 'canvass', term: 1, tip });
  await table.until(() => votes.length === 2, 3000);
  const show = async (log, to, lasting) => {
    const sealed = await log.sealed();
    cheater.send({ t: 'entries', ...sealed }, [to]);
    shown.set(to, { ...sealed, base: log.heads[log.from] });
    claim(to);
    // By default until the guest has told everyone that it holds this log.
    await table.world.run(lasting ?? 3000, () => !lasting && heads.get(to) === sealed.tip.head);
  };
  const fork = async (step) => {
    const log = await cheater.fork();
    assert.ok(await step(log), 'setup');
    return log;
  };
  /** As the host of that lobby it may clear it, and then needs nobody's vote. */
  const emptyLobby = async (term) => {
    const log = await cheater.fork(cheater.lines.findIndex(({ entry }) => entry.type === 'start'));
    for (const seat of [2, 1]) await log.add({ type: 'remove', seat });
    log.oldSeal = (await log.sealed()).seal;
    assert.ok(await log.elect({ term }), 'setup');
    return log;
  };
  return { table, guests: cheater.others, votes, show, fork, emptyLobby };
}

/** Each gives the log that the first guest is to take, once the second has been shown another. */
const SCHEMES = {
  async 'a forced removal in a twin of the term'({ guests: [, second], votes, show, fork }) {
    await show(await fork((log) => log.elect({ votes })), second);
    const device = second.view.me;
    return fork(
      async (log) =>
        (await log.elect({ votes, without: [device] })) &&
        log.add({ type: 'rule', ruling: 'remove', device, force: true }),
    );
  },
  async 'an empty lobby in a twin of the term'({ guests: [, second], votes, show, fork, emptyLobby }) {
    await show(await fork((log) => log.elect({ votes })), second);
    return emptyLobby(1);
  },
  async 'an empty lobby, with the other guest a term behind'({ guests, votes, show, fork, emptyLobby }) {
    await show(await fork((log) => log.commit()), guests[1]);
    await show(await fork((log) => log.elect({ votes })), guests[0], 1);
    return emptyLobby(2);
  },
};

for (const [name, prepare] of Object.entries(SCHEMES))
  test(`guests that hear each other refuse ${name}`, async () => {
    const setting = await withVotes();
    const log = await prepare(setting);
    await setting.show(log, setting.guests[0], 3000);
    await setting.show(log, setting.guests[1], 30_000);
    for (const { view } of setting.guests)
      assert.ok(view.state.play && !view.state.devices[view.me].away && !view.ending);
  });
