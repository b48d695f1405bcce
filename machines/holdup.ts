// Whom a table is waiting for, as one device sees it, and the ways in which its player can go on without them.
import { due } from '../src/log/due.ts';
import type { Body, Ruling } from '../src/log/entry.ts';
import { isSerious, marksOf } from '../src/log/fairness.ts';
import { presentGame, type Mark } from '../src/log/marks.ts';
import { awaitingConsent, carries, isPlaying, motionOn } from '../src/log/rulings.ts';
import { devicesIn, hasLinks, isOver, playingDevices, weight, type Motion, type TableState } from '../src/log/state.ts';
import { lacksWitness } from '../src/log/witnesses.ts';
import { isAutomatic, neededMotions, yetToSign } from './table/signatures.ts';
import type { TableView } from './table/view.ts';

/** `go-on` takes the table over without a majority. The others ask for entries. */
export interface Way {
  id: 'go-on' | 'roll-alone' | 'stand-in' | 'remove';
  device?: number;
  asks: Body[];
}

export interface Holdup {
  cause: 'majority' | 'host' | 'turn' | 'key' | 'cards' | 'witness';
  devices: number[];
  ways: Way[];
}

/** The late devices that should by now have signed a ruling on this one by themselves. */
const refusers = ({ state, late }: TableView, device: number): number[] =>
  yetToSign(neededMotions(state!, device).filter(isAutomatic), late);

const signersOn = (view: TableView, device: number): number[] =>
  view.present.filter((other) => other !== device && !refusers(view, device).includes(other));

const canAgree = (view: TableView, device: number): boolean => carries(view.state!, signersOn(view, device));

/** A device that has stepped out comes back in to sign, if it still runs and sees the same device hold the table up. */
const canBeJoined = (view: TableView, device: number): boolean =>
  view.late.includes(device) &&
  view.present.includes(device) &&
  signersOn(view, device).some((other) => view.state!.devices[other].steppedOut && weight(view.state!, other));

/** A ruling as this device can ask for it: by its signature, or else as the host's marked act. */
export function rulingOn(view: TableView, ruling: Ruling, device: number): Body | undefined {
  const { state, me, role } = view;
  if (device === me) return undefined;
  if (!canAgree(view, device) && !canBeJoined(view, device))
    return role === 'hosting' ? { type: 'rule', ruling, device, force: true } : undefined;
  const maySign = devicesIn(state!).includes(me) && !motionOn(state!, ruling, device)?.signers.includes(me);
  return maySign ? { type: 'rule', ruling, device } : undefined;
}

/** A note counts against those whom it names, and only on the word of `noter`. */
function hasHeldUpBefore({ state }: TableView, device: number, noter?: number): boolean {
  const isAgainst = (mark: Mark): boolean =>
    mark.id === undefined ? mark.device === device : mark.device === noter && mark.against.includes(device);
  return marksOf(state!, presentGame(state!)).filter(isSerious).some(isAgainst) || !!state!.devices[device].replaced;
}

function waysWithout(view: TableView, device: number, isGone: boolean): Way[] {
  const state = view.state!;
  const way = (id: Way['id'], ruling: Ruling): Way[] => {
    const ask = rulingOn(view, ruling, device);
    return ask && (isGone || canAgree(view, device) || canBeJoined(view, device)) ? [{ id, device, asks: [ask] }] : [];
  };
  const hasComeBack = state.devices[device].replaced && weight(state, device) > 0;
  return [
    ...(weight(state, device) ? way('stand-in', 'replace') : []),
    // Its device could take the seat back, and start again.
    ...((!isGone || view.present.includes(device) || hasComeBack) && hasHeldUpBefore(view, device, view.me)
      ? way('remove', 'remove')
      : []),
  ];
}

/** Rulings that another player has asked for, and that this one may agree to. */
export const proposedWays = (state: TableState, me: number): (Way & Motion)[] =>
  state.motions.flatMap((motion) => {
    const { ruling, device, signers } = motion;
    const isOpen = device !== me && !signers.includes(me) && devicesIn(state).includes(me);
    if (!isOpen || (ruling !== 'replace' && ruling !== 'remove') || !isPlaying(state)) return [];
    return { ...motion, id: ruling === 'remove' ? ruling : 'stand-in', asks: [{ type: 'rule', ruling, device }] };
  });

