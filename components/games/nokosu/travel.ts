const arrived = new WeakSet<Element>();

/** Flies each new `[data-from]` element in from the `[data-spot]` that it names. */
export function travel(root: ParentNode, animate: boolean): void {
  const fresh = [...root.querySelectorAll<HTMLElement>('[data-from]')].filter((element) => !arrived.has(element));
  for (const element of fresh) arrived.add(element);
  if (!animate || !fresh.length || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  // In the frame, where measuring costs no extra layout.
  requestAnimationFrame(() => {
    const trips = fresh.map((element) => ({
      element,
      to: element.getBoundingClientRect(),
      from: root.querySelector(`[data-spot~="${element.dataset.from}"]`)?.getBoundingClientRect(),
    }));
    for (const { element, to, from } of trips) {
      if (!from) continue;
      const translate = `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;
      element.animate([{ translate, offset: 0 }], { duration: 380, easing: 'cubic-bezier(.2,.7,.3,1)' });
    }
  });
}
