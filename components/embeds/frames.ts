// A saved game as a series of positions.
import { GAMES } from '../../machines/games/registry.ts';
import type { Tools } from '../../src/log/branch.ts';
import { readRecord, type Reading } from '../../src/log/record-reader.ts';
import { due } from '../../src/log/due.ts';
import { isOver, type TableState } from '../../src/log/state.ts';
import { startVault } from '../../workers/vault-handle.ts';
import { breathe } from '../kit/breathe.ts';

export interface Frames {
  reading: Reading;
  /** The positions of each game in the record. */
  games: TableState[][];
  /** Each deal's hands, by its number. A deal that never ended stays sealed. */
  hands: Map<number, number[][]>;
}

const roundsOf = (state?: TableState): number => (state?.play && state.rules!.roundsScored?.(state.play)) || 0;

export const endsRound = (before: TableState | undefined, state: TableState): boolean =>
  roundsOf(state) > roundsOf(before);

export async function readFrames(
  file: string | Uint8Array,
  signal: AbortSignal,
  progress: Tools['progress'],
): Promise<Frames> {
  const { vault: checker, close } = startVault();
  signal.addEventListener('abort', close);
  const hands: Frames['hands'] = new Map();
  const games: Frames['games'] = [];
  let before: TableState | undefined;
  try {
    const reading = await readRecord(file, { games: GAMES, checker, breathe, progress }, (state, { entry }) => {
      if (entry.type === 'start') games.push([]);
      if (state.lastHands) hands.set(state.lastHands.number, state.lastHands.hands);
      const wanted = due(state);
      const worthShowing = wanted?.kind === 'move' ? !wanted.automatic : isOver(state) || wanted?.kind === 'key';
      if ((worthShowing || endsRound(before, state)) && state.play !== before?.play) games.at(-1)!.push(state);
      before = state;
    });
    return { reading, games, hands };
  } finally {
    close();
  }
}
