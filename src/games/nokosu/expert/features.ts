// What the expert's habit looks at: a few small numbers about the position, and a few about each move. They come from
// the hand of the seat whose turn it is and from the open table, never from another hand.
import { BLACK, DIE, RANKINGS, TRUMP_SUIT } from '../playout.ts';
import { LEVELS, placeOf, type Counted } from './counted.ts';

let count = 0;
/** Reserves so many rows of weights, and gives the first. */
const rows = (...sizes: number[]): number => (count += sizes.reduce((a, b) => a * b)) - sizes.reduce((a, b) => a * b);

/** A move leads, loses, is ahead for now, or wins as the last. */
const ROLES = 4;
const [GAPS, NEEDS] = [13, 34];
const PLAY = {
  place: rows(3, 5),
  left: rows(15),
  needs: rows(NEEDS),
  gap: rows(GAPS),
  trumps: rows(6, 3),
  low: rows(6),
  others: rows(5, 3),
  behind: rows(3, 3),
  held: rows(2, 7, 3, 3),
  bid: rows(7, 2, 3, 3),
  piece: rows(ROLES, 2, 6, 3),
  needsAfter: rows(ROLES, NEEDS),
  gapAfter: rows(ROLES, GAPS),
  die: rows(7, 2, 4),
  suit: rows(2, 2, 4, 4),
  rival: rows(ROLES, 5),
  threat: rows(2, 3, 2, 3),
};
const PICK = {
  turn: rows(3, 15),
  strength: rows(12),
  bids: rows(65),
  low: rows(8),
  held: rows(8, 3, 3),
  value: rows(7, 12),
  bidsAfter: rows(65),
  gain: rows(2, 9),
  fit: rows(2, GAPS),
  blackFit: rows(2, 8),
  colour: rows(7, 4, 4),
  twins: rows(7, 3, 3),
};

export const ROWS = count;
export const [CONTEXT_FEATURES, MOVE_FEATURES] = [28, 7];
const MOST_MOVES = 32;

/** The rows for the position, up to a −1, and from `CONTEXT_FEATURES` on those for each move. Row `ROWS` is empty. */
export const active = new Int16Array(CONTEXT_FEATURES + MOST_MOVES * MOVE_FEATURES);

function endContext(next: number): void {
  for (let at = next; at < CONTEXT_FEATURES; at++) active[at] = -1;
}

const most = (value: number, limit: number): number => (value > limit ? limit : value);
const within = (value: number, limit: number): number => (value < 0 ? 0 : value > limit ? limit : value | 0);

/** A guess at the tricks that a piece takes, by how many of the others' pieces of its suit are at least as high. */
const TRUMP_POWER = [0.97, 0.8, 0.65, 0.53, 0.43, 0.35, 0.28, 0.23, 0.19, 0.16];
const PLAIN_POWER = [0.62, 0.33, 0.16, 0.07, 0.03, 0.01, 0, 0, 0, 0];
const SCALE = [0, 0, 0, 1.15, 1, 0.82];

/** A bit for each number of further tricks that would meet a die. A black die counts as a die of 0. */
const needsOf = (values: number, won: number): number => values >> won;

/** Which of 0 to 3 more tricks would do, and whether more would; or that it is a black die's bid. */
const needsRow = (needs: number, isBlack: boolean): number =>
  isBlack ? 32 + (needs & 1) : (needs & 15) | (needs > 15 ? 16 : 0);

/** How far the nearest bid is from the tricks that the hand promises, in thirds of a trick. */
function gapRow(needs: number, strength: number): number {
  let nearest = Infinity;
  for (let need = 0; needs >> need; need++)
    if ((needs >> need) & 1 && Math.abs(need - strength) < Math.abs(nearest)) nearest = need - strength;
  return needs ? within(nearest * 2.5 + 6, GAPS - 2) : GAPS - 1;
}

/** A bit for the value of each die that may be the bid. */
function valuesOf(hand: number[], without = -1): number {
  let values = 0;
  for (let at = 0; at < hand.length; at++) {
    if (hand[at] === BLACK) return 1;
    if (hand[at] & DIE && at !== without) values |= 1 << (hand[at] & 7);
  }
  return values;
}

/** 0: it has missed; 1: one more trick ruins it; 2: it is on a bid, with higher ones; 3: it needs one; 4: more. */
function stanceOf(table: Counted, seat: number): number {
  const needs = needsOf(valuesOf(table.hands[seat]), table.tricks[seat]);
  return needs < 2 ? needs : needs & 1 ? 2 : needs & 2 ? 3 : 4;
}

const [above, below, fellows] = [0, 0, 0].map(() => new Int8Array(16));
const power = new Float32Array(16);
const stances = new Int8Array(5);

