import { expect } from 'chai';
import { EMPTY_HEAD } from '../../src/log/entry.ts';
import { isFull } from '../../src/log/pages.ts';
import { pageFrom } from '../../src/log/serving.ts';
import { decode, encode } from '../../src/net/wire.ts';
import { range } from '../../src/util/lists.ts';

describe('a page of the log', () => {
  for (const character of ['a', 'é', '€', '🎲', '\ud83c', '\n'])
    for (const count of [450, 4000])
      it(`fits in a message where each move holds ${count} times ${JSON.stringify(character)}`, () => {
        const lines = range(300).map(() => ({ entry: { type: 'move', move: { text: character.repeat(count) } } }));
        const ledger = { length: lines.length, lines: (from, to) => lines.slice(from, to), headAt: () => EMPTY_HEAD };
        const page = pageFrom(ledger, 0);
        expect(decode(encode({ t: 'page', ...page })).entries).to.eql(page.entries);
        expect(isFull(page.entries)).to.equal(true);
      });
});
