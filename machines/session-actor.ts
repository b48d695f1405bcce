// A session as an actor of the app's chart: commands go in, and views come out.
import { fromCallback } from 'xstate';
import type { Body } from '../src/log/entry.ts';
import type { Wish } from '../src/net/messages.ts';
import type { Line } from '../src/net/nearby/line.ts';
import type { Platform, SavedFile, Visit } from './platform.ts';
import type { TableView } from './table/view.ts';

export type SessionCommand =
  | { type: 'table.ask'; body: Body }
  | { type: 'table.sit'; name: string }
  | { type: 'table.select'; positions: number[] }
  | { type: 'table.say'; text: string }
  | { type: 'table.wish'; wish: Wish }
  | { type: 'table.read'; reading: boolean }
  | { type: 'table.offerSeat'; wanted: boolean }
  | { type: 'table.replay'; game: number }
  | { type: 'table.goOnline' }
  | { type: 'table.paired'; line: Line }
  | { type: 'table.goOn' }
  | { type: 'table.move'; brokers: string[] }
  | { type: 'table.removeWatcher'; key: string }
  | { type: 'table.save' }
  | { type: 'table.crash'; message: string };

export type SessionReport =
  | { type: 'VIEW'; view: TableView }
  | { type: 'SAID'; text: string; accepted: boolean }
  | { type: 'SAVED'; file: SavedFile }
  | { type: 'SHOW'; dialog: 'replay'; subject: Blob; game: number }
  | { type: 'SAVE_FAILED' };

export const sessionActor = fromCallback<SessionCommand, { platform: Platform; visit: Visit }>(
  ({ input: { platform, visit }, sendBack, receive }) => {
    const report = (event: SessionReport): void => sendBack(event);
    const { session, addLine, close } = platform.openTable(visit, (view) => report({ type: 'VIEW', view }));
    for (const body of visit.asks ?? []) session.ask(body);
    report({ type: 'VIEW', view: session.view });

    receive((command) => {
      switch (command.type) {
        case 'table.ask':
          return session.ask(command.body);
        case 'table.sit':
          return session.sit(command.name);
        case 'table.select':
          return session.select(command.positions);
        case 'table.say':
          return report({ type: 'SAID', text: command.text, accepted: session.say(command.text) });
        case 'table.wish':
          return session.wish(command.wish);
        case 'table.read':
          return session.read(command.reading);
        case 'table.offerSeat':
          return session.offerSeat(command.wanted).catch(reportError);
        case 'table.replay':
          return session.record().then(
            (record) => report({ type: 'SHOW', dialog: 'replay', subject: new Blob([record]), game: command.game }),
            () => report({ type: 'SAVE_FAILED' }),
          );
        case 'table.goOnline':
          return session.goOnline();
        case 'table.paired':
          addLine(command.line);
          return session.view.online || session.view.role === 'opening' || session.goOnline();
        case 'table.goOn':
          return session.goOn();
        case 'table.move':
          return session.move(command.brokers);
        case 'table.removeWatcher':
          return session.removeWatcher(command.key);
        case 'table.crash':
          return session.close({ kind: 'crashed', message: command.message });
        case 'table.save':
          return session
            .signed()
            .then(() => session.record())
            .then((record) => report({ type: 'SAVED', file: platform.download(session.view.state!.game.id, record) }))
            .catch(() => report({ type: 'SAVE_FAILED' }));
      }
    });
    return close;
  },
);
