// `embed/frame.html#element=dice&values=33526`: one element for an iframe, whose parent is told its height.
import { withoutInvite } from '../src/net/invite-address.ts';
import { VIEWS } from './embeds/room.ts';

const NOTE = /^note-(?:(\d+)-)?(\d+)$/;
/** The table gets the site's own servers from this tag. */
const TABLE = document.querySelector('template')!.content.firstElementChild!;
let shown: string | undefined;

function elementFor(given: URLSearchParams): Element {
  const name = (given.get('element') ?? '')
    .trim()
    .toLowerCase()
    .replace(/^dicelink-/, '');
  if (!VIEWS.some((view) => view === name))
    return Object.assign(document.createElement('p'), {
      role: 'alert',
      textContent: `Dicelink: this address must end in #element= and one of ${VIEWS.join(', ')}.`,
    });
  const element = name === 'table' ? document.importNode(TABLE) : document.createElement(`dicelink-${name}`);
  const { observedAttributes } = element.constructor as { observedAttributes?: string[] };
  for (const [key, value] of given) {
    const [, game, step] = NOTE.exec(key) ?? [];
    if (observedAttributes!.includes(key)) element.setAttribute(key, value);
    if (!step) continue;
    const note = element.appendChild(Object.assign(document.createElement('p'), { textContent: value }));
    Object.assign(note.dataset, { at: step }, game && { game });
  }
  return element;
}

function show(): void {
  // An editor may have escaped the address twice.
  const text = withoutInvite(location.hash)
    .slice(1)
    .replace(/&(amp;|#0?38;)+/g, '&');
  if (text === shown) return;
  const given = new URLSearchParams((shown = text));
  // The frames of one page share a path and a storage, and each must find its own table again.
  const index = Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(window);
  document.documentElement.dataset.dicelinkPlace = `${text} ${index}`;
  document.documentElement.lang = given.get('lang') ?? navigator.language;
  document.querySelector('main')!.replaceChildren(elementFor(given));
}

function tellHeight(): void {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  if (parent !== window) parent.postMessage({ type: 'dicelink-height', height }, '*');
}

show();
addEventListener('hashchange', show);
new ResizeObserver(tellHeight).observe(document.body);
// A parent whose listener came too late can ask.
addEventListener('message', ({ data }) => data === 'dicelink-height' && tellHeight());
