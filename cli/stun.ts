// Answers STUN binding requests (RFC 8489). Without one on the LAN, browsers offer each other only mDNS names, or
// with no default route nothing at all.
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv4, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

const HEADER_BYTES = 20;
const MAGIC_COOKIE = 0x2112a442;
const BINDING_REQUEST = 0x0001;
const BINDING_SUCCESS = 0x0101;
const XOR_MAPPED_ADDRESS = 0x0020;
/** How often it looks for new addresses, since a laptop may change networks. */
const RESCAN = 2000;

function addressBytes(address: string): number[] {
  if (isIPv4(address)) return address.split('.').map(Number);
  const [front, back = []] = new URL(`http://[${address.split('%')[0]}]`).hostname
    .slice(1, -1)
    .split('::')
    .map((part) => (part ? part.split(':') : []));
  return [...front, ...Array<string>(8 - front.length - back.length).fill('0'), ...back].flatMap((group) => [
    parseInt(group, 16) >> 8,
    parseInt(group, 16) & 255,
  ]);
}

/** Nothing for a packet that is no binding request. */
export function bindingResponse(request: Buffer, address: string, port: number): Buffer | undefined {
  const isRequest =
    request.length >= HEADER_BYTES &&
    request.readUInt16BE(0) === BINDING_REQUEST &&
    request.readUInt32BE(4) === MAGIC_COOKIE;
  if (!isRequest || request.readUInt16BE(2) !== request.length - HEADER_BYTES) return undefined;
  const bytes = addressBytes(address);
  const response = Buffer.alloc(HEADER_BYTES + 8 + bytes.length);
  response.writeUInt16BE(BINDING_SUCCESS, 0);
  response.writeUInt16BE(8 + bytes.length, 2);
  request.copy(response, 4, 4, HEADER_BYTES);
  response.writeUInt16BE(XOR_MAPPED_ADDRESS, 20);
  response.writeUInt16BE(4 + bytes.length, 22);
  response.writeUInt16BE(bytes.length === 4 ? 1 : 2, 24);
  response.writeUInt16BE(port ^ (MAGIC_COOKIE >>> 16), 26);
  // The cookie and the transaction id together are the mask.
  bytes.forEach((byte, index) => (response[28 + index] = byte ^ request[4 + index]));
  return response;
}

async function answerAt(port: number, host: string): Promise<Socket> {
  const socket = createSocket(isIPv6(host) ? 'udp6' : 'udp4');
  socket.on('message', (request, sender) => {
    const response = sender.port ? bindingResponse(request, sender.address, sender.port) : undefined;
    if (response) socket.send(response, sender.port, sender.address, () => {});
  });
  try {
    await once(socket.bind(port, host), 'listening');
  } catch (error) {
    socket.close();
    throw error;
  }
  socket.on('error', () => {});
  return socket;
}

const ownAddresses = (): string[] =>
  Object.entries(networkInterfaces()).flatMap(([name, all = []]) =>
    all.map(({ address, scopeid }) =>
      scopeid ? `${address}%${process.platform === 'win32' ? scopeid : name}` : address,
    ),
  );

/** A browser ignores an answer from another address than it asked, so each address gets a socket of its own. */
export async function startStun(port: number, host?: string): Promise<{ close(): void }> {
  if (host) return answerAt(port, host);
  const sockets = new Map<string, Promise<Socket | NodeJS.ErrnoException>>();
  const keepOnly = (addresses: string[]): void => {
    for (const [address, socket] of sockets)
      if (!addresses.includes(address) && sockets.delete(address))
        void socket.then((each) => each instanceof Error || each.close());
    // A new IPv6 address cannot be bound for a moment, so a failure is tried again.
    for (const address of addresses.filter((each) => !sockets.has(each)))
      sockets.set(
        address,
        answerAt(port, address).catch((error: Error) => (sockets.delete(address), error)),
      );
  };
  keepOnly(ownAddresses());
  const timer = setInterval(() => keepOnly(ownAddresses()), RESCAN);
  const close = (): void => (clearInterval(timer), keepOnly([]));
  const busy = (await Promise.all(sockets.values())).find((each) => 'code' in each && each.code === 'EADDRINUSE');
  if (!busy) return { close };
  close();
  throw busy;
}
