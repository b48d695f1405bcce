import { expect } from 'chai';
import fc from 'fast-check';
import { digest, utf8 } from '../../src/fair/digest.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { allowance } from '../../src/net/allowance.ts';
import { decode, encode } from '../../src/net/wire.ts';

const RUNS = { seed: 1, numRuns: 3000 };

describe('a message', () => {
  let messages;
  before(async () => {
    const { entries, seal } = await (await fetch('/test/fixtures/nokosu-v1.json')).json();
    for (const entry of entries) delete entry.hash;
    messages = entries.map((entry, from) => ({ t: 'entries', from, entries: [entry], seal }));
  });

  it('arrives as it was sent', () => {
    for (const message of messages) expect(decode(encode(message))).to.eql(message);
    const tricky = fc.constantFrom(
      digest('a'),
      `"${digest('a')}"`,
      `x"${digest('a')}`,
      ',"sig":',
      '\u0001',
      '\ufeff',
      '\ud800',
    );
    const texts = fc.oneof(fc.string({ unit: 'binary', maxLength: 50 }), tricky);
    fc.assert(
      fc.property(texts, (text) => void expect(decode(encode({ t: 'chat', text }))).to.eql({ t: 'chat', text })),
      RUNS,
    );
  });

  it('is read as a page of format 1 greets', () => {
    const [key, sig] = [digest('key'), 'A'.repeat(86)];
    const hello = { t: 'hello', version: 1, key, run: key, proof: key, sig };
    expect(decode(utf8(JSON.stringify(hello).replace(',"sig":', '\r')))).to.eql(hello);
  });

  it('is refused if it is too large, too deep or of no known shape', () => {
    expect(decode(new Uint8Array(LIMITS.messageBytes + 1))).to.equal('oversize');
    const deep = `{"t":"chat","text":"","x":${'['.repeat(LIMITS.nesting)}${']'.repeat(LIMITS.nesting)}}`;
    for (const data of [null, 'text', utf8(''), utf8('null'), utf8('{"t":"chat"}'), utf8(deep)])
      expect(decode(data)).to.equal('nonsense');
  });

  it('of random bytes or random JSON is nonsense', () => {
    const data = fc.oneof(fc.uint8Array(), fc.json().map(utf8));
    fc.assert(
      fc.property(data, (bytes) => decode(bytes) === 'nonsense'),
      RUNS,
    );
  });

  it('with one byte changed is nonsense, or another message that can be passed on', () => {
    const property = fc.property(fc.constantFrom(...messages), fc.nat(), fc.nat(255), (message, at, byte) => {
      const bytes = encode(message);
      bytes[at % bytes.length] = byte;
      const read = decode(bytes);
      if (read !== 'nonsense') expect(decode(encode(read))).to.eql(read);
    });
    fc.assert(property, RUNS);
  });
});

describe('an allowance', () => {
  it('lets a burst through, and then the rate', () => {
    const allows = allowance(10, 2);
    expect([0, 0, 0, 50, 100, 100, 9000, 9000, 9000].map(allows)).to.eql([
      true,
      true,
      false,
      false,
      true,
      false,
      true,
      true,
      false,
    ]);
  });
});
