import { msg } from '@lit/localize';
import type { PairingProblem } from '../../../machines/pairing.ts';
import { noWebRtcText } from '../messages.ts';

export const PROBLEMS: Record<PairingProblem, () => string> = {
  foreign: () =>
    msg('That is no pairing code. On a phone at the table, choose “Add a phone nearby”, and use its code.'),
  cut: () => msg('This code is cut off or damaged. Copy all of it, or scan it.'),
  newer: () =>
    msg('This code is from a newer version of Dicelink. Open the app once while you are online, and it updates.'),
  'other-table': () =>
    msg('This code is for another table. To join that one, go to Home and choose “Join a phone nearby”.'),
  own: () => msg('That is this phone’s own code. Give it to the other phone, and use that phone’s code here.'),
  used: () => msg('This code has been used. Each one serves one phone, so begin again with a new one.'),
  stale: () => msg('This answers an older code. Let the other phone read the one shown here.'),
  reply: () =>
    msg('This is a second code, meant for the phone that showed the first. Ask a phone at the table for a first code.'),
  apart: () =>
    msg(
      'The two phones cannot reach each other. Put both on one Wi-Fi or hotspot, allow the camera on both, and begin again with this new code.',
    ),
  expired: () => msg('The last code has run out, so begin again.'),
  'no-webrtc': noWebRtcText,
};
