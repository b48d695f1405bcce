// Consulto on boardgame.io, as its docs advise: moves that change `G`, and dice from its random plugin.
import { INVALID_MOVE } from 'boardgame.io/core';
import { BOXES, score } from '../../src/games/consulto/box.ts';
import { total } from '../../src/games/consulto/sheet.ts';

export const FiveDice = {
  name: 'five-dice',
  setup: ({ ctx }) => ({
    dice: [1, 1, 1, 1, 1],
    rollsLeft: 3,
    sheets: Array.from({ length: ctx.numPlayers }, () => ({})),
  }),
  moves: {
    roll({ G, random }, keep) {
      if (!G.rollsLeft) return INVALID_MOVE;
      G.dice = G.dice.map((face, position) => (G.rollsLeft < 3 && keep.includes(position) ? face : random.D6()));
      G.rollsLeft--;
    },
    score({ G, playerID, events }, box) {
      if (G.rollsLeft === 3 || !BOXES.includes(box) || box in G.sheets[playerID]) return INVALID_MOVE;
      G.sheets[playerID][box] = score(G.dice, box);
      G.rollsLeft = 3;
      events.endTurn();
    },
  },
  endIf: ({ G }) =>
    G.sheets.every((sheet) => Object.keys(sheet).length === BOXES.length) && { totals: G.sheets.map(total) },
};
