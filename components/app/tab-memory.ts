// What a tab remembers across a reload, such as the open table, pad or guide.
const keyOf = (name: number | string): string =>
  `dicelink ${location.pathname}${location.search}${document.documentElement.dataset.dicelinkPlace ?? ''} ${name}`;

export function remember(name: number | string, value: string | null | undefined): void {
  try {
    if (value) sessionStorage.setItem(keyOf(name), value);
    else sessionStorage.removeItem(keyOf(name));
  } catch {
    // Without storage there is no seat to come back to either.
  }
}

export function remembered(name: number | string): string {
  try {
    return sessionStorage.getItem(keyOf(name)) ?? '';
  } catch {
    return '';
  }
}
