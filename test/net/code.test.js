import { expect } from 'chai';
import fc from 'fast-check';
import { toBytes, toText } from '../../src/fair/digest.ts';
import { withCheck } from '../../src/net/checked-text.ts';
import { readCode, writeCode } from '../../src/net/nearby/code.ts';
import { descriptionOf, endpointOf } from '../../src/net/nearby/endpoint.ts';

const SEEDED = { seed: 19, numRuns: 300 };
const hex = (bytes) => fc.stringMatching(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));
const word = (shortest, longest) => fc.stringMatching(new RegExp(`^[A-Za-z0-9+/]{${shortest},${longest}}$`));
const address = fc.oneof(
  fc.ipV4(),
  hex(16).map((digits) => digits.match(/.{4}/g).join(':')),
  fc.uuid().map((name) => `${name}.local`),
);
const codes = fc.record(
  {
    table: hex(3),
    answers: hex(3),
    fingerprint: hex(32),
    ufrag: word(4, 8),
    password: word(22, 32),
    candidates: fc.array(fc.record({ address, port: fc.nat(65535) }), { minLength: 1, maxLength: 9 }),
  },
  { requiredKeys: ['table', 'fingerprint', 'ufrag', 'password', 'candidates'], noNullPrototype: true },
);

/** A reading is a fault, or else makes a description of just the lines that it should have. */
function expectHarmless(read) {
  if (typeof read === 'string') return expect(['foreign', 'cut', 'newer']).to.include(read);
  const lines = descriptionOf('offer', read).sdp.trimEnd().split('\r\n');
  expect(lines).to.have.length(15 + read.candidates.length);
  for (const line of lines) expect(line).to.match(/^[a-z]=[\w :.+/-]+$/);
}

describe('a pairing code', () => {
  it('comes back whole but for the addresses that do not fit, in at most 153 characters', () =>
    fc.assert(
      fc.property(codes, (code) => {
        const text = writeCode(code);
        const read = readCode(text);
        expect(text.length).to.be.at.most(153);
        expect({ ...read, candidates: read.candidates.slice(0, 1) }).to.eql({
          ...code,
          candidates: code.candidates.slice(0, 1),
        });
        expect(code.candidates).to.deep.include.members(read.candidates);
      }),
      SEEDED,
    ));

  it('is read as chat and mail leave it', () =>
    fc.assert(
      fc.property(codes, fc.integer({ min: 1, max: 100 }), (code, at) => {
        const text = writeCode(code);
        const broken = (filler) => text.slice(0, 5 + at) + filler + text.slice(5 + at);
        for (const typed of [
          `Here: https://example.org/#${text}. See you`,
          broken('\r\n> '),
          broken('\u200b'),
          text.replace('=', '%3D'),
          text.replace(/--/g, '—'),
          ` ${text.slice(5)}\n`,
        ])
          expect(readCode(typed)).to.eql(readCode(text));
      }),
      { ...SEEDED, numRuns: 50 },
    ));

  it('is never taken for another when it is cut off', () =>
    fc.assert(
      fc.property(
        codes,
        fc.integer({ min: 1, max: 90 }),
        (code, lost) => readCode(writeCode(code).slice(0, -lost)) === 'cut',
      ),
      SEEDED,
    ));

  it('is refused or harmless whatever its bytes, also with a right check', () => {
    const changes = fc.array(fc.tuple(fc.nat(107), fc.nat(255)), { maxLength: 6 });
    fc.assert(
      fc.property(codes, changes, fc.uint8Array({ maxLength: 300 }), (code, changed, more) => {
        const bytes = toBytes(writeCode(code).slice(5, -4));
        for (const [at, value] of changed) bytes[at] = value;
        for (const body of [bytes, more, Uint8Array.of(...bytes, ...more)])
          expectHarmless(readCode(`pair=${withCheck(toText(body))}`));
      }),
      SEEDED,
    );
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => void expectHarmless(readCode(`pair=${text}`))),
      SEEDED,
    );
    expect(readCode(`pair=${'a'.repeat(5_000_000)}`)).to.equal('cut');
  });

  it('takes a Wi-Fi’s address first, and no TCP', () => {
    const candidate = (protocol, at, type = 'host') => `a=candidate:1 1 ${protocol} 5 ${at} 7 typ ${type}`;
    const sdp = [
      'a=ice-ufrag:abcd',
      'a=ice-pwd:x',
      'a=fingerprint:sha-256 AB:CD',
      candidate('tcp', '192.168.0.1'),
      candidate('udp', 'fd00::1'),
      candidate('UDP', '10.1.2.3'),
      candidate('udp', '192.168.43.5'),
    ];
    expect(endpointOf(sdp.join('\r\n')).candidates.map((each) => each.address)).to.eql([
      '192.168.43.5',
      '10.1.2.3',
      'fd00:0000:0000:0000:0000:0000:0000:0001',
    ]);
  });
});
