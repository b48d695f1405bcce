// Whom the table is waiting for, and how to go on without them.
import { msg, str } from '@lit/localize';
import type { Session } from '../../machines/table/session.ts';
import type { TableView } from '../../machines/table/view.ts';
import { dealStep } from '../../src/log/deals.ts';
import { controller, enoughWitnesses, need, seatOf, seatedDevices, weight } from '../../src/log/state.ts';
import { isolate, type Scene } from '../kit/board.ts';
import { formatList } from '../kit/language.ts';

export interface Holdup {
  text: string;
  ways: { id: string; label: string; take(): void }[];
}

/** `slow` says that the log has not moved for some seconds. */
export function holdup(
  session: Session,
  view: TableView,
  { state, names, sent }: Scene,
  slow: boolean,
): Holdup | undefined {
  const who = (devices: number[]): string => formatList(devices.map((device) => isolate(names[seatOf(state, device)])));
  const waitingFor = (devices: number[]): string => msg(str`Waiting for ${who(devices)}.`);
  const wanted = need(state);
  if (view.role === 'recovering') {
    const text = [
      view.missing.length ? waitingFor(view.missing) : msg('Reconnecting…'),
      sent ? msg('Your move will be sent when the table is back.') : '',
    ].join(' ');
    return {
      text,
      ways: view.mayGoOn ? [{ id: 'go-on', label: msg('Go on without them'), take: () => session.goOn() }] : [],
    };
  }
  if (!wanted || wanted.kind === 'over') return undefined;

  const away = seatedDevices(state).filter(
    (device) => device !== view.me && state.devices[device].away && weight(state, device),
  );
  const step = dealStep(state);
  const needed = step?.devices ?? (wanted.kind === 'move' ? [controller(state, wanted.seat)] : []);
  const blocking = away.filter((device) => needed.includes(device));
  const wantsRoll = wanted.kind === 'dice' || (wanted.kind === 'move' && (!!wanted.automatic || !state.deal));
  const lonely =
    wantsRoll &&
    !enoughWitnesses(state, seatedDevices(state).filter((device) => !state.devices[device].away).length) &&
    away.length > 0;
  if (!blocking.length && !lonely) {
    const others = needed.filter((device) => device !== view.me);
    if (slow && step && others.length)
      return {
        text: step.step === 'key' ? msg(str`The deck key is being withheld by ${who(others)}.`) : waitingFor(others),
        ways: [],
      };
    return slow && (sent || wanted.kind === 'dice')
      ? { text: msg('Waiting for the other devices to answer…'), ways: [] }
      : undefined;
  }

  const absent = blocking.length ? blocking : away;
  const ways: Holdup['ways'] = absent.map((device) => ({
    id: 'stand-in',
    label: msg(str`Let a bot play for ${who([device])}`),
    take: () => session.ask({ type: 'replace', device }),
  }));
  if (!blocking.length)
    ways.unshift({
      id: 'roll-alone',
      label: msg('Go on with marked rolls'),
      take: () => session.ask({ type: 'alone' }),
    });
  const why = !blocking.length
    ? msg('A fair roll needs a second device.')
    : state.deal && view.role === 'hosting'
      ? msg('With a bot, this round is dealt again.')
      : '';
  return { text: `${waitingFor(absent)} ${why}`, ways: view.role === 'hosting' ? ways : [] };
}
