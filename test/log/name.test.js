import { expect } from 'chai';
import { displayNames, readName } from '../../src/log/name.ts';

const FAMILY = '👨‍👩‍👧‍👦';

describe('a name', () => {
  it('is trimmed, and keeps emoji, right-to-left text and markup as they are', () => {
    for (const name of ['Ada', FAMILY.repeat(24), 'שרה', 'می‌خواهم', '<b>&amp;'])
      expect(readName(`\u00a0 ${name}\t`)).to.eql({ name });
  });

  it('has 1 to 24 visible characters', () => {
    for (const blank of ['', '   ', '\u200b', '\u3164', '\u2800', '\u202e'])
      expect(readName(blank)).to.eql({ problem: 'empty' });
    for (const long of ['x'.repeat(25), FAMILY.repeat(25), `a${'\u0300'.repeat(500)}`])
      expect(readName(long)).to.eql({ problem: 'long' });
  });

  it('loses what would reorder or control the text around it', () => {
    expect(readName('A\u202ed\u001ba\nB')).to.eql({ name: 'Ada B' });
  });

  it('is told apart from one that looks the same', () => {
    expect(displayNames(['Ada', 'ada', 'Ada (2)', 'Ａda', 'Bo'])).to.eql([
      'Ada',
      'ada (2)',
      'Ada (2) (2)',
      'Ａda (3)',
      'Bo',
    ]);
  });
});