/** Fills in the arrays above for each piece in the hand, and gives the hand's strength. */
function weigh(table: Counted, hand: number[]): number {
  const { atLeast, hands } = table;
  const ranking = table.ranking!;
  const { suit, rank } = ranking;
  let strength = 0;
  for (let at = 0; at < hand.length; at++) {
    const piece = hand[at];
    let higher = 0;
    let same = 0;
    for (let each = 0; each < hand.length; each++) {
      const other = hand[each];
      if (suit[other] !== suit[piece] || other === BLACK) continue;
      same++;
      if (rank[other] >= rank[piece]) higher++;
    }
    const isBlack = piece === BLACK;
    const theirs = isBlack ? 0 : atLeast[suit[piece] * LEVELS] - same;
    above[at] = isBlack ? 9 : atLeast[placeOf(ranking, piece)] - higher;
    below[at] = isBlack ? 0 : theirs - above[at];
    fellows[at] = same;
    const isTrump = suit[piece] === TRUMP_SUIT && !isBlack;
    const plain = PLAIN_POWER[most(above[at], 9)] * (theirs < hands.length - 1 ? 0.5 : 1);
    strength += power[at] = (isTrump ? TRUMP_POWER[most(above[at], 9)] : plain) * SCALE[hands.length];
  }
  return strength;
}

/** What the seats still to play could do to a piece: follow with an open die that beats it or that cannot, and trump. */
function threatRow(table: Counted, piece: number, isLead: boolean): number {
  const { hands, turn, played, voids } = table;
  const { suit, rank } = table.ranking!;
  const led = isLead ? suit[piece] : table.led;
  let [beaten, ducked, out] = [0, 0, 0];
  for (let step = 1; step < hands.length - played; step++) {
    const seat = (turn + step) % hands.length;
    let [higher, lower] = [false, false];
    for (const die of hands[seat])
      if (die & DIE && die !== BLACK && suit[die] === led) {
        if (suit[piece] === led && rank[die] >= rank[piece]) higher = true;
        else lower = true;
      }
    const hasNoCard = (voids[seat] >> led) & 1;
    if (higher) beaten = Math.max(beaten, hasNoCard && !lower ? 2 : 1);
    if (lower && stances[seat] === 1) ducked = 1;
    if (hasNoCard && !higher && !lower) out = Math.max(out, stances[seat] === 1 ? 1 : 2);
  }
  return PLAY.threat + ((Number(isLead) * 3 + beaten) * 2 + ducked) * 3 + out;
}

function describePlay(table: Counted, moves: number[]): void {
  const { hands, turn, played, tricks, atLeast } = table;
  const { suit } = table.ranking!;
  const [hand, seats, won] = [hands[turn], hands.length, tricks[turn]];
  const strength = weigh(table, hand) * (1 - 0.6 / hand.length);
  const isBlack = hand.includes(BLACK);
  const needs = needsOf(valuesOf(hand), won);
  let next = 8;
  let [trumps, low, dice, missed, tight, eager, wary] = [0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < hand.length; at++) {
    if (hand[at] & DIE) dice++;
    if (hand[at] === BLACK) continue;
    const isTrump = Number(suit[hand[at]] === TRUMP_SUIT);
    const company = most(fellows[at] - 1, 2);
    trumps += isTrump;
    active[next++] = PLAY.held + ((isTrump * 7 + most(above[at], 6)) * 3 + most((below[at] + 1) >> 1, 2)) * 3 + company;
    const need = (hand[at] & 7) - won;
    if (hand[at] & DIE && need >= 0 && !isBlack)
      active[next++] = PLAY.bid + ((need * 2 + isTrump) * 3 + most((above[at] + 1) >> 1, 2)) * 3 + company;
    if (below[at] < 2 && above[at] > 0) low++;
  }
  for (let step = 1; step < seats; step++) {
    const stance = (stances[(turn + step) % seats] = stanceOf(table, (turn + step) % seats));
    if (stance === 0) missed++;
    if (stance === 1) tight++;
    if (step < seats - played && stance === 1) wary++;
    if (step < seats - played && (stance === 0 || stance > 2)) eager++;
  }
  endContext(next);
  const theirTrumps = atLeast[TRUMP_SUIT * LEVELS] - trumps;
  active[0] = PLAY.place + (seats - 3) * 5 + played;
  active[1] = PLAY.left + hand.length - 1;
  active[2] = PLAY.needs + needsRow(needs, isBlack);
  active[3] = PLAY.gap + gapRow(needs, strength);
  active[4] = PLAY.trumps + most(trumps, 5) * 3 + (theirTrumps > 3 ? 2 : theirTrumps ? 1 : 0);
  active[5] = PLAY.low + most(low, 5);
  active[6] = PLAY.others + missed * 3 + most(tight, 2);
  active[7] = PLAY.behind + most(eager, 2) * 3 + most(wary, 2);

  for (let index = 0, to = CONTEXT_FEATURES; index < moves.length; index++) {
    const piece = moves[index];
    const at = hand.indexOf(piece);
    const role = !played ? 0 : !table.beats(piece) ? 1 : played < seats - 1 ? 2 : 3;
    const isTrump = Number(suit[piece] === TRUMP_SUIT);
    const after = piece & DIE ? needsOf(valuesOf(hand, at), won) : needs;
    const isRuff = isTrump && played && table.led !== TRUMP_SUIT;
    const takes = role === 1 ? 0 : role === 3 ? 1 : isRuff ? 0.85 : most(power[at] * (1 + played * 0.25), 1);
    const need = within((piece & 7) - won + 1, 6);
    active[to++] = PLAY.piece + ((role * 2 + isTrump) * 6 + most(above[at], 5)) * 3 + most((below[at] + 1) >> 1, 2);
    active[to++] = PLAY.needsAfter + role * NEEDS + needsRow(after, isBlack);
    active[to++] = PLAY.gapAfter + role * GAPS + gapRow(after, strength - power[at] + takes);
    active[to++] = piece & DIE ? PLAY.die + (need * 2 + Number(after === needs)) * 4 + most(dice - 2, 3) : ROWS;
    active[to++] =
      PLAY.suit +
      ((Number(!role) * 2 + isTrump) * 4 + most(fellows[at] - 1, 3)) * 4 +
      most((above[at] + below[at] + 1) >> 1, 3);
    active[to++] = played ? PLAY.rival + role * 5 + stances[table.winner] : ROWS;
    active[to++] = role & 1 ? ROWS : threatRow(table, piece, !role);
  }
}

