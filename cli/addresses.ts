import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

export interface Address {
  name: string;
  address: string;
}

const CONTAINER = /^(docker|br-|virbr|lx[cd]br|cni|podman|flannel|cali|veth|vEthernet|vmnet|VMware|vbox|VirtualBox)/i;
const TUNNEL = /^(tun|tap|utun|wg|tailscale|zt|ppp|ipsec)/i;
const WIRELESS = /^(wl|wi-?fi|ap\d|en0$)/i;

function unlikeliness({ name, address }: Address): number {
  const byName = CONTAINER.test(name) ? 40 : TUNNEL.test(name) ? 30 : WIRELESS.test(name) ? 0 : 1;
  return (
    byName + (address.startsWith('169.254.') ? 20 : /^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./.test(address) ? 0 : 10)
  );
}

/** The addresses at which a phone might reach this computer, likeliest first. `only` is the address listened on. */
export function lanAddresses(only?: string, interfaces = networkInterfaces()): Address[] {
  return Object.entries(interfaces)
    .flatMap(([name, all = []]) =>
      all
        .filter(({ internal, family, address }) => !internal && (only ? address === only : family === 'IPv4'))
        .map(({ address }) => ({ name, address })),
    )
    .sort((a, b) => unlikeliness(a) - unlikeliness(b));
}

export const urlHost = (host: string): string => (isIPv6(host) ? `[${host}]` : host);
