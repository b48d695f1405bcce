import { expect } from 'chai';
import { supervise } from '../../workers/supervise.ts';
import { failure } from '../support/until.js';

const workerOf = (code) =>
  new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), { type: 'module' });
const ADDER = `import { expose } from '${location.origin}/node_modules/comlink/dist/esm/comlink.mjs';
  let base;
  expose({ set: (value) => void (base = value), add: (value) => base + value });`;

describe('a supervised worker', () => {
  it('that is killed without a word is started and prepared again, and the call is not lost', async () => {
    const workers = [];
    const { call, close } = supervise(
      () => workers[workers.push(workerOf(ADDER)) - 1],
      1000,
      (adder) => adder.set(10),
    );
    expect(await call((api) => api.add(1))).to.equal(11);
    workers.at(-1).terminate();
    expect(await call((api) => api.add(2))).to.equal(12);
    close();
    expect((await failure(call((api) => api.add(3)))).message).to.match(/closed/);
  });

  it('that never starts says what to check', async () => {
    const broken = () =>
      Object.assign(workerOf('throw new Error("no start")'), { onerror: (event) => event.preventDefault() });
    const { call } = supervise(broken, 50, () => {});
    expect((await failure(call((api) => api.add(1)))).message).to.match(/worker-src/);
  });
});
