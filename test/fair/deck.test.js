import { expect } from 'chai';
import { digest, toBytes, toText } from '../../src/fair/digest.ts';
import { ristretto } from '../../src/fair/group.ts';
import { loadSodiumGroup } from '../../src/fair/sodium-group.ts';
import { createVault } from '../../src/fair/vault.ts';

/** The first device holds two hands, as a host with a bot does. */
const SPEC = { table: digest('table'), number: 0, cards: 14, cardsEach: 3, holders: [0, 1, 2, 0] };

async function deal() {
  const vaults = [createVault(), createVault(), createVault()];
  const [salts, locks, shuffles, unseals] = [[], [], [], []];
  for (const [device, vault] of vaults.entries()) {
    await vault.open(SPEC.table, digest('seed', device));
    ({ salt: salts[device], lock: locks[device] } = await vault.lockDeck(SPEC, device));
  }
  for (const [device, vault] of vaults.entries())
    shuffles.push(await vault.shuffle(SPEC, salts[device], shuffles.at(-1)));
  for (const [device, vault] of vaults.entries())
    unseals.push(await vault.unseal(SPEC, salts[device], unseals.at(-1) ?? shuffles.at(-1), device));
  const seen = await Promise.all(
    vaults.map((vault, device) => vault.peek(SPEC, salts[device], unseals.at(-1), device)),
  );
  const keys = await Promise.all(vaults.map((vault, device) => vault.deckKey(salts[device])));
  return { seen, transcript: { ...SPEC, locks, keys, shuffles, unseals } };
}

describe('libsodium and noble', () => {
  it('accept the same points, and give the same products', async () => {
    const sodium = await loadSodiumGroup();
    for (let index = 0; index < 300; index++) {
      const point = ristretto.point(`${index}`);
      const topBitSet = toText(toBytes(point).map((byte, at) => (at === 31 ? byte | 128 : byte)));
      const texts = [point, topBitSet, digest('bytes', index), toText(new Uint8Array(32).fill(index))];
      expect(texts.map(sodium.isPoint)).to.eql(texts.map(ristretto.isPoint));
      const keys = [digest('key', index), digest('other key', index)];
      expect([sodium, ristretto].map((group) => group.layers(point, [keys]))).to.eql(
        Array(2).fill(keys.reduce(ristretto.encrypt, [point])),
      );
    }
  });
});

describe('the encrypted deck', () => {
  const checker = createVault();

  it('deals each device its own cards, which the audit confirms', async () => {
    const { seen, transcript } = await deal();
    const { hands } = await checker.audit(transcript);
    expect(new Set(hands.flat()).size).to.equal(12);
    for (const [device, cards] of seen.entries()) {
      expect(cards).to.eql(hands.flatMap((hand, seat) => (SPEC.holders[seat] === device ? hand : [null, null, null])));
    }
  });

  it('names the first step that was false', async () => {
    const { transcript } = await deal();
    const auditWith = (change) => {
      const copy = structuredClone(transcript);
      change(copy);
      return checker.audit(copy);
    };
    expect(await auditWith(({ keys }) => (keys[2] = digest('other')))).to.eql({ step: 'key', turn: 2 });
    expect(await auditWith(({ shuffles }) => (shuffles[1][0] = shuffles[1][1]))).to.eql({ step: 'shuffle', turn: 1 });
    expect(await auditWith(({ unseals }) => unseals[0].reverse())).to.eql({ step: 'unseal', turn: 0 });
  });

  it('refuses the identity, and bytes that are no point', async () => {
    const filled = (byte) => toText(new Uint8Array(32).fill(byte));
    const [point] = (await deal()).transcript.shuffles[0];
    expect(
      await Promise.all([point, filled(0), filled(255), filled(1)].map((each) => checker.arePoints([each]))),
    ).to.eql([true, false, false, false]);
  });
});
