/** Whether JSON text nests too deep, or holds too many objects and arrays or values, found without parsing it. */
export function exceeds(json: string, nesting: number, containers = Infinity, values = Infinity): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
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
