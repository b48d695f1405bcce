// What one `<dicelink-table>` shows: home or a table, and over either a dialog or a replay.
import { assign, enqueueActions, forwardTo, fromPromise, not, raise, sendTo, setup, type SnapshotFrom } from 'xstate';
import { botView, isOver, seatOf } from '../src/log/state.ts';
import { inviteCode } from '../src/net/invite.ts';
import { LISTING_LIFETIME } from '../src/net/lan.ts';
import type { Listing } from '../src/net/listings.ts';
import type { SavedTable } from '../src/store/saved-tables.ts';
import { coachChart, type Consultation, type Question } from './coach.ts';
import type { DialogName, Platform, SavedFile, Visit } from './platform.ts';
import { isScreen, seatToPlay } from './seats.ts';
import { sessionActor, type SessionCommand, type SessionReport } from './session-actor.ts';
import type { TableView } from './table/view.ts';

/** What the elements and the browser can ask for. */
export type AppCommand =
  | SessionCommand
  | { type: 'OPEN'; visit: Visit }
  | { type: 'REOPEN'; reclaims?: boolean }
  | { type: 'LEAVE' }
  | { type: 'BROKEN_INVITE' }
  | { type: 'PARK' }
  | { type: 'DELETE'; id: string }
  /** `game` is the game, from 1, at whose end a replay opens, and `code` what a pairing begins with. */
  | { type: 'SHOW'; dialog: DialogName; subject?: string | Blob; game?: number; code?: string }
  | { type: 'CLOSE' }
  | { type: 'NEXT' }
  | { type: 'LIST'; listed: boolean };

/** What lasts as long as one stay at a table. */
export interface AtTable {
  visit?: Visit;
  view?: TableView;
  /** The view before, from which the chart tells what has just happened. */
  earlier?: TableView;
  consultation: Consultation;
  said?: { text: string; accepted: boolean };
  saveFailed?: boolean;
  savedFile?: SavedFile;
}

export interface AppContext extends AtTable {
  platform: Platform;
  saved: SavedTable[];
  listed: Listing[];
  brokenInvite?: boolean;
  wanted?: Extract<AppCommand, { type: 'SHOW' }>;
  dialog?: DialogName;
  /** What the replay shows. */
  file?: Blob;
}

const AWAY_FROM_TABLE: AtTable = {
  visit: undefined,
  view: undefined,
  earlier: undefined,
  consultation: {},
  said: undefined,
  saveFailed: undefined,
  savedFile: undefined,
};

const roundsOf = ({ state }: TableView): number => (state?.play && state.rules!.roundsScored?.(state.play)) || 0;
const inInterlude = ({ state }: TableView): boolean => !!state?.play && !!state.rules!.isInterlude?.(state.play);
const isSameGame = (a: TableView, b: TableView): boolean => !!a.state?.play && a.state.lobbyAt === b.state?.lobbyAt;
const summaryOf = (view: TableView): string => `${view.state?.table} ${view.state?.lobbyAt} ${roundsOf(view)}`;
const progressOf = (view?: TableView): string =>
  `${view?.role} ${view?.state?.head} ${view?.asked.some(({ type }) => type === 'move')}`;

/** A hint appears only once the log shows everyone that it was taken. Taking it again asks again. */
function hintDue({ view, consultation: { question } }: AppContext): Question | undefined {
  const [{ state, hands }, seat] = [view!, seatToPlay(view!)];
  if (!state || seat === undefined || (state.dealt && !hands[seat])) return undefined;
  const taken = state.marks.findLast(({ kind, entry }) => kind === 'hint' && entry > state.playedAt)?.entry;
  const isNew = taken && (question?.step !== state.step || question.taken !== taken);
  return isNew ? { view: botView(state, seat, hands[seat]), step: state.step, taken } : undefined;
}

