import { msg } from '@lit/localize';

export const COLOUR_NAMES = {
  red: () => msg('red'),
  blue: () => msg('blue'),
  yellow: () => msg('yellow'),
  green: () => msg('green'),
  purple: () => msg('purple'),
};
