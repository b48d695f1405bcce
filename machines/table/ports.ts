// All that the table's charts can reach, and the actors through which they listen.
import { fromCallback, type AnyEventObject, type EventObject, type InspectionEvent } from 'xstate';
import type { Vault } from '../../src/fair/vault.ts';
import type { BotView } from '../../src/game/bot.ts';
import type { Games, Move } from '../../src/game/game.ts';
import type { Dissent } from '../../src/log/adoption.ts';
import type { Tools } from '../../src/log/branch.ts';
import type { Body } from '../../src/log/entry.ts';
import type { Replica } from '../../src/log/replica.ts';
import type { TableState } from '../../src/log/state.ts';
import type { TableStore } from '../../src/log/table-store.ts';
import type { Clock } from '../../src/net/clock.ts';
import type { Inbox } from '../../src/net/inbox.ts';
import type { Invite } from '../../src/net/invite.ts';
import type { Mesh, PrivateIds } from '../../src/net/mesh.ts';
import type { Message, MessageOf, Wish } from '../../src/net/messages.ts';
import type { Shortcuts } from '../../src/net/nearby/shortcuts.ts';
import type { Connection, Network } from '../../src/net/network.ts';
import type { Call, Rolling } from './calls.ts';
import { seatOfKey, type Knowledge, type Situation } from './situation.ts';
import type { Talk } from './talk.ts';
import type { Ending, Notice } from './view.ts';

/** What a session is given by its surroundings: a browser, or the simulation. */
export interface Services {
  games: Games;
  vault: Vault;
  network: Network;
  /** The table has taken on other brokers. */
  reroute?(invite: Invite): void;
  /** Loads what makes lines without a broker. Absent where there are none. */
  shortcuts?(key: string, send: (key: string, code: string) => void): Promise<Shortcuts>;
  store: TableStore;
  clock: Clock;
  think(view: BotView): Promise<Move>;
  /** Milliseconds before a bot moves. */
  pace(state: TableState): number;
  breathe?: Tools['breathe'];
  yieldTask?: Tools['yieldTask'];
  /** Hears of each move as it enters this device's log, but not of those from before it came. */
  onMove?(seat: number, move: Move): void;
}

export interface Ports extends Pick<Services, 'games' | 'vault' | 'clock' | 'think' | 'pace'> {
  readonly services: Services;
  readonly replica: Replica;
  readonly mesh: Mesh;
  readonly inbox: Inbox;
  /** By key: when a device that has sent a false proof is heard again. */
  readonly barredUntil: Record<string, number>;
  inspect?(event: InspectionEvent): void;
  tap?(tunnel: Connection, key: string): Connection;
  /** Puts these brokers before the table's other spare ones. */
  addBrokers(brokers: string[] | undefined): void;
  /** What the talk and the calls start from. */
  start: { talk?: unknown; wish?: Wish; privateIds?: PrivateIds };
  /** Once it has loaded. */
  talk?: Talk;
  /** Has the view made anew. */
  show(): void;
  rolling: Rolling;
  showRoll(rolling: Rolling): void;
  /** Hands this device's own call to the roll's chart. */
  roll(call: Call): void;
  situation(): Situation;
  learn(news: Partial<Knowledge>): void;
  /** Calls the listener with each new situation. Returns the way to stop. */
  watch(listener: (situation: Situation) => void): () => void;
  ask(body: Body): void;
  isMoving(): boolean;
  /** Signs a ruling, if there is a host to log it and the log allows it. */
  propose(ruling: Body): void;
  /** Wants another host than this device, for a while. */
  passOver(key: string): void;
  /** Has the other players sign against an entry that this device has refused. */
  dissent(dissent: Dissent): void;
  /** Stays with a candidate for as long as its ballot may last, so that the old host cannot go on beside it. */
  pledge(key: string): void;
  /** Paces each device's pleas, so that none can make this one flood the rest. */
  mayPlead(key: string): boolean;
  notify(notice: Notice): void;
  stop(ending: Ending): void;
  crash(error: unknown): void;
}

/** The input of every chart of the table, and the start of its context. */
export interface ChartInput {
  ports: Ports;
  situation: Situation;
}

export type SituationEvent = { type: 'SITUATION'; situation: Situation };

export const portsOf = ({ context }: { context: { ports: Ports } }): Ports => context.ports;

export const chartInput = ({ context: { ports, situation } }: { context: ChartInput }): ChartInput => ({
  ports,
  situation,
});

type Matters = (input: ChartInput) => unknown[];

/** Sends a `SITUATION` whenever one of the things that matter has changed. Returns the way to stop. */
export function watch(ports: Ports, matters: Matters, send: (event: SituationEvent) => void): () => void {
  let known: unknown[] | undefined;
  return ports.watch((situation) => {
    const now = matters({ ports, situation });
    if (known?.length === now.length && known.every((value, index) => value === now[index])) return;
    known = now;
    send({ type: 'SITUATION', situation });
  });
}

export const watching = (matters: Matters) =>
  fromCallback<EventObject, Ports>(({ input, sendBack }) => watch(input, matters, sendBack));

/** An actor that handles one kind of message while its state lasts. The next message waits for its promise. */
export const answering = <Type extends Message['t']>(
  type: Type,
  handle: (
    ports: Ports,
    sender: string,
    message: MessageOf<Type>,
    sendBack: (event: AnyEventObject) => void,
  ) => unknown,
) =>
  fromCallback<EventObject, Ports>(({ input, sendBack }) =>
    input.inbox.on(type, (sender, message) => handle(input, sender, message, sendBack)),
  );

export const tellSeated = ({ mesh, replica }: Ports, message: Message): void =>
  mesh.broadcast(message, ({ key }) => seatOfKey(replica.state, key) >= 0);
