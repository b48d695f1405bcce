// All that the table's charts can reach, and the actors through which they listen.
import { fromCallback, type AnyEventObject, type EventObject } from 'xstate';
import type { Vault } from '../../src/fair/vault.ts';
import type { BotView } from '../../src/game/bot.ts';
import type { Games, Move } from '../../src/game/game.ts';
import type { Evidence } from '../../src/log/adoption.ts';
import type { Tools } from '../../src/log/branch.ts';
import type { Body } from '../../src/log/entry.ts';
import type { Replica } from '../../src/log/replica.ts';
import type { TableState } from '../../src/log/state.ts';
import type { TableStore } from '../../src/log/table-store.ts';
import type { Clock } from '../../src/net/clock.ts';
import type { Inbox } from '../../src/net/inbox.ts';
import type { Mesh } from '../../src/net/mesh.ts';
import type { Message, MessageOf } from '../../src/net/messages.ts';
import type { Network } from '../../src/net/network.ts';
import type { OwnChains } from './own-chains.ts';
import type { Situation } from './situation.ts';
import type { Ending, Notice } from './view.ts';

/** What a session is given by its surroundings: a browser, or the simulation. */
export interface Services {
  games: Games;
  vault: Vault;
  network: Network;
  store: TableStore;
  clock: Clock;
  think(view: BotView): Promise<Move>;
  /** Milliseconds before a bot moves. */
  pace(state: TableState): number;
  breathe?: Tools['breathe'];
  /** Hears of each move as it enters this device's log, but not of those from before it came. */
  onMove?(seat: number, move: Move): void;
}

export interface Ports extends Pick<Services, 'games' | 'vault' | 'clock' | 'think' | 'pace'> {
  readonly replica: Replica;
  readonly mesh: Mesh;
  readonly inbox: Inbox;
  readonly chains: OwnChains;
  situation(): Situation;
  /** Calls the listener with each new situation. Returns the way to stop. */
  watch(listener: (situation: Situation) => void): () => void;
  ask(body: Body): void;
  notify(notice: Notice): void;
  stop(ending: Ending, evidence?: Evidence): void;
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

/** An actor that sends its chart a `SITUATION` whenever one of the things that matter to it has changed. */
export const watching = (matters: (input: ChartInput) => unknown[]) =>
  fromCallback<EventObject, Ports>(({ input: ports, sendBack }) => {
    let known: unknown[] | undefined;
    return ports.watch((situation) => {
      const now = matters({ ports, situation });
      if (known?.length === now.length && known.every((value, index) => value === now[index])) return;
      known = now;
      sendBack({ type: 'SITUATION', situation });
    });
  });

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
