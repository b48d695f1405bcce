/** Runs in the page. */
function inspect({ fits }) {
  const all = (root) =>
    [...root.querySelectorAll('*')].flatMap((element) => [
      element,
      ...(element.shadowRoot ? all(element.shadowRoot) : []),
    ]);
  const within = (element, selector) =>
    !!element && (!!element.closest(selector) || within(element.getRootNode().host, selector));
  const shown = all(document).filter(
    (element) =>
      element.checkVisibility({ visibilityProperty: true }) &&
      !within(element, '.unseen, [inert], svg, select, output'),
  );
  const name = (element) =>
    `${element.localName}.${element.className} "${(element.ariaLabel ?? element.textContent).trim().slice(0, 30)}"`;
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
  const faults = [];
  if (scrollWidth > clientWidth) faults.push('the page scrolls sideways');
  if (fits && scrollHeight > clientHeight)
    faults.push(`the page is ${scrollHeight - clientHeight} px too tall for ${clientWidth} × ${clientHeight}`);

  for (const element of shown) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    // A player's name may end in an ellipsis, and a field scrolls; nothing else may be cut short.
    const mayClip = element.matches('bdi, textarea, p.clip, th.clip');
    if (hasText && !mayClip && element.clientWidth && element.scrollWidth > element.clientWidth + 1)
      faults.push(`${name(element)} overflows`);
  }

  const things = shown.filter(
    (element) =>
      element.matches('button, .piece, [data-testid="status"], [data-testid="total"], bdi') &&
      !within(element, '.start'),
  );
  const boxes = things.map((element) => element.getBoundingClientRect());
  things.forEach((element, index) => {
    const box = boxes[index];
    if (element.matches('button') && Math.min(box.width, box.height) < 43.5)
      faults.push(`${name(element)} is smaller than 44 px`);
    things.slice(0, index).forEach((other, at) => {
      const overlap = Math.min(
        Math.min(box.right, boxes[at].right) - Math.max(box.left, boxes[at].left),
        Math.min(box.bottom, boxes[at].bottom) - Math.max(box.top, boxes[at].top),
      );
      if (overlap > 1 && !other.contains(element) && !element.closest('.body'))
        faults.push(`${name(element)} overlaps ${name(other)}`);
    });
  });
  return faults;
}

/** What overflows, overlaps or is too small to tap. With `fits`, the page must need no scrolling at all. */
export const layoutFaults = ({ page }, options = {}) => page.evaluate(inspect, options);
