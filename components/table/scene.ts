// All that the elements of an open table render.
import type { AppSnapshot } from '../../machines/app.ts';
import type { SavedFile } from '../../machines/platform.ts';
import { namesOf } from '../../machines/seats.ts';
import type { TableView } from '../../machines/table/view.ts';
import type { PlayerView } from '../../src/game/view.ts';
import type { Fairness } from '../../src/log/fairness.ts';
import type { Route } from '../../src/net/route.ts';
import { preferences } from '../../src/store/preferences.ts';
import { loadedScreen } from '../games/screens.ts';
import type { GameScreen } from '../kit/board.ts';
import { isStopped } from './stopped.ts';

export type Later = typeof import('./later.ts');

export interface Scene {
  view: TableView;
  names: string[];
  fairness?: Fairness;
  /** Absent in the lobby, and until `screen` and `later` have loaded. */
  player?: PlayerView;
  screen?: GameScreen;
  later?: Later;
  /** The invite, and the servers behind it. */
  url: string;
  route: Route;
  /** The table is on the LAN's list. */
  listed: boolean;
  /** The table was made for several people on this device. */
  passing?: boolean;
  /** The log has not moved for a moment; for some seconds. */
  waiting: boolean;
  slow: boolean;
  saveFailed?: boolean;
  /** The record that was last handed to the browser. */
  savedFile?: SavedFile;
  /** What became of the last line of chat. */
  said?: { text: string; accepted: boolean };
}

export function sceneOf(app: AppSnapshot, address: Pick<Scene, 'url' | 'route'>, later?: Later): Scene | undefined {
  const { view, visit, consultation, saveFailed, savedFile, said } = app.context;
  if (!view) return undefined;
  const showing = app.hasTag('summary') ? 'summary' : app.hasTag('interlude') ? 'interlude' : undefined;
  const screen = loadedScreen(view.state?.game.id);
  return {
    ...address,
    screen,
    later,
    view,
    saveFailed,
    savedFile,
    said,
    names: namesOf(view.state),
    fairness: view.state && later?.fairnessOf(view.state, view.me, view.own),
    player: view.state?.play &&
      screen &&
      later && {
        ...later.playerView(view, consultation, showing),
        confirming: preferences().confirm,
      },
    passing: visit!.passing,
    listed: app.hasTag('listed'),
    waiting: app.hasTag('waiting'),
    slow: app.hasTag('slow'),
  };
}

export function phaseOf({ view, player, screen }: Scene): string {
  const { state } = view;
  if (isStopped(view)) return 'stopped';
  if (!state || (state.play && !player)) return 'connecting';
  if (!player) return 'lobby';
  const { value } = player.snapshot;
  return screen!.phase?.(player) ?? (typeof value === 'string' ? value : Object.keys(value)[0]);
}
