// A proof takes long to check, so a device that has sent a false one has to wait before its next is looked at.
import type { Entry } from '../../src/log/entry.ts';
import type { Reason } from '../../src/log/violation.ts';
import type { Ports } from './ports.ts';

/** No race makes an honest request fail for these. */
const REASONS: Reason[] = ['point', 'unproved', 'shuffle', 'split', 'share', 'challenge', 'unheld'];
const PAUSE = 5000;

/** Whether a request was refused for its proof. Then its sender is barred for a while. */
export function noteFalseProof({ barredUntil, clock }: Ports, sender: string, reason?: Reason): boolean {
  const isFalse = REASONS.includes(reason!);
  if (isFalse) barredUntil[sender] = clock.now() + PAUSE;
  return isFalse;
}

export const isBarred = ({ barredUntil, clock }: Ports, sender: string, entry: Entry): boolean =>
  ('deck' in entry || 'proof' in entry) && clock.now() < barredUntil[sender];
