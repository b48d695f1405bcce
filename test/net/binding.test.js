import { expect } from 'chai';
import { bindingOf } from '../../src/net/binding.ts';

const sdp = (...prints) => ['v=0', ...prints.map((print) => `a=fingerprint:sha-256 ${print}`), ''].join('\r\n');

describe("a connection's binding", () => {
  it('tells the caller from the answerer, and keeps the form that format 1 proves', () => {
    const [forth, back] = [bindingOf(sdp('BB'), sdp('AA')), bindingOf(sdp('AA'), sdp('BB'))];
    expect(forth.pair).not.to.equal(back.pair);
    expect(forth.binding).to.equal('a=fingerprint:sha-256 aa,a=fingerprint:sha-256 bb');
  });

  it('is refused where a broker has added a fingerprint, or there is none', () => {
    expect(bindingOf(sdp('AA'), sdp('BB', 'CC'))).to.equal(undefined);
    expect(bindingOf(sdp('CC', 'AA'), sdp('BB'))).to.equal(undefined);
    expect(bindingOf(sdp('AA'), sdp())).to.equal(undefined);
    expect(bindingOf(sdp('AA', 'AA'), sdp('BB'))).to.eql(bindingOf(sdp('AA'), sdp('BB')));
  });
});
