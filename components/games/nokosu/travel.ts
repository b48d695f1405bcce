const known = new WeakSet<Element>();

const FLIGHT = { duration: 420, easing: 'cubic-bezier(.2,.7,.3,1)' };
const SWEEP = { duration: 520, easing: 'cubic-bezier(.5,0,.6,1)' };

/** Flies each new `[data-from]` element in from the `[data-spot]` that it names, and each `[data-to]` off to one. */
export function travel(root: ParentNode, animate: boolean): void {
  const fresh = [...root.querySelectorAll<HTMLElement>('[data-from], [data-to]')].filter((each) => !known.has(each));
  for (const element of fresh) known.add(element);
  if (!animate || !fresh.length || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  // In the frame, where measuring costs no extra layout.
  requestAnimationFrame(() => {
    const trips = fresh.map((element) => ({
      element,
      here: element.getBoundingClientRect(),
      spot: root.querySelector(`[data-spot~="${element.dataset.from ?? element.dataset.to}"]`)?.getBoundingClientRect(),
    }));
    for (const { element, here, spot } of trips) {
      if (!spot) continue;
      const across = (spot.x + spot.width / 2 - here.x - here.width / 2) / here.width;
      const down = (spot.y + spot.height / 2 - here.y - here.height / 2) / here.height;
      // In shares of the piece's own size, which hold under any zoom.
      const there = `translate(${across * 100}%, ${down * 100}%) scale(.5)`;
      if (element.dataset.from) element.animate({ transform: [there, 'none'] }, FLIGHT);
      else element.animate({ transform: ['none', there], opacity: [1, 1, 1, 0] }, SWEEP);
    }
  });
}
