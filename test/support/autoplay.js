/** Runs in a page: plays every game at this table by itself, far faster than a mouse. */
export function autoplay() {
  const moves = ['next', 'confirm', 'play', 'pick', 'box-', 'roll'].map(
    (id) => `button[data-testid^="${id}"]:not([aria-disabled="true"])`,
  );
  const room = ['dicelink-table', 'dicelink-table-view', 'dicelink-room'].reduce(
    (root, tag) => root.querySelector(tag).shadowRoot,
    document,
  );
  setInterval(() => {
    const board = room.querySelector('dicelink-consulto-board, dicelink-nokosu-board')?.shadowRoot;
    moves.reduce((found, move) => found ?? board?.querySelector(move), undefined)?.click();
  }, 20);
}
