// What ties a proof to one connection: both ends' DTLS certificates.
import type { Connection } from './network.ts';

/** Firefox accepts a certificate that matches any of several lines, so a second one could hide a broker in the middle. */
function onlyFingerprint(sdp = ''): string | undefined {
  const prints = new Set(sdp.toLowerCase().match(/a=fingerprint.*\S/g));
  return prints.size === 1 ? [...prints][0] : undefined;
}

/** Takes the caller's description, then the answerer's. Nothing unless each has one fingerprint. */
export function bindingOf(offer?: string, answer?: string): Pick<Connection, 'binding' | 'pair'> | undefined {
  const prints = [onlyFingerprint(offer), onlyFingerprint(answer)];
  return prints.includes(undefined) ? undefined : { pair: prints.join(), binding: prints.sort().join() };
}
