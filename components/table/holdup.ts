// Whom the table is waiting for, and how to go on without them.
import { msg, str } from '@lit/localize';
import { due } from '../../src/log/due.ts';
import { enoughWitnesses, seatOf, seatedDevices, weight } from '../../src/log/state.ts';
import { isolate } from '../kit/board.ts';
import { formatList } from '../kit/language.ts';
import type { Way } from './alert.ts';
import { ask } from './command.ts';
import type { Scene } from './scene.ts';

export interface Holdup {
  text: string;
  ways: Way[];
}

export function holdup({ view, names, player, waiting, slow }: Scene): Holdup | undefined {
  const { state } = view;
  if (!state) return undefined;
  const who = (devices: number[]): string => formatList(devices.map((device) => isolate(names[seatOf(state, device)])));
  const waitingFor = (devices: number[]): string => msg(str`Waiting for ${who(devices)}.`);
  if (view.role === 'recovering') {
    if (!waiting) return undefined;
    const text = [
      view.missing.length ? waitingFor(view.missing) : msg('Reconnecting…'),
      player?.sent ? msg('Your move will be sent when the table is back.') : '',
    ].join(' ');
    return {
      text,
      ways: view.mayGoOn ? [{ id: 'go-on', label: msg('Go on without them'), command: { type: 'table.goOn' } }] : [],
    };
  }
  const wanted = due(state);
  if (!wanted) return undefined;

  const away = seatedDevices(state).filter(
    (device) => device !== view.me && state.devices[device].away && weight(state, device),
  );
  // A roll goes on without a witness that is away.
  const needed = wanted.kind === 'links' ? [] : wanted.devices;
  const blocking = away.filter((device) => needed.includes(device));
  const wantsRoll = wanted.kind === 'links' || (wanted.kind === 'move' && (!!wanted.automatic || !state.deal));
  const lonely =
    wantsRoll &&
    !enoughWitnesses(state, seatedDevices(state).filter((device) => !state.devices[device].away).length) &&
    away.length > 0;
  if (!blocking.length && !lonely) {
    const others = needed.filter((device) => device !== view.me);
    if (slow && wanted.kind !== 'move' && others.length)
      return {
        text: wanted.kind === 'key' ? msg(str`The deck key is being withheld by ${who(others)}.`) : waitingFor(others),
        ways: [],
      };
    return slow && (player?.sent || wanted.kind === 'links')
      ? { text: msg('Waiting for the other devices to answer…'), ways: [] }
      : undefined;
  }

  const absent = blocking.length ? blocking : away;
  const ways: Holdup['ways'] = absent.map((device) => ({
    id: 'stand-in',
    label: msg(str`Let a bot play for ${who([device])}`),
    command: ask({ type: 'replace', device }),
  }));
  if (!blocking.length)
    ways.unshift({ id: 'roll-alone', label: msg('Go on with marked rolls'), command: ask({ type: 'alone' }) });
  const why = !blocking.length
    ? msg('A fair roll needs a second device.')
    : state.deal && view.role === 'hosting'
      ? msg('With a bot, this round is dealt again.')
      : '';
  return { text: `${waitingFor(absent)} ${why}`, ways: view.role === 'hosting' ? ways : [] };
}