function rollAlone(view: TableView, devices: number[]): Way[] {
  const state = view.state!;
  if (view.role !== 'hosting' || devices.some((device) => canAgree(view, device))) return [];
  const blocking = devices.filter((device) => state.roll || !state.devices[device].away);
  const forced = blocking.map((device): Body => ({ type: 'rule', ruling: 'away', device, force: true }));
  return [{ id: 'roll-alone', asks: [...forced, { type: 'alone' }] }];
}

/** `slow` says that the log has stood still for some seconds. */
export function holdupOf(view: TableView, slow: boolean): Holdup | undefined {
  const { state, me, role, missing, late, owing, silent, stalling } = view;
  if (!state) return undefined;
  const goOn: Way[] = view.mayGoOn ? [{ id: 'go-on', asks: [] }] : [];
  if (role === 'recovering') {
    // A result can be looked at without anyone else.
    if (isOver(state) && !view.asked.length && view.wishes[view.keys[0]]?.rematch !== state.games.length)
      return undefined;
    const lateHost = late.filter((device) => device === state.host && device !== me);
    const devices = [...new Set([...missing, ...lateHost, ...stalling, ...owing.filter((device) => device !== me)])];
    return { cause: 'majority', devices, ways: goOn };
  }
  // A host that has not signed may still hear the other device, and nobody can tell which of the two is at fault.
  const unsigned = playingDevices(state).filter((device) => refusers(view, device).includes(state.host));
  if (view.mayGoOn) return { cause: unsigned.length ? 'turn' : 'host', devices: [state.host, ...unsigned], ways: goOn };

  const leavers = awaitingConsent(state, me);
  const agreeTo = (device: number): Way => ({
    id: 'stand-in',
    device,
    asks: [{ type: 'rule', ruling: 'replace', device }],
  });
  if (leavers.length) return { cause: 'cards', devices: leavers, ways: leavers.map(agreeTo) };

  // A guest may lack a connection to another, so where the table can rule on absence it goes by the log.
  const isGone = (device: number): boolean =>
    device !== me && (!!state.devices[device].away || (silent.includes(device) && !canAgree(view, device)));
  const isLate = (device: number): boolean => isGone(device) || late.includes(device);
  const without = (devices: number[]): Way[] => devices.flatMap((device) => waysWithout(view, device, isGone(device)));
  const andHoldouts = (devices: number[]): number[] => [
    ...new Set([...devices, ...devices.flatMap((device) => yetToSign(neededMotions(state, device), late))]),
  ];
  const wanted = isPlaying(state) ? due(state) : undefined;
  const blocking = wanted && wanted.kind !== 'links' ? wanted.devices.filter(isLate) : [];
  // A dealer that is there may only look late, because the host holds its steps back.
  const mayBeFramed = wanted?.kind === 'deck' && !blocking.some(isGone);
  if (blocking.length) {
    const others = mayBeFramed ? [...late.filter((device) => device === state.host), ...stalling] : [];
    const devices = andHoldouts([...blocking, ...others]);
    return { cause: wanted!.kind === 'key' ? 'key' : 'turn', devices, ways: without(blocking) };
  }

  let witnesses = owing.filter((device) => device !== me && (slow || isGone(device)));
  if (wanted?.kind === 'move' && (wanted.automatic || !state.dealt) && !witnesses.length)
    witnesses = playingDevices(state).filter((device) =>
      state.devices[device].away
        ? lacksWitness(state) && device !== me
        : !hasLinks(state.devices[device]) && isLate(device),
    );
  if (witnesses.length)
    return {
      cause: 'witness',
      devices: andHoldouts(witnesses),
      ways: [
        ...rollAlone(view, witnesses),
        // A note also names honest devices that were near, so none cuts this wait short.
        ...without(witnesses.filter((device) => isLate(device) || hasHeldUpBefore(view, device))),
      ],
    };
  // A slow host runs up others' time too, so this is no cause for a bot. Each device's own deadlines lead to a way on.
  if (stalling.length) return { cause: 'turn', devices: stalling, ways: [] };
  return late.includes(state.host) ? { cause: 'host', devices: [state.host], ways: [] } : undefined;
}
