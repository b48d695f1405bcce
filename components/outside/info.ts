// What the home page, the lobby and the dialogs say of an outside game.
import { msg, str } from '@lit/localize';
import { html } from 'lit';
import type { AnyDefinition } from '../../src/game/definition.ts';
import type { OptionValue } from '../../src/game/game.ts';
import type { GameFlair } from '../flair/games.ts';
import type { GameHelp, GameInfo, GameScreen } from '../kit/board.ts';
import { choice } from '../kit/fields.ts';
import { flairFor } from './flair.ts';
import { screen } from './screen.ts';
import { ownText, readable } from './words.ts';

function blurbOf(definition: AnyDefinition): string {
  const [least, most] = definition.seats;
  const players = least === most ? msg(str`Players: ${most}.`) : msg(str`For ${least} to ${most} players.`);
  return [ownText(definition, 'blurb'), players].join(' ').trim();
}

function optionFields(definition: AnyDefinition): GameInfo['options'] {
  const nameOf = (option: string, value: OptionValue): string =>
    ownText(definition, `${option}.${value}`) ??
    (value === true ? msg('On') : value === false ? msg('Off') : `${value}`);
  return (chosen, choose, isLocked) =>
    Object.entries(definition.options ?? {}).map(([option, values]) =>
      choice(
        ownText(definition, option) ?? readable(option),
        values.map((value) => [value, nameOf(option, value)]),
        chosen?.[option] ?? values[0],
        (value) => choose({ [option]: value }),
        isLocked,
      ),
    );
}

const helpOf = (definition: AnyDefinition): GameHelp => ({
  rules: () =>
    html`${(ownText(definition, 'rules') ?? blurbOf(definition)).split(/\n+/).map((line) => html`<p>${line}</p>`)}`,
  keys: () => [
    ['← → ↑ ↓', msg('Go through the moves')],
    ...(definition.mayUndo ? [['U', msg('Undo')] as [string, string]] : []),
  ],
});

export const infoOf = (definition: AnyDefinition): GameInfo => ({
  blurb: () => blurbOf(definition),
  variant: definition.variants?.[1] ? (id) => ownText(definition, `variant.${id}`) ?? readable(id) : undefined,
  options: optionFields(definition),
  screen: screen as GameScreen,
  help: helpOf(definition),
  flair: flairFor(definition) as GameFlair,
});
