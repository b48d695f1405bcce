// Leaves out what PeerJS has and a raw data channel never calls: two libraries, media, other serializations, a debug log,
// its list of browsers, some accessors and the broker's HTTP API.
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

/** What a Peer reads of `util`, given its own ICE servers. As in PeerJS, a connection that cannot be made means no WebRTC. */
const UTIL = `{
  CLOUD_HOST: '0.peerjs.com',
  CLOUD_PORT: 443,
  isSecure: () => location.protocol === 'https:',
  validateId: $9a84a32bf0bf36bb$export$f35f128fd59ea256,
  randomToken: $0e5fd1585784c252$export$4e61f672936bec77,
  supports: { data: (() => { try { return !new RTCPeerConnection().close(); } catch {} })() },
}`.replaceAll('$', '$$$$');

/** An offer of any other kind is then ignored, as one of an unknown kind is. */
const RAW_ONLY: [RegExp, string][] = [
  [/(this\._serializers = \{\s+raw: [^\n]+)[^}]+/, '$1'],
  [/payload\.type === \S+ \S+\.Media/, 'false'],
  [/payload\.type === \S+ \S+\.Data/, '$& && payload.serialization === "raw"'],
  [/ call\(peer, stream, options = \{\}\) \{.*?\n {4}\}/s, ''],
  [/static #_ = this\.ID_PREFIX = "mc_";/, ''],
  [/if \(this\.connection\.type === \S+ \S+\.Media && options\._stream\)[^\n]+/, ''],
  [/ {8}peerConnection\.ontrack = \(evt\).*?\n {8}\};/s, ''],
  [/ {4}(_addTracksToConnection|_addStreamToMediaConnection)\([^\n]+\{\n.*?\n {4}\}/gs, ''],
  // Nor does a table rewrite its offers.
  [/if \(this\.connection\.options\.sdpTransform &&[^\n]+/g, ''],
  // It closes a channel without flushing it, and replaces a Peer that has lost its broker.
  [/(?<=\*\/) reconnect\(\) \{.*?\n {4}\}/s, ''],
  [/options\?\.flush/g, 'false'],
  // The API gives out ids and lists peers. A table always brings its own id.
  [/this\._api = new [^\n]+/, ''],
  [/(?<=\*\/) listAllPeers\(cb.*?\n {4}\}/s, ''],
  [/else this\._api\.retrieveId[^\n]+/, ''],
  // Neither PeerJS nor a table asks for lists of listeners or connections.
  [/\S+\.prototype\.(eventNames|listeners|listenerCount) = function.*?\n\};/gs, ''],
  [/ get connections\(\) \{.*?\n {4}\}/s, ''],
  // The emitter's general way to call a listener follows these shortcuts.
  [/switch\(len\)\{\s+case 1:\s+return.*?\}/s, ''],
  [/(?<=switch\(len\)\{)\s+case 1:\s+listeners.*?(?=default:)/s, ''],
  [/new class \{\s+isWebRTCSupported.*?^\}\(\);/ms, '{};'],
  [/^class \$4f4134156c446392\$.*?^(const \S+) = new [^\n]+/ms, `$1 = ${UTIL};`],
  [/^\$parcel\$export\([^\n]+/gm, ''],
  [/if \(this\._options\.logFunction\).*?debug \|\| 0;/s, ''],
  [/new \S+\$Logger\(\)/, '{}'],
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
