// Whom the table is waiting for and what the others propose, in words, with a button for each way to go on.
import { msg, str } from '@lit/localize';
import { holdupOf, proposedWays, type Way as Exit } from '../../machines/holdup.ts';
import { isPlaying, motionOn } from '../../src/log/rulings.ts';
import { devicesIn, isBot, type TableState } from '../../src/log/state.ts';
import { isolate } from '../kit/language.ts';
import { deviceName, deviceNames } from '../kit/marks.ts';
import type { Way } from './alert.ts';
import { ask } from './command.ts';
import { handedOnLines } from './handed-on.ts';
import type { Scene } from './scene.ts';

export interface Prompt {
  id: string;
  text: string;
  ways: Way[];
  /** Set where the player may close it. */
  subject?: string;
}

function wayOf({ id, device, asks }: Exit, state: TableState): Way {
  if (id === 'go-on') return { id, label: msg('Go on without them'), commands: [{ type: 'table.goOn' }] };
  const commands = asks.map(ask);
  if (id === 'roll-alone') return { id, label: msg('Go on with marked rolls'), commands };
  const name = deviceName(state, device!);
  return { id, label: id === 'remove' ? msg(str`Remove ${name}`) : msg(str`Let a bot play for ${name}`), commands };
}

function fateOfCards(state: TableState, leavers: number[]): string | undefined {
  if (state.deal || (state.deck && leavers.length > 1)) return msg('With a bot, this round is dealt again.');
  const { deck } = state;
  if (!deck?.holders.includes(leavers[0])) return undefined;
  const others = { ...deck, dealers: deck.dealers.filter((dealer) => dealer !== leavers[0]) };
  const heir = deviceName(state, deck.handovers[leavers[0]]?.heir ?? state.cardRules!.keeperOf(state, others) ?? -1);
  return msg(str`The bot plays the same hand, so the device of ${heir} will know it.`);
}

function waitingPrompt({ view, player, waiting, slow }: Scene, state: TableState): Prompt | undefined {
  const { cause, devices = [], ways = [] } = holdupOf(view, slow) ?? {};
  if (!cause)
    return slow && player?.sent
      ? { id: 'waiting', text: msg('Waiting for the other devices to answer…'), ways: [] }
      : undefined;
  if (!waiting && (cause === 'majority' || cause === 'witness') && !view.late.length && !view.stalling.length)
    return undefined;
  const who = deviceNames(state, devices);
  const offers = (id: Exit['id']): boolean => ways.some((way) => way.id === id);
  const isForced = ways.some(({ asks }) => asks.some((body) => body.type === 'rule' && body.force));
  const agreed = state.motions.some(
    ({ ruling, device, signers }) => ruling === 'replace' && devices.includes(device) && signers.includes(view.me),
  );
  const sentences = [
    cause === 'key'
      ? msg(str`Waiting for the deck key of ${who}.`)
      : who
        ? msg(str`Waiting for ${who}.`)
        : msg('Reconnecting…'),
    cause === 'majority' && player?.sent && msg('Your move will be sent when the table is back.'),
    cause === 'host' && msg('That device hosts, and is not taking requests.'),
    offers('roll-alone') && msg('A fair roll needs a second device.'),
    cause === 'cards' && msg('A bot is to play on with those cards, and that takes everyone’s agreement.'),
    offers('stand-in') && fateOfCards(state, devices),
    offers('go-on') &&
      state.play &&
      msg('The game may have gone on elsewhere. If so, one side loses its moves when you meet again.'),
    (offers('go-on') || isForced) && state.play && msg('Going on without a majority marks the game.'),
    agreed && msg('A bot takes over once most of the others agree.'),
  ];
  return { id: 'waiting', text: sentences.filter(Boolean).join(' '), ways: ways.map((way) => wayOf(way, state)) };
}

function motionPrompts({ view: { me } }: Scene, state: TableState): Prompt[] {
  return proposedWays(state, me).map((way) => {
    const [by, name] = [deviceNames(state, way.signers), deviceName(state, way.device)];
    const text =
      way.id === 'remove'
        ? msg(str`Proposed by ${by}: remove ${name} for good.`)
        : msg(str`Proposed by ${by}: a bot plays for ${name}.`);
    return { id: 'motion', text: [text, fateOfCards(state, [way.device])].join(' ').trim(), ways: [wayOf(way, state)] };
  });
}

/** One newcomer at a time, so that a crowd of them cannot fill the screen. */
function claimPrompts({ view: { me, keys }, names }: Scene, state: TableState): Prompt[] {
  const device = state.devices.findIndex(
    ({ key }, each) =>
      keys.includes(key) &&
      state.moveRules?.maySeat(state, each) &&
      !motionOn(state, 'seat', each)?.signers.includes(me),
  );
  if (device < 0 || !devicesIn(state).includes(me)) return [];
  const { claims, last } = state.devices[device];
  const { name, seat } = claims!;
  const sentences = [
    msg(str`${isolate(name)} asks to take over from ${isolate(names[seat])}.`),
    state.games.at(-1)!.seats[seat].device === null ? '' : msg('Giving a person’s seat away marks the game.'),
  ];
  const way = { id: 'give-seat', label: msg('Agree'), commands: [ask({ type: 'rule', ruling: 'seat', device })] };
  return [{ id: 'claim', text: sentences.join(' ').trim(), ways: [way], subject: `${last}` }];
}

/** For a player whose seat a bot plays: when and how it comes back. */
function returnPrompts({ view: { me } }: Scene, state: TableState): Prompt[] {
  const seat = state.seats.findIndex(({ device }, each) => device === me && isBot(state, each));
  if (state.devices[me]?.benched) {
    const back = { id: 'take-back', label: msg('Take my seat back'), commands: [ask({ type: 'back' })] };
    return [{ id: 'benched', text: msg('The others have let a bot play for you.'), ways: [back] }];
  }
  if (seat < 0 || !isPlaying(state)) return [];
  const text = state.seats[seat].level
    ? msg('A bot is playing for you. Keep this page open: you get your seat back as soon as the table answers.')
    : msg(
        'A bot plays this hand to the end of the round. Keep this page open: you play from the next deal that your device has shuffled.',
      );
  return [{ id: 'returning', text, ways: [] }];
}

export function prompts(scene: Scene): Prompt[] {
  const { state } = scene.view;
  if (!state) return [];
  const motions = motionPrompts(scene, state);
  const wait = waitingPrompt(scene, state);
  const isInMotion = ({ label }: Way): boolean => motions.some(({ ways }) => ways[0].label === label);
  return [
    ...(wait ? [{ ...wait, ways: wait.ways.filter((way) => !isInMotion(way)) }] : []),
    ...motions,
    ...handedOnLines(state).map((text) => ({ id: 'hand-known', text, ways: [] })),
    ...claimPrompts(scene, state),
    ...returnPrompts(scene, state),
  ];
}
