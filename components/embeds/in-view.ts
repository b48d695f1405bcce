// Keeps a table in view in a page that has bars over it, and that is still growing.

/** How long after the page has loaded its late parts may still push a table away. */
const SETTLING = 3000;
const READER_ACTS = ['wheel', 'touchstart', 'pointerdown', 'keydown'];

/** A bar lies over the page. A fixed box that holds the table, or fills half the screen, is none. */
function barAt(element: Element, y: number): DOMRect | undefined {
  const { left, right } = element.getBoundingClientRect();
  const own = document.elementsFromPoint(Math.max(0, Math.min(innerWidth - 1, (left + right) / 2)), y);
  for (let at: Element | null | undefined = own[0]; at; at = at.parentElement) {
    if (at.contains((element.getRootNode() as ShadowRoot).host)) break;
    const box = at.getBoundingClientRect();
    if (/fixed|sticky/.test(getComputedStyle(at).position) && box.height < innerHeight / 2) return box;
  }
  return undefined;
}

/** How much of the screen's top is covered. Bars may be stacked. */
function coveredTop(element: Element): number {
  let covered = 0;
  for (let bar; (bar = barAt(element, covered + 1)) && bar.bottom > covered;) covered = bar.bottom;
  return covered;
}

function coveredBottom(element: Element): number {
  return innerHeight - (barAt(element, innerHeight - 2)?.top ?? innerHeight);
}

/** How far under the bars the element's top is, if it is in view. */
export function visibleTop(element: Element): number | undefined {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight ? top - coveredTop(element) : undefined;
}

/** Scrolls until the element's top is `offset` under the bars. A bar may stick only once the page has scrolled. */
function scrollTo(element: HTMLElement, offset: number): void {
  element.scrollIntoView({ behavior: 'instant' });
  element.style.scrollMarginTop = `${coveredTop(element) + offset}px`;
  element.scrollIntoView({ behavior: 'instant' });
}

/** Scrolls there, and again whenever the page grows, until it has settled or the reader takes over. */
export function holdInView(element: HTMLElement, offset: number): void {
  const listeners = new AbortController();
  const { signal } = listeners;
  const hold = (): void => scrollTo(element, offset);
  const growth = new ResizeObserver(hold);
  const settle = (): void => {
    hold();
    setTimeout(() => listeners.abort(), SETTLING);
  };
  signal.onabort = () => growth.disconnect();
  for (const type of READER_ACTS) addEventListener(type, () => listeners.abort(), { signal, capture: true });
  for (const part of [document.body, element]) growth.observe(part);
  if (document.readyState === 'complete') settle();
  else addEventListener('load', settle, { signal });
}

/** Tells the table's sticky parts where the bars end, and brings the head of a dialog out from under them. */
export function avoidBars(element: HTMLElement, signal: AbortSignal): void {
  const measure = (): void => {
    if (visibleTop(element) === undefined) return;
    element.style.setProperty('--bar-top', `${coveredTop(element)}px`);
    element.style.setProperty('--bar-bottom', `${coveredBottom(element)}px`);
  };
  const isDialog = (target: EventTarget): target is Element => target instanceof Element && target.matches('.dialog');
  let shown: Element | undefined;
  const reveal = (event: Event): void => {
    const dialog = event.composedPath().find(isDialog);
    if (shown === (shown = dialog) || !dialog) return;
    measure();
    const hidden = coveredTop(element) - dialog.getBoundingClientRect().top;
    if (hidden > 0) scrollTo(element, element.getBoundingClientRect().top + hidden + 8 - coveredTop(element));
  };
  for (const type of ['scroll', 'resize']) addEventListener(type, measure, { signal, capture: true, passive: true });
  element.shadowRoot!.addEventListener('focusin', reveal, { signal });
}