export const appChart = setup({
  types: {} as {
    context: AppContext;
    events: AppCommand | SessionReport;
    input: { platform: Platform };
    tags: 'summary' | 'interlude' | 'listed' | 'waiting' | 'slow';
  },
  actors: {
    session: sessionActor,
    coach: coachChart,
    loadSaved: fromPromise(({ input }: { input: Platform }) => input.savedTables().catch(() => [])),
    loadListed: fromPromise(({ input }: { input: Platform }) => input.listedTables!()),
    deleteTable: fromPromise(({ input: { platform, id } }: { input: { platform: Platform; id: string } }) =>
      platform.deleteTable(id).catch(() => {}),
    ),
    loadDialog: fromPromise(({ input: { platform, wanted } }: { input: AppContext }) =>
      platform.loadDialog(wanted!.dialog, wanted!.subject),
    ),
  },
  actions: {
    keep: assign((_, change: Partial<AppContext>) => change),
    beginVisit: assign((_, visit: Visit) => ({ ...AWAY_FROM_TABLE, visit, brokenInvite: false })),
    endVisit: assign((_, brokenInvite: boolean) => ({ ...AWAY_FROM_TABLE, brokenInvite })),
    visitAgain: assign(({ context: { visit, view } }, reclaims?: boolean) => ({
      ...AWAY_FROM_TABLE,
      visit: { invite: view?.ending?.kind === 'seat-link' ? visit!.invite : view!.invite, reclaims },
    })),
    keepUnread: ({ context: { platform, view } }, unread: boolean) =>
      platform.keepUnread(unread ? summaryOf(view!) : undefined),
    sayReading: sendTo('session', (_, reading: boolean) => ({ type: 'table.read', reading })),
    closeDialog: raise({ type: 'CLOSE' }),
    keepView: assign(({ context }, view: TableView) => ({ view, earlier: context.view })),
    askForHint: enqueueActions(({ context, enqueue }) => {
      const question = hintDue(context);
      if (question) enqueue.sendTo('coach', { type: 'ASK', question });
    }),
    passToSession: forwardTo('session'),
    forgetEarlier: assign(({ context }) => ({ earlier: context.view })),
    list({ context: { platform, view } }) {
      const { table, seats, host, game, play } = view!.state!;
      const { name } = seats[seatOf(view!.state!, host)] ?? view!.state!.devices[host];
      const closed = !!play || seats.length >= game.seats[1];
      platform.listTable(table, { name, game: game.id, seats: seats.length, closed, invite: inviteCode(view!.invite) });
    },
    unlist: ({ context }) => context.platform.listTable(context.view!.state!.table),
  },
  guards: {
    isOnLan: ({ context }) => !!context.platform.listedTables,
    isScreen: ({ context: { view } }) => isScreen(view!),
    hasEnded: ({ context }) => !!context.view?.ending,
    hasLog: ({ context }) => !!context.view?.state,
    wasListed: ({ context: { platform, view } }) => !!view?.state && platform.wasListed(view.state.table),
    wantsListing: ({ event }) => event.type === 'LIST' && event.listed,
    roundWasScored: ({ context: { view, earlier } }) =>
      !!earlier && isSameGame(earlier, view!) && roundsOf(view!) > roundsOf(earlier) && !isOver(view!.state!),
    wasReading: ({ context: { platform, view, earlier } }) =>
      !earlier?.state && !!view?.state && platform.unread() === summaryOf(view),
    gameIsOver: ({ context: { view } }) => !view!.state!.play || isOver(view!.state!),
    interludeBegan: ({ context: { view, earlier } }) => !!earlier && inInterlude(view!) && !inInterlude(earlier),
    inInterlude: ({ context }) => inInterlude(context.view!),
    isProgress: ({ context, event }) => event.type === 'VIEW' && progressOf(event.view) !== progressOf(context.view),
    wantsReplay: ({ context }) => context.wanted!.dialog === 'replay',
  },
  // A wait shorter than `brief` is not worth a word.
  delays: {
    lanPoll: 3000,
    renewListing: LISTING_LIFETIME / 4,
    summary: 10_000,
    interlude: 2500,
    brief: 1500,
    slow: 3500,
  },
}).createMachine({
  id: 'app',
  context: ({ input }) => ({ ...input, ...AWAY_FROM_TABLE, saved: [], listed: [] }),
  type: 'parallel',
  states: {
    screen: {
      on: {
        OPEN: {
          actions: [{ type: 'beginVisit', params: ({ event }) => event.visit }, 'closeDialog'],
          target: '.table',
        },
        LEAVE: { actions: [{ type: 'endVisit', params: false }, 'closeDialog'], target: '.home' },
        PARK: { actions: [{ type: 'endVisit', params: false }, 'closeDialog'], target: '.parked' },
        BROKEN_INVITE: { actions: [{ type: 'endVisit', params: true }, 'closeDialog'], target: '.home' },
      },
      initial: 'parked',
      states: {
        // The element is in no page, or has yet to read its attributes and the page's address.
        parked: {},
        home: {
          type: 'parallel',
          states: {
            saved: {
              on: { DELETE: '.deleting' },
              initial: 'loading',
              states: {
                loading: {
                  invoke: {
                    src: 'loadSaved',
                    input: ({ context }) => context.platform,
                    onDone: { actions: { type: 'keep', params: ({ event }) => ({ saved: event.output }) } },
                  },
                },
                deleting: {
                  invoke: {
                    src: 'deleteTable',
                    input: ({ context, event }) => ({ platform: context.platform, id: 'id' in event ? event.id : '' }),
                    onDone: 'loading',
                  },
                },
              },
            },
            lan: {
              initial: 'absent',
              states: {
                absent: { always: { guard: 'isOnLan', target: 'looking' } },
                looking: {
                  invoke: {
                    src: 'loadListed',
                    input: ({ context }) => context.platform,
                    onDone: {
                      actions: { type: 'keep', params: ({ event }) => ({ listed: event.output }) },
                      target: 'known',
                    },
                  },
                },
                known: { after: { lanPoll: 'looking' } },
              },
            },
          },
        },
        table: {
          type: 'parallel',
          invoke: [
            {
              id: 'session',
              src: 'session',
              input: ({ context }) => ({ platform: context.platform, visit: context.visit! }),
            },
            {
              id: 'coach',
              src: 'coach',
              input: ({ context }) => ({ consult: context.platform.consult }),
              onSnapshot: {
                actions: { type: 'keep', params: ({ event }) => ({ consultation: event.snapshot.context }) },
              },
            },
          ],
          on: {
            'table.*': { actions: 'passToSession' },
            SAID: { actions: { type: 'keep', params: ({ event }) => ({ said: event }) } },
            SAVED: { actions: { type: 'keep', params: ({ event }) => ({ savedFile: event.file }) } },
            SAVE_FAILED: { actions: { type: 'keep', params: { saveFailed: true } } },
            REOPEN: {
              actions: { type: 'visitAgain', params: ({ event }) => event.reclaims },
              target: 'table',
              reenter: true,
            },
          },
          states: {
            stage: {
              on: { VIEW: { actions: [{ type: 'keepView', params: ({ event }) => event.view }, 'askForHint'] } },
              initial: 'playing',
              states: {
                playing: {
                  entry: 'forgetEarlier',
                  always: [
                    { guard: 'roundWasScored', target: 'summary' },
                    { guard: 'wasReading', target: 'summary' },
                    { guard: 'interludeBegan', target: 'interlude' },
                  ],
                },
                summary: {
                  tags: 'summary',
                  entry: [
                    { type: 'sayReading', params: true },
                    { type: 'keepUnread', params: true },
                  ],
                  on: { NEXT: 'read' },
                  after: { summary: { guard: 'isScreen', target: 'read' } },
                  always: { guard: 'gameIsOver', target: 'read' },
                },
                read: {
                  entry: [
                    { type: 'sayReading', params: false },
                    { type: 'keepUnread', params: false },
                  ],
                  always: 'playing',
                },
                interlude: {
                  tags: 'interlude',
                  after: { interlude: 'playing' },
                  always: { guard: not('inInterlude'), target: 'playing' },
                },
              },
            },
            wait: {
              on: { VIEW: { guard: 'isProgress', target: '.brief' } },
              initial: 'brief',
              states: {
                brief: { after: { brief: 'noticeable' } },
                noticeable: { tags: 'waiting', after: { slow: 'slow' } },
                slow: { tags: ['waiting', 'slow'] },
              },
            },
            listing: {
              initial: 'unknown',
              states: {
                unknown: {
                  always: [
                    { guard: 'wasListed', target: 'listed' },
                    { guard: 'hasLog', target: 'unlisted' },
                  ],
                },
                unlisted: { on: { LIST: { guard: 'wantsListing', target: 'listed' } } },
                listed: {
                  tags: 'listed',
                  exit: 'unlist',
                  on: { LIST: { guard: not('wantsListing'), target: 'unlisted' } },
                  always: { guard: 'hasEnded', target: 'unlisted' },
                  initial: 'fresh',
                  states: { fresh: { entry: 'list', after: { renewListing: { target: 'fresh', reenter: true } } } },
                },
              },
            },
          },
        },
      },
    },
    dialog: {
      on: {
        SHOW: { actions: { type: 'keep', params: ({ event }) => ({ wanted: event }) }, target: '.loading' },
        CLOSE: '.closed',
      },
      initial: 'closed',
      states: {
        closed: { entry: { type: 'keep', params: { dialog: undefined, wanted: undefined, file: undefined } } },
        loading: {
          invoke: {
            src: 'loadDialog',
            input: ({ context }) => context,
            onDone: [
              {
                guard: 'wantsReplay',
                actions: { type: 'keep', params: ({ event }) => ({ file: event.output }) },
                target: 'replay',
              },
              { target: 'open' },
            ],
            onError: 'closed',
          },
        },
        open: { entry: { type: 'keep', params: ({ context }) => ({ dialog: context.wanted!.dialog }) } },
        replay: { entry: { type: 'keep', params: { dialog: 'replay' } } },
      },
    },
  },
});

export type AppSnapshot = SnapshotFrom<typeof appChart>;
