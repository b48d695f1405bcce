import { expect } from 'chai';
import { Brokers } from '../../src/net/brokers.ts';
import { deviceIds, privateId } from '../../src/net/invite.ts';

/** Which networks come to know of an id that one station holds and another calls. */
function shownTo(id) {
  const [held, called] = [[], []];
  const network = (name) => (ids) => {
    if (ids.includes(id)) held.push(name);
    return { dial: () => name !== 'nearby' && called.push(name) };
  };
  const brokers = new Brokers([{ broker: 'first' }], ({ broker }) => network(broker));
  brokers.include(network('nearby'));
  brokers.network([id], {});
  const caller = brokers.network(['caller'], {});
  brokers.use([{ broker: 'first' }, { broker: 'added' }]);
  caller.dial(id);
  return { held, called };
}

describe('several brokers', () => {
  it('all know a usual id', () => {
    expect(shownTo(deviceIds('secret', 'key')[0])).to.eql({
      held: ['nearby', 'first', 'added'],
      called: ['first', 'added'],
    });
  });

  it('keep a private id from one that the host has added, and from the phones nearby', () => {
    expect(shownTo(privateId('seed', 'key'))).to.eql({ held: ['first'], called: ['first'] });
  });
});
