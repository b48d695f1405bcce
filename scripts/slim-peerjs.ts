// Leaves out the two libraries that PeerJS imports and a raw data channel never calls.
import type { Plugin } from 'vite';

export const LEFT_OUT: Record<string, string> = {
  // PeerJS reads only the browser's name from it. It would also patch WebRTC in the whole page around an embed.
  'webrtc-adapter': 'export default { browserDetails: {} };',
  // For the `binary` serialization, which a table refuses.
  'peerjs-js-binarypack': 'export const pack = () => {}, unpack = pack;',
};

export const slimPeerJs = (): Plugin => ({
  name: 'slim-peerjs',
  enforce: 'pre',
  resolveId: (id) => (Object.hasOwn(LEFT_OUT, id) ? `\0${id}` : undefined),
  load: (id) => (id.startsWith('\0') ? LEFT_OUT[id.slice(1)] : undefined),
});
