/** `red 4` is a card, `red 4 die` a die, `black` a black die. */
export function piece(text) {
  const [colour, value = 0, kind = colour === 'black' ? 'die' : 'card'] = text.trim().split(' ');
  return { kind, colour, value: Number(value) };
}

export const pieces = (text) => (text ? text.split(',').map(piece) : []);
