// Hecklers that `npm run simulate -- breeding` has found, each with its table's seed and its habits.
import { test } from 'node:test';
import { simulateHeckler } from './simulate.js';

const BRED = {
  'a host that is silent to one guest and denies its office to the other': [
    1,
    [
      0.5191347526852041, 0.6887106709182262, 0.3985866578295827, 0.21862556226551533, 0.14991333335638046,
      0.3619584245607257,
    ],
  ],
  'a player that takes its seat back before the bot has moved': [
    11,
    [
      0.8361894600093365, 0.13028741907328367, 0.37935263733379543, 0.4747397021856159, 0.8806638021487743,
      0.5418825163505971,
    ],
  ],
  "a host that outdates one player's tap for a bot": [
    64,
    [
      0.3454989332240075, 0.8159273110795766, 0.12528513511642814, 0.14271018630824983, 0.743288456229493,
      0.9699555053375661,
    ],
  ],
  'a removal that one player has yet to agree to': [
    92,
    [
      0.7236730821896344, 0.5923521765507758, 0.35221703816205263, 0.23262253031134605, 0.8166230872739106,
      0.6000167699530721,
    ],
  ],
  'a host that shows its re-election to its successor alone': [
    79,
    [
      0.7773499111644924, 0.9407120081596076, 0.13006935035809875, 0.3987597345840186, 0.27335038990713656,
      0.5888954643160105,
    ],
  ],
};

for (const [name, [seed, habits]] of Object.entries(BRED))
  test(`the referee finds no fault with ${name}`, () => simulateHeckler(seed, habits));
