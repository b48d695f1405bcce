// A LAN with no way out: network namespaces on one bridge. Host `n` is 10.77.0.(n + 1).
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onPath } from '../../scripts/chromium.js';
import { LAUNCH, launch } from './browser.js';

const HOSTS = [0, 1, 2];
const space = (name) => `dicelink-${process.pid}-${name}`;
const ip = (words) => execFileSync('ip', words.split(' '));

export const addressOf = (host) => `10.77.0.${host + 1}`;

/** Why these tests cannot run here, if they cannot. */
export function whyNoNamespaces() {
  if (!onPath('ip') || !onPath('nft')) return 'needs Linux with iproute2 and nftables';
  const { status, stderr } = spawnSync('ip', ['netns', 'add', space('probe')], { encoding: 'utf8' });
  if (status !== 0) return `cannot make network namespaces: ${stderr.trim()}`;
  ip(`netns del ${space('probe')}`);
  return '';
}

/** A default route leads to an address that nobody has. */
export function createLan({ defaultRoute }, afterwards) {
  const folder = mkdtempSync(join(tmpdir(), 'dicelink-lan-'));
  afterwards(() => rmSync(folder, { recursive: true }));
  for (const name of ['switch', ...HOSTS]) {
    ip(`netns add ${space(name)}`);
    afterwards(() => ip(`netns del ${space(name)}`));
  }
  ip(`-n ${space('switch')} link add name lan up type bridge mcast_snooping 0`);
  for (const host of HOSTS) {
    ip(`-n ${space('switch')} link add port${host} master lan up type veth peer name eth0 netns ${space(host)}`);
    for (const step of ['link set lo up', `addr add ${addressOf(host)}/24 dev eth0`, 'link set eth0 up'])
      ip(`-n ${space(host)} ${step}`);
    if (defaultRoute) ip(`-n ${space(host)} route add default via 10.77.0.254`);
  }
  const inside = (host, ...command) => ['ip', 'netns', 'exec', space(host), ...command];
  return {
    inside,
    /** Each host drops the incoming packets that match an nftables expression. */
    drop(match) {
      const input = `table inet test { chain input { type filter hook input priority 0; ${match} drop; }; }\n`;
      writeFileSync(join(folder, 'rules'), input);
      for (const host of HOSTS) execFileSync('ip', inside(host, 'nft', '-f', join(folder, 'rules')).slice(1));
    },
    async chromium(host) {
      const executablePath = join(folder, `chromium-${host}`);
      writeFileSync(executablePath, `#!/bin/sh\nexec ${inside(host).join(' ')} '${LAUNCH.executablePath}' "$@"\n`, {
        mode: 0o755,
      });
      const browser = await launch({ executablePath });
      afterwards(() => browser.close());
      return browser;
    },
  };
}
