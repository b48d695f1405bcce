// A long fork that is sound, and slow to check.
import assert from 'node:assert/strict';
import { createVault } from '../../src/fair/vault.ts';
import { signRequest } from '../../src/log/entry.ts';
import { pageFrom } from '../../src/log/serving.ts';
import { playingDevices } from '../../src/log/state.ts';

/** The simulation gives proofs no cost. A real shuffle takes about this long to check. */
export const SHUFFLE_MS = 50;

/** Makes shuffles take that long on every device. Gives the devices that have checked a step, and how many in all. */
export function slowShuffles(table) {
  const checks = { devices: new Set(), count: 0 };
  table.alter = ({ vault, clock }, device) => {
    const { checkStep } = vault;
    vault.checkStep = async (deck, step) => {
      checks.devices.add(device);
      checks.count++;
      if (step.type === 'shuffle') await new Promise((resolve) => clock.setTimeout(resolve, SHUFFLE_MS));
      return checkStep(deck, step);
    };
  };
  return checks;
}

/** The tip of a cheater's fork that starts at `from`, and its answer to a pull. */
export async function served(log, from) {
  const { tip, seal } = await log.sealed();
  const ledger = {
    length: tip.length,
    seal,
    headAt: (at) => log.heads[at],
    lines: (a, b) => log.branch.lines.slice(a, b),
  };
  return {
    tip,
    pageFor: ({ probes }) => ({ t: 'page', ...pageFrom(ledger, probes.length === 1 ? probes[0][0] : from) }),
  };
}

/** From an old lobby: a forced takeover, four more keys, and a deal that is begun again and again. All of it is sound. */
export async function costlyFork(table, cheater, from, shuffles) {
  const log = await cheater.fork(from);
  const vaults = { [log.me]: cheater.vault };
  const add = async (by, body) => {
    const entry = { ...body, at: log.state.length, ...(!body.key && { by }) };
    assert.ok(await log.push(await signRequest(vaults[by], entry, log.state.head)), `setup: ${body.type}`);
  };
  assert.ok(await log.elect({ without: playingDevices(log.state).filter((each) => each !== log.me) }), 'setup');
  await add(log.me, { type: 'configure', settings: table.settingsFor('nokosu') });
  while (log.state.seats.length < 5) {
    const vault = (vaults[log.state.devices.length] = createVault(table.suite, table.bytes));
    await add(log.state.devices.length, { type: 'join', key: (await vault.open(log.state.table)).key, name: 'K' });
  }
  await add(log.me, { type: 'start' });
  for (const by of playingDevices(log.state)) await add(by, { type: 'commit', ...(await vaults[by].commitChain()) });
  await add(log.me, await log.move());
  const links = await Promise.all(log.state.roll.witnesses.slice(1).map((w) => vaults[w.device].link(w.salt, 0)));
  assert.ok(await log.push({ type: 'links', links, sigs: links.map(() => null) }), 'setup');
  const last = playingDevices(log.state).at(-1);
  while (shuffles > 0) {
    const { task, deck, device } = log.state.tasks[0];
    if (deck.shuffles < deck.dealers.length - 1) {
      await add(device, { ...(await vaults[device].makeStep(deck, device, task)), deck: deck.number });
      shuffles -= task.type === 'shuffle';
    } else if (deck.dealers.includes(last))
      await add(log.me, { type: 'rule', ruling: 'replace', device: last, force: true });
    else await add(last, { type: 'back' });
  }
  return log;
}
