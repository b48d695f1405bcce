/** Runs in a page: plays on by itself, far faster than a mouse, while `window.autoplay` is set. */
export function autoplay() {
  const find = (selector, root = document) => {
    for (const element of root.querySelectorAll('*')) {
      const found = element.matches(selector) ? element : element.shadowRoot && find(selector, element.shadowRoot);
      if (found) return found;
    }
  };
  const MOVES = ['next', 'confirm', 'play', 'pick', 'box-', 'roll'].map((id) => `[data-testid^="${id}"]:not([aria-disabled="true"])`);
  if (window.autoplay === undefined) setInterval(() => window.autoplay && MOVES.reduce((found, move) => found ?? find(move), undefined)?.click(), 15);
  window.autoplay = true;
}
