// Networks made of namespaces, each around one bridge. Host `n` on it is 10.77.0.(n + 1).
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onPath } from '../../scripts/chromium.js';
import { LAUNCH, launch } from './browser.js';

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

const inside = (name, ...command) => ['ip', 'netns', 'exec', space(name), ...command];

function createBridge(hosts, afterwards) {
  const folder = mkdtempSync(join(tmpdir(), 'dicelink-lan-'));
  afterwards(() => rmSync(folder, { recursive: true }));
  const configure = (name, ...steps) => steps.forEach((step) => ip(`-n ${space(name)} ${step}`));
  const add = (name) => {
    ip(`netns add ${space(name)}`);
    afterwards(() => ip(`netns del ${space(name)}`));
    configure(name, 'link set lo up');
  };
  add('switch');
  configure('switch', 'link add name lan up type bridge mcast_snooping 0');
  for (const host of hosts) {
    add(host);
    configure('switch', `link add port${host} master lan up type veth peer name eth0 netns ${space(host)}`);
    configure(host, `addr add ${addressOf(host)}/24 dev eth0`, 'link set eth0 up');
  }
  return {
    add,
    configure,
    nft(name, rules) {
      writeFileSync(join(folder, 'rules'), `${rules}\n`);
      execFileSync('ip', inside(name, 'nft', '-f', join(folder, 'rules')).slice(1));
    },
    async chromium(name, flags = []) {
      const executablePath = join(folder, `chromium-${name}`);
      writeFileSync(executablePath, `#!/bin/sh\nexec ${inside(name).join(' ')} '${LAUNCH.executablePath}' "$@"\n`, {
        mode: 0o755,
      });
      const browser = await launch({ executablePath, args: [...LAUNCH.args, ...flags] });
      afterwards(() => browser.close());
      return browser;
    },
  };
}

const dropping = (hook, match) =>
  `table inet test { chain ${hook} { type filter hook ${hook} priority 0; ${match} drop; }; }`;

/** A LAN with no way out. A default route leads to an address that nobody has. */
export function createLan({ defaultRoute }, afterwards) {
  const hosts = [0, 1, 2];
  const { configure, nft, chromium } = createBridge(hosts, afterwards);
  for (const host of defaultRoute ? hosts : []) configure(host, 'route add default via 10.77.0.254');
  return {
    inside,
    chromium,
    configure,
    /** Each host drops the incoming packets that match an nftables expression. */
    drop: (match) => hosts.forEach((host) => nft(host, dropping('input', match))),
  };
}

/** The bridge is the internet, with a server on host 0. Hosts 1 to 3 are routers that let in only answers. */
export function createHomes(afterwards) {
  const { add, configure, nft, chromium } = createBridge([0, 1, 2, 3], afterwards);
  for (const home of [1, 2, 3]) {
    const phone = `phone${home}`;
    add(phone);
    configure(home, `link add home up type veth peer name wlan0 netns ${space(phone)}`);
    configure(home, `addr add 192.168.${home}.1/24 dev home`);
    configure(phone, `addr add 192.168.${home}.2/24 dev wlan0`, 'link set wlan0 up');
    configure(phone, `route add default via 192.168.${home}.1`);
    execFileSync('ip', inside(home, 'sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward').slice(1));
    nft(home, 'table ip nat { chain out { type nat hook postrouting priority 100; oifname eth0 masquerade; }; }');
    for (const hook of ['input', 'forward']) nft(home, dropping(hook, 'iifname eth0 ct state new'));
  }
  return {
    outside: (...command) => inside(0, ...command),
    chromium: (home) => chromium(`phone${home}`),
    /** Nothing passes between these two homes. */
    cut(home, other) {
      for (const end of ['saddr', 'daddr']) nft(home, dropping('forward', `ip ${end} ${addressOf(other)}`));
    },
    /** The router gets another address, of which the browser behind it hears nothing. */
    changeAddress: (home) =>
      configure(home, `addr del ${addressOf(home)}/24 dev eth0`, `addr add ${addressOf(home + 100)}/24 dev eth0`),
  };
}
