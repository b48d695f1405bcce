// Leaves out what PeerJS has and a raw data channel never calls: two libraries, media, other serializations, a debug log
// and the broker's HTTP API.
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

/** An offer of any other kind is then ignored, as one of an unknown kind is. */
const RAW_ONLY: [RegExp, string][] = [
  [/(this\._serializers = \{\s+raw: [^\n]+)[^}]+/, '$1'],
  [/payload\.type === \S+ \S+\.Media/, 'false'],
  [/payload\.type === \S+ \S+\.Data/, '$& && payload.serialization === "raw"'],
  [/ call\(peer, stream, options = \{\}\) \{.*?\n {4}\}/s, ''],
  [/static #_ = this\.ID_PREFIX = "mc_";/, ''],
  // The API gives out ids and lists peers. A table always brings its own id.
  [/this\._api = new [^\n]+/, ''],
  [/ toString\(\) \{\s+return `Supports:.*?\n {4}\}/s, ''],
  [/ isUnifiedPlanSupported\(\) \{.*?\n {4}\}/s, ''],
];

function rawOnly(code: string): string {
  const missing = RAW_ONLY.find(([pattern]) => !pattern.test(code));
  if (missing) throw new Error(`PeerJS has changed: it no longer has ${missing[0]}`);
  return RAW_ONLY.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), code);
}

export const slimPeerJs = (): Plugin => ({
  name: 'slim-peerjs',
  enforce: 'pre',
  resolveId: (id) => (Object.hasOwn(LEFT_OUT, id) ? `\0${id}` : undefined),
  transform: (code, id) => (id.endsWith('peerjs/dist/bundler.mjs') ? rawOnly(withoutLog(code)) : undefined),
  load: (id) => (id.startsWith('\0') ? LEFT_OUT[id.slice(1)] : undefined),
});
