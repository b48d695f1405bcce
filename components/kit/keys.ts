/**
 * The shortcut that a key stands for on any layout, a letter in lower case. The top row counts by its place, since
 * some layouts need Shift for digits; so does a letter of another script.
 */
export function shortcutOf({ key, code }: KeyboardEvent): string {
  const [, digit, letter] = /^Digit(\d)|^Key(.)/.exec(code) ?? [];
  if (digit && !/\d/.test(key)) return digit;
  const shortcut = letter && /[^\p{sc=Latin}\0-~]/u.test(key) ? letter : key;
  return shortcut.length > 1 ? shortcut : shortcut.toLowerCase();
}
