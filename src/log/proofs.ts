// Proofs of a foul, each made of the culprit's own signatures. Anything less is only somebody's claim.
import * as v from 'valibot';
import type { Checker } from '../fair/checker.ts';
import { list } from '../util/schemas.ts';
import type { Branch, Office } from './branch.ts';
import {
  Bytes32,
  Bytes64,
  MoveSchema,
  Position,
  Term,
  Unchecked,
  nextHead,
  requestDigest,
  sealDigest,
  type EntryOf,
  type Tip,
} from './entry.ts';
import { LIMITS } from './limits.ts';

const Run = { from: Position, base: Bytes32, entries: list(Unchecked, LIMITS.entries), seal: Bytes64 };

export const ProofSchema = v.variant('kind', [
  /** A host sealed these entries, which follow the head `base` and break a rule. */
  v.strictObject({ kind: v.literal('refused'), key: Bytes32, ...Run }),
  /** In one term a host sealed both `rival`, and these entries after another head at the same length. */
  v.strictObject({
    kind: v.literal('histories'),
    key: Bytes32,
    term: Term,
    rival: v.strictObject({ head: Bytes32, seal: Bytes64 }),
    ...Run,
  }),
  /** A device asked for two rolls at the head `base`. */
  v.strictObject({
    kind: v.literal('requests'),
    key: Bytes32,
    from: Position,
    base: Bytes32,
    entries: v.strictTuple([MoveSchema, MoveSchema]),
  }),
]);

export type Proof = v.InferOutput<typeof ProofSchema>;

/** Entries from position `from` on, and the host's seal on the last. */
export interface Sealed {
  from: number;
  entries: object[];
  seal: string;
}

type Verifier = Pick<Checker, 'firstForged'>;

const isHostEntry = (entry: object): entry is EntryOf<'host'> => 'type' in entry && entry.type === 'host';

/** The host whose true seal covers the entry at `index`, if any. The branch holds the entries before that one. */
export async function sealerOf(
  branch: Branch,
  { from, entries, seal }: Sealed,
  index: number,
  checker: Verifier,
): Promise<Office | undefined> {
  const office = branch.offices.findLast((each) => each.from <= index);
  const rest = entries.slice(index - from);
  // A new host's entry carries the last seal of the old one.
  const end = rest.findIndex(isHostEntry);
  const [covered, sig] = end < 0 ? [rest, seal] : [rest.slice(0, end), (rest[end] as EntryOf<'host'>).seal];
  if (!office || !covered.length || !v.is(Bytes64, sig)) return undefined;
  const head = covered.reduce<string>(nextHead, branch.headAt(index)!);
  const claim = sealDigest({ term: office.term, length: index + covered.length, head });
  return (await checker.firstForged([[office.key, claim, sig]])) < 0 ? office : undefined;
}

/** One checked history from where two part. */
export interface Side {
  offices: Office[];
  entries: object[];
  seal: string;
  headAt(length: number): string | undefined;
}

const endsOf = (from: number, side: Side): (Tip & { key: string; seal: string; side: Side })[] =>
  side.offices.map(({ key, term }, index) => {
    const length = side.offices[index + 1]?.from ?? from + side.entries.length;
    const seal = (side.entries[length - from] as EntryOf<'host'> | undefined)?.seal ?? side.seal;
    return { key, term, length, head: side.headAt(length)!, seal, side };
  });

/** Whether one host sealed both histories in one term. */
export function twoHistories(from: number, ours: Side, theirs: Side): Proof | undefined {
  for (const own of endsOf(from, ours)) {
    const other = endsOf(from, theirs).find(({ key, term }) => key === own.key && term === own.term);
    if (!other) continue;
    const [short, { key, term, length, seal, side }] = own.length <= other.length ? [own, other] : [other, own];
    const base = side.headAt(short.length)!;
    if (base === short.head) continue;
    const entries = side.entries.slice(short.length - from, length - from);
    const rival = { head: short.head, seal: short.seal };
    return { kind: 'histories', key, term, rival, from: short.length, base, entries, seal };
  }
  return undefined;
}

/** Checks a proof that needs no log. */
export async function holds(proof: Exclude<Proof, { kind: 'refused' }>, checker: Verifier): Promise<boolean> {
  const { key, from, base, entries } = proof;
  const signedBoth = async (...pair: [message: string, sig: string][]): Promise<boolean> =>
    pair[0][0] !== pair[1][0] && (await checker.firstForged(pair.map(([text, sig]) => [key, text, sig]))) < 0;
  if (proof.kind === 'requests')
    return (
      proof.entries.every(({ link, at }) => link && at === from) &&
      signedBoth(...proof.entries.map((entry): [string, string] => [requestDigest(base, entry), entry.sig]))
    );
  const { term, rival, seal } = proof;
  const head = (entries as object[]).reduce<string>(nextHead, base);
  return (
    rival.head !== base &&
    signedBoth(
      [sealDigest({ term, length: from, head: rival.head }), rival.seal],
      [sealDigest({ term, length: from + entries.length, head }), seal],
    )
  );
}
