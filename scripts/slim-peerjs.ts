// Leaves out the two libraries that PeerJS imports and a raw data channel never calls, and its debug log.
import type { Plugin } from 'vite';

export const LEFT_OUT: Record<string, string> = {
  // PeerJS reads only the browser's name from it. It would also patch WebRTC in the whole page around an embed.
  'webrtc-adapter': 'export default { browserDetails: {} };',
  // For the `binary` serialization, which a table refuses.
  'peerjs-js-binarypack': 'export const pack = () => {}, unpack = pack;',
};

/** The log is off unless a Peer is given `debug`, which none is. */
function withoutLog(code: string): string {
  const logger = /(\(0, [\w$]+\))\.logLevel = /.exec(code)![1];
  return ['log', 'warn', 'error'].reduce((rest, level) => rest.replaceAll(`${logger}.${level}(`, 'false && $&'), code);
}

export const slimPeerJs = (): Plugin => ({
  name: 'slim-peerjs',
  enforce: 'pre',
  resolveId: (id) => (Object.hasOwn(LEFT_OUT, id) ? `\0${id}` : undefined),
  transform: (code, id) => (id.endsWith('peerjs/dist/bundler.mjs') ? withoutLog(code) : undefined),
  load: (id) => (id.startsWith('\0') ? LEFT_OUT[id.slice(1)] : undefined),
});
