// An editor that curls an attribute's quotes leaves it unquoted, so HTML makes a new attribute of each later word.

const CURLY = /[“”„‘’″]/g;

export const isCutShort = (value: string): boolean => value.search(CURLY) === 0 && value.match(CURLY)!.length === 1;

/** The value with those words put back. */
export function wholeValue(element: Element, name: string, value: string): string {
  const later = [...element.attributes].slice(element.getAttributeNames().indexOf(name) + 1);
  let whole = value;
  for (const word of later) if (isCutShort(whole)) whole += ` ${word.name}${word.value && `=${word.value}`}`;
  // HTML drops a repeated word. Only here could that go unnoticed, so nothing short of five dice is believed.
  return name === 'values' && whole.replace(/\D/g, '').length < 5 ? value : whole;
}
