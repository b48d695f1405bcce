// An outside game whose `shows` gives `Shown[]`, as the exported `nokosuGame` does. Moves come with values of any kind.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nokosuGame } from '../../machines/index.ts';
import { due } from '../../src/log/due.ts';
import { Cheater } from '../../testing/cheater.ts';
import { OutsideTable } from '../../testing/outside-table.ts';

const NO_PRIMITIVE = { toString: 0, valueOf: 0 };
const ODD = [
  [NO_PRIMITIVE],
  NO_PRIMITIVE,
  [[NO_PRIMITIVE]],
  [null],
  null,
  [-1],
  [1e300],
  'constructor',
  { length: 1e9 },
];

for (const who of ['guest', 'watcher'])
  test(`a ${who}'s unsigned moves with odd fields stop no honest device`, async () => {
    const table = new OutsideTable(nokosuGame, 1, 3);
    const [host, guest] = table.devices;
    await table.start(nokosuGame.id, {}, 3, 6000);
    const cheater = new Cheater(table, who === 'guest' ? guest : table.addWatcher());
    await table.world.run(2000);
    // A card that is played anyway serves as the pattern.
    let played;
    cheater.incoming.add((m) => {
      played ??= m.entries?.find((entry) => entry.type === 'move' && entry.proof);
      return m;
    });
    await table.until(() => played);
    for (const each of table.devices) each.idle = true;
    await table.world.run(2000);
    const { state } = cheater.view;
    const { seat, devices } = due(state);
    const { course } = state.play.context;
    // Any piece that the open table allows, at any hidden place: no secret is needed.
    const move = course.definition
      .legalMoves(course.game, seat, { dealt: [...Array(10).keys()], cards: [], dice: [] })
      .concat(course.definition.legalMoves(course.game, seat, { dealt: [...Array(10).keys()].map((n) => n + 10) }))
      .concat(course.definition.legalMoves(course.game, seat, { dealt: [...Array(8).keys()].map((n) => n + 20) }))
      .find(({ position }) => position !== undefined && course.deal.hands[seat][position] === undefined);
    assert.ok(move, 'setup');
    for (const field of ['$at', '$hand', ...Object.keys(move)])
      for (const value of ODD) {
        const entry = { ...played, by: devices[0], seat, at: state.length, move: { ...move, [field]: value } };
        if (who === 'guest') cheater.send({ t: 'roll', entry });
        else if (field === '$at') {
          const log = await cheater.fork();
          log.entries.push(entry);
          log.heads.push(state.table);
          await log.publish();
        }
        await table.world.run(who === 'guest' ? 500 : 7000);
      }
    const { honest } = table;
    assert.deepEqual(
      honest.map(({ view }) => view.ending),
      honest.map(() => undefined),
    );
    assert.equal(host.view.role, 'hosting');
  });
