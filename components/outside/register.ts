// Adds an outside game to this page's tables and replays. It is built as `outside.js`, beside the views.
import { GAMES } from '../../machines/games/registry.ts';
import { outsideGame } from '../../machines/outside/game.ts';
import type { AnyDefinition } from '../../src/game/definition.ts';
import { preferenceEvents } from '../../src/store/preferences.ts';
import { addInfo } from '../games/screens.ts';
import { infoOf } from './info.ts';
import { noteSlip } from './slips.ts';

export function register(definition: AnyDefinition): void {
  GAMES[definition.id] = outsideGame(definition, (fault) => noteSlip(definition, fault));
  addInfo(definition.id, infoOf(definition));
  // Every table on the page draws itself anew.
  preferenceEvents.dispatchEvent(new Event('change'));
}