const strengths = new Float32Array(128);
const [own, open] = [new Int8Array(16), new Int8Array(16)];
const colourAt = (piece: number): number => 8 + ((piece & 63) >> 3);

/** Counts the pieces of each value, and after those of each colour. */
function tally(pieces: number[], counts: Int8Array): void {
  counts.fill(0);
  for (const piece of pieces) {
    if (piece !== BLACK) counts[piece & 7]++;
    counts[colourAt(piece)]++;
  }
}

function describePick(table: Counted, moves: number[]): void {
  const { hands, turn, centre, picks } = table;
  const hand = hands[turn];
  const scale = SCALE[hands.length] * (1 + 0.15 * (2 - Math.floor(picks / hands.length)));
  let [all, coloured, low] = [0, 0, 0];
  for (const die of centre) {
    if (die === BLACK) continue;
    const { power: powers } = RANKINGS[die & 63];
    strengths[die] = 0;
    for (const piece of hand) strengths[die] += powers[piece] * scale;
    all += strengths[die];
    coloured++;
  }
  const values = valuesOf(hand);
  active.fill(ROWS, 0, CONTEXT_FEATURES + moves.length * MOVE_FEATURES);
  tally(hand, own);
  tally(centre, open);
  let next = 4;
  for (const piece of hand) {
    if (piece === BLACK) continue;
    if ((piece & 7) < 3) low++;
    const crowns = (open[colourAt(piece)] + 2 * open[piece & 7]) / coloured;
    active[next++] = PICK.held + ((piece & 7) * 3 + within(crowns * 2.8, 2)) * 3 + most(own[colourAt(piece)] - 1, 2);
  }
  endContext(next);
  active[0] = PICK.turn + (hands.length - 3) * 15 + picks;
  active[1] = PICK.strength + within((2 * all) / coloured, 11);
  active[2] = PICK.bids + (values === 1 ? 64 : values >> 1);
  active[3] = PICK.low + most(low, 7);

  for (let index = 0, to = CONTEXT_FEATURES; index < moves.length; index++, to += MOVE_FEATURES) {
    const [taken, gone] = [moves[index] & 127, moves[index] >> 7 || moves[index]];
    const isBlack = Number(taken === BLACK || values === 1);
    let strength = all - strengths[gone];
    const gain = strength / (coloured - 1) - all / coloured;
    if (taken !== BLACK)
      for (const die of centre) if (die !== BLACK) strength += RANKINGS[die & 63].power[taken] * scale;
    if (taken !== BLACK) strength -= RANKINGS[taken & 63].power[taken] * scale;
    strength /= coloured - 1;
    const after = isBlack ? 1 : values | (1 << (taken & 7));
    active[to] = PICK.value + (taken & 7) * 12 + within(2 * strength, 11);
    active[to + 1] = PICK.bidsAfter + (isBlack ? 64 : after >> 1);
    active[to + 2] = PICK.gain + isBlack * 9 + within(4.5 + Math.sign(gain) * Math.sqrt(Math.abs(gain)) * 5, 8);
    active[to + 3] = PICK.fit + isBlack * GAPS + gapRow(after, strength);
    active[to + 5] =
      PICK.colour + ((taken & 7) * 4 + most(own[colourAt(gone)], 3)) * 4 + most(open[colourAt(gone)] - 1, 3);
    active[to + 6] = PICK.twins + ((taken & 7) * 3 + most(own[gone & 7], 2)) * 3 + most(open[gone & 7] - 1, 2);
    if (taken === BLACK) active[to + 4] = PICK.blackFit + Number(picks >= 2 * hands.length) * 8 + most(low, 7);
  }
}

/** Fills in `active`. */
export const describe = (table: Counted, moves: number[]): void =>
  (table.ranking ? describePlay : describePick)(table, moves);
