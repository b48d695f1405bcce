export interface Shape {
  nesting: number;
  /** Objects and arrays, and the values in them. */
  containers?: number;
  values?: number;
  /** The length of anything two levels down, such as one entry of a record. */
  item?: number;
}

/** Whether JSON text goes beyond a shape, found without parsing it. */
export function exceeds(
  json: string,
  { nesting, containers = Infinity, values = Infinity, item = Infinity }: Shape,
): boolean {
  let depth = 0;
  let itemStart = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (depth < 3) itemStart = index;
    else if (index - itemStart > item) return true;
    if (inString) {
      if (character === '\\') index++;
      else if (character === '"') inString = false;
    } else if (character === '"') inString = true;
    else if (character === '[' || character === '{') {
      if (++depth > nesting || --containers < 0) return true;
    } else if (character === ']' || character === '}') depth--;
    else if (character === ',' && --values < 0) return true;
  }
  return false;
}
