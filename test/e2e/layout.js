/** Runs in the page. */
function inspect({ fits }) {
  const all = (root) =>
    [...root.querySelectorAll('*')].flatMap((element) => [
      element,
      ...(element.shadowRoot ? all(element.shadowRoot) : []),
    ]);
  for (const animation of all(document).flatMap((element) => element.getAnimations()))
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;
  const ancestors = (element) => (parentOf(element) ? [parentOf(element), ...ancestors(parentOf(element))] : []);
  const within = (element, selector) => [element, ...ancestors(element)].some((each) => each.matches(selector));
  const shown = all(document).filter(
    (element) =>
      element.checkVisibility({ visibilityProperty: true }) &&
      getComputedStyle(element).clipPath === 'none' &&
      !within(element, '.unseen, [inert], svg, select, output, .swept'),
  );
  const name = (element) =>
    `${element.localName}.${element.className} "${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}"`;
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
  const faults = [];
  if (scrollWidth > clientWidth) faults.push('the page scrolls sideways');
  if (fits && scrollHeight > clientHeight)
    faults.push(`the page is ${scrollHeight - clientHeight} px too tall for ${clientWidth} × ${clientHeight}`);

  const hasText = (element) =>
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  for (const element of shown.filter(hasText)) {
    // A player's name may end in an ellipsis, and a field scrolls; nothing else may be cut short.
    const mayClip = element.matches('bdi, textarea, p.clip, th.clip');
    if (!mayClip && element.clientWidth && element.scrollWidth > element.clientWidth + 1)
      faults.push(`${name(element)} overflows`);
  }

  const things = shown.filter((element) =>
    element.matches(
      'button, input, .piece, bdi, .toasts p, .standing, .slots small, [data-testid="status"], [data-testid="total"], [data-testid="note"]',
    ),
  );
  const boxes = things.map((element) => element.getBoundingClientRect());
  // Where thirteen boxes, eight seats or five dice in one slot have to share a small screen.
  const leastSize = (element) => (element.matches('.box, .players button, .slots button') ? 24 : 44);
  const isScrolled = (element) => ancestors(element).some((each) => getComputedStyle(each).overflowX === 'auto');
  things.forEach((element, index) => {
    const box = boxes[index];
    if (element.matches('button') && Math.min(box.width, box.height) < leastSize(element) - 0.5)
      faults.push(`${name(element)} is smaller than ${leastSize(element)} px`);
    const frame = ancestors(element)
      .find((each) => each.matches('.paper, .players > *, .tray, html'))
      .getBoundingClientRect();
    if (!isScrolled(element) && (box.left < frame.left - 1 || box.right > frame.right + 1))
      faults.push(`${name(element)} runs out of its frame`);
    things.slice(0, index).forEach((other, at) => {
      const overlap = Math.min(
        Math.min(box.right, boxes[at].right) - Math.max(box.left, boxes[at].left),
        Math.min(box.bottom, boxes[at].bottom) - Math.max(box.top, boxes[at].top),
      );
      // Cards in a fan overlap by design. The box of a die that lies askew, or of text around a button, is larger than it.
      const isLoose = ['.fan', '.throw', '.says'].some((pile) => element.closest(pile)?.contains(other));
      if (overlap > 1 && !isLoose && !other.contains(element) && !element.closest('.body'))
        faults.push(`${name(element)} overlaps ${name(other)}`);
    });
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const top =
      element.matches('button, input, .piece') && !isScrolled(element) && element.getRootNode().elementFromPoint(x, y);
    if (top && !element.contains(top)) faults.push(`${name(element)} is covered by ${name(top)}`);
  });
  return faults;
}

/** What overflows, overlaps, is covered or is too small to tap. With `fits`, the page must need no scrolling at all. */
export const layoutFaults = ({ page }, options = {}) => page.evaluate(inspect, options);
