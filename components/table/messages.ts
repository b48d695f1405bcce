// What went wrong, and what to do about it.
import { msg, str } from '@lit/localize';
import type { Ending, Notice, Trouble } from '../../machines/table/view.ts';
import type { LastGame } from '../../src/log/marks.ts';
import type { StorageFault } from '../../src/log/table-store.ts';
import type { Foul } from '../../src/log/violation.ts';
import type { Goodbye } from '../../src/net/messages.ts';
import { hasRelay, type Route } from '../../src/net/route.ts';
import { lackingText } from '../kit/lacking.ts';
import { isolate } from '../kit/language.ts';
import { reasonText } from '../kit/reasons.ts';

const nameAt = (names: string[], seat: number | null): string =>
  seat !== null && names[seat] ? isolate(names[seat]) : msg('Someone');

const newerText = (): string =>
  msg('This table uses a newer version of Dicelink. If this page does not update by itself, reload it.');

export const noWebRtcText = (): string =>
  msg(
    'This browser has no WebRTC, which playing with others needs. Lockdown Mode and some extensions switch it off. Allow it for this site, or open the link in another browser.',
  );

export function troubleText(trouble: Trouble, route: Route): string {
  if (trouble === 'newer') return newerText();
  if (trouble === 'older')
    return msg(
      'Another player has an older version of Dicelink. They should close its tabs and open the link again. Still trying…',
    );
  if (trouble === 'no-webrtc') return noWebRtcText();
  if (trouble === 'broker')
    return msg(
      'The broker that introduces players cannot be reached. Check your connection, or the broker in the settings. Still trying…',
    );
  if (trouble === 'no-host')
    return msg('The host is not there. Ask them to open the table again, or to send a new link. Still trying…');
  return hasRelay(route)
    ? msg(
        'The table was found, but the network blocks the connection. Try another network, or check the TURN server in the settings.',
      )
    : msg(
        'The table was found, but the network blocks a direct connection. A TURN server is needed: the host can add one in the settings. Or try another network.',
      );
}

export const foulText = ({ seat, reason, entry }: Foul, names: string[]): string =>
  msg(
    str`The game has stopped. ${nameAt(names, seat)} broke the rules: ${reasonText(reason)} (entry ${entry}). Save the record as proof.`,
  );

const LIMIT_TEXTS: Partial<Record<Goodbye, () => string>> = {
  flood: () => msg('too many messages'),
  oversize: () => msg('a message that was too large'),
};
const limitText = (why: Goodbye): string => LIMIT_TEXTS[why]?.() ?? msg('a message that made no sense');

export function endingText(ending: Exclude<Ending, { kind: 'crashed' }>): string {
  if (ending.kind === 'taken') return msg('This table is now open in another tab.');
  if (ending.kind === 'newer') return newerText();
  if (ending.kind === 'game') return lackingText(ending.lacks);
  if (ending.kind === 'moved')
    return ending.arrived
      ? msg('Your seat is now on your other device.')
      : msg(
          'Your seat has been sent to another device. Take it back only if it did not arrive there: one seat on two devices counts as cheating.',
        );
  if (ending.kind === 'seat-link')
    return {
      used: msg('This seat link has been used, or the device that made it is not open at the table.'),
      occupied: msg('This browser already has a seat at this table, so it cannot take another.'),
      storage: msg('This browser keeps no data, so it cannot take a seat over. Use another browser.'),
    }[ending.fault];
  if (ending.why === 'locked') return msg('The host has locked this table.');
  if (ending.why === 'renewed') return msg('The host has replaced this invite. Ask for the new link.');
  if (ending.why === 'removed') return msg('The host has removed you from this table.');
  if (ending.why === 'crowded') return msg('This table has no room for more watchers. Try again later.');
  return msg(str`The host dropped this device for ${limitText(ending.why)}. Try again in a minute.`);
}
/** These stay on screen until they are closed. */
export const isLasting = (notice: Notice): boolean =>
  notice.kind === 'last-game'
    ? notice.isMarked
    : ['storage', 'refused', 'overruled', 'inherited'].includes(notice.kind);

function storageText(fault: StorageFault): string {
  if (fault === 'corrupt')
    return msg('Part of this saved table was damaged. The other players can supply what is missing.');
  return fault === 'full'
    ? msg(
        'This browser’s storage is full, so new moves will not be kept if you reload. You can still save the game as a file.',
      )
    : msg(
        'This browser keeps no data, so your seat and this game will not be kept if you reload. You can still save the game as a file.',
      );
}

export const inheritedText = (): string =>
  msg(
    'This seat came from another device, which can know its dice and cards. If that is not your own, ask for an ordinary invite.',
  );

export function lastGameText({ botMoves, isMarked }: LastGame): string {
  const text = msg(str`Moves that a bot made for you in the last game: ${botMoves}.`);
  return isMarked ? `${text} ${msg('That game is marked. Save the record to see why.')}` : text;
}

export function noticeText(notice: Notice, names: string[]): string {
  switch (notice.kind) {
    case 'refused':
      return msg(str`A request from ${nameAt(names, notice.seat)} was refused: ${reasonText(notice.reason)}.`);
    case 'dropped-peer':
      return msg(str`${nameAt(names, notice.seat)} was dropped for ${limitText(notice.why)}.`);
    case 'dropped-entries':
      return msg(str`Moves that the new host had not seen were taken back: ${notice.count}.`);
    case 'overruled':
      return msg(str`${nameAt(names, notice.seat)} tried to go on without players who are here. That was refused.`);
    case 'inherited':
      return inheritedText();
    case 'last-game':
      return lastGameText(notice);
    case 'new-host':
      return msg(str`${nameAt(names, notice.seat)} is now the host.`);
    case 'not-done':
      return msg(str`That was not done: ${reasonText(notice.reason)}.`);
    case 'storage':
      return storageText(notice.fault);
  }
}
