// All that the app's chart asks of a browser.
import type { Body } from '../src/log/entry.ts';
import type { Listing } from '../src/net/listings.ts';
import type { Line } from '../src/net/nearby/line.ts';
import type { SavedTable } from '../src/store/saved-tables.ts';
import type { Consult } from './coach.ts';
import type { Opening } from './table/opening.ts';
import type { Session } from './table/session.ts';
import type { TableView } from './table/view.ts';

export type DialogName =
  | 'menu'
  | 'people'
  | 'history'
  | 'rules'
  | 'keys'
  | 'fairness'
  | 'embed'
  | 'settings'
  | 'chat'
  | 'replay'
  | 'games'
  | 'move'
  | 'pair'
  | SideScreen;

/** These take the place of the home page, and are named for their game. */
export type SideScreen = `${'pad' | 'guide' | 'practice'}-${string}`;

export const isSideScreen = (name = ''): name is SideScreen => /^(pad|guide|practice)-/.test(name);

/** One stay at a table. */
export interface Visit extends Opening {
  /** What a new table starts with, such as its bots. */
  asks?: Body[];
  /** Several people will share this device. */
  passing?: boolean;
}

export interface SavedFile {
  name: string;
  text: string;
}

export interface Platform {
  /** `close` also frees the session's workers and listeners. */
  openTable(
    visit: Visit,
    onView: (view: TableView) => void,
  ): { session: Session; addLine(line: Line): void; close(): void };
  savedTables(): Promise<SavedTable[]>;
  deleteTable(id: string): Promise<void>;
  /** Absent unless a LAN server has served this page. */
  listedTables?(): Promise<Listing[]>;
  listTable(table: string, listing?: Listing): void;
  /** Whether this tab had the table on the list when it was reloaded. */
  wasListed(table: string): boolean;
  /** The summary that this tab was showing when it was reloaded. */
  unread(): string;
  keepUnread(summary?: string): void;
  download(game: string, record: string): SavedFile;
  /** Fetches a dialog's code. For a replay it gives the file, where `subject` is one or a saved table's id. */
  loadDialog(name: DialogName, subject?: string | Blob): Promise<Blob | undefined>;
  consult: Consult;
}
