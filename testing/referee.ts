// Sees every key, message and screen, and holds each honest device to the promises whenever its screen changes.
import assert from 'node:assert/strict';
import type { TableView } from '../machines/table/view.ts';
import type { Line } from '../src/log/branch.ts';
import { witnessDigest, type Logged } from '../src/log/entry.ts';
import { fairnessOf } from '../src/log/fairness.ts';
import type { Batch } from '../src/log/ledger.ts';
import { presentGame, type Mark } from '../src/log/marks.ts';
import { readRecord, type Reading } from '../src/log/record-reader.ts';
import { deviceOf, type Roll, type TableState } from '../src/log/state.ts';
import type { Foul } from '../src/log/violation.ts';
import type { Message } from '../src/net/messages.ts';
import { CardReferee } from './card-referee.ts';
import type { SimDevice } from './device.ts';
import { linesOf } from './memory-store.ts';
import { PaceReferee } from './pace-referee.ts';
import type { Simulation } from './table.ts';
import { requestIn } from './tap.ts';
import { TimerReferee } from './timer-referee.ts';

/** What the referee keeps on one device. */
interface Dossier {
  /** The digests that it has signed. */
  signed: Set<string>;
  /** Its own links that have left it, each with the signatures that went along. */
  given: Map<string, { game: number; step: number; uses: Set<string | undefined>; isUsed?: boolean }>;
  /** By roll: the values that it has shown. */
  dice: Map<number, string>;
  /** The games in which it has seen something taken back. */
  spoilt: Set<number>;
  /** The rolls that have passed `#checkDice`. */
  sound: WeakSet<Roll>;
  timer: TimerReferee;
  /** Its latest with a log. */
  view?: TableView;
  /** The game in which its stored log has lost a step, until its screen catches up. */
  lostIn?: number;
}

type Findings = Reading & { foul?: Foul; state?: TableState };

/** The moves and dice of a log, each with its game. A roll counts once it has its dice. */
function stepsOf(lines: Line[]): [game: number, step: string][] {
  const steps: [number, string][] = [];
  let game = -1;
  let roll: Extract<Logged, { type: 'move' }> | undefined;
  for (const { entry } of lines) {
    if (entry.type === 'start') game++;
    if (entry.type === 'move' && entry.link) roll = entry;
    else if (entry.type === 'links')
      steps.push([game, JSON.stringify([roll!.seat, roll!.move, roll!.link, entry.links])]);
    else if (entry.type === 'move') steps.push([game, JSON.stringify([entry.seat, entry.move])]);
    else if (entry.type === 'challenge' || entry.type === 'grant') steps.push([game, entry.sig]);
  }
  return steps;
}

export class Referee {
  readonly table: Simulation;
  readonly cards: CardReferee;
  readonly pace: PaceReferee;
  /** One altered device among three or more players, any watchers, and no faults: promises 6 and 7 apply. */
  isStrict = false;
  #files = new Map<SimDevice, Dossier>();

  constructor(table: Simulation) {
    this.table = table;
    this.cards = new CardReferee(table);
    this.pace = new PaceReferee(table);
    table.referee = this;
  }

  #on(device: SimDevice): Dossier {
    if (!this.#files.has(device))
      this.#files.set(device, {
        signed: new Set(),
        given: new Map(),
        dice: new Map(),
        spoilt: new Set(),
        sound: new WeakSet(),
        timer: new TimerReferee(),
      });
    return this.#files.get(device)!;
  }

  #isCheater = (state: TableState, device: number | null): boolean =>
    this.table.devices.some(({ key, cheater }) => cheater && key === state.devices[device ?? -1]?.key);

  /** A seat that moves takes all that it was promised along. */
  follows(device: SimDevice, next: SimDevice): void {
    this.#files.set(next, this.#on(device));
  }

  signed(device: SimDevice, message: string): void {
    this.#on(device).signed.add(message);
  }

  /** Notes each of its own links that leaves a device, and for which requests. */
  sent(device: SimDevice, message: Message): void {
    const entry = requestIn(message);
    if (this.#on(device).view?.state?.cardRules) this.cards.sent(device, message);
    const { view, given } = this.#on(device);
    const own = message.t === 'link' ? message : entry && 'link' in entry ? entry : undefined;
    if (!own?.link || own.by !== view?.me) return;
    const state = view.state!;
    if (!given.has(own.link)) given.set(own.link, { game: presentGame(state), step: state.step, uses: new Set() });
    if (entry?.type !== 'late') given.get(own.link)!.uses.add(own.sig);
  }

  /** Promise 3, before a batch replaces the end of a stored log. */
  stores(device: SimDevice, batch: Batch): void {
    if (device.cheater) return;
    const isUnelected = ({ entry }: Line): boolean =>
      entry.type === 'host' && entry.votes.every(({ by }) => by === entry.by) && !entry.without.length;
    if (this.isStrict && !device.watches && batch.lines.some(isUnelected))
      this.table.errors.push(new assert.AssertionError({ message: 'Promise 6: one device has outvoted the others' }));
    const last = device.store.rows.at(-1);
    if (!last || batch.from >= last.from + last.lines.length) return;
    const before = linesOf(device.store);
    const after = stepsOf([...before.slice(0, batch.from), ...batch.lines]);
    const lost = stepsOf(before).find(([, step], index) => after[index]?.[1] !== step);
    if (lost) this.#on(device).lostIn = lost[0];
  }

  sees(device: SimDevice, view: TableView): void {
    const file = this.#on(device);
    const { state, me, own, ending } = view;
    const previous = file.view;
    if (state) file.view = view;
    if (device.cheater || !state || ending?.kind === 'moved') return;
    assert.ok(
      !ending || ending.kind === 'taken' || state.devices[me].removed,
      `An honest device stops: ${JSON.stringify(ending)}`,
    );
    if (this.isStrict) this.pace.sees(device, view);
    file.timer.sees(view, this.table.world.now);
    if (state === previous?.state && own.doubts === previous.own.doubts && view.hands === previous.hands) return;
    const game = presentGame(state);
    const { level, marks } = fairnessOf(state, me, own);

    for (const { number, values } of state.rolls.slice(-2)) {
      if ((file.dice.get(number) ?? `${values}`) !== `${values}`) file.spoilt.add(game);
      file.dice.set(number, `${values}`);
    }
    if (file.lostIn !== undefined && state.head === linesOf(device.store).at(-1)!.head) {
      const isNoted = [...own.doubts, ...state.marks].some(
        (mark) => mark.kind !== 'hint' && mark.game <= file.lostIn! + 1,
      );
      assert.ok(isNoted, 'Promise 3: a move was taken back without a mark');
      if (file.lostIn === game) file.spoilt.add(game);
      file.lostIn = undefined;
    }
    assert.ok(
      !file.spoilt.has(game) || level === 'marked',
      'Promise 3: a game whose moves were taken back is unmarked',
    );
    if (level === 'fair' && me >= 0) this.#checkDice(file, state, me);
    this.#checkUndo(previous?.state, state);
    if (state.cardRules) this.cards.sees(device, view, level);

    for (const { kind, against } of own.doubts)
      assert.ok(
        kind !== 'accused' || against.every((device) => this.#isCheater(state, device)),
        'Promise 4: an honest device is accused',
      );
    assert.ok(!state.foul || this.#isCheater(state, state.foul.device), 'Promise 4: a foul names an honest device');
    if (state.foul && !state.deal && state.foul.seat !== null)
      assert.equal(
        state.seats[state.foul.seat].device ?? state.foul.device,
        state.foul.device,
        'Promise 4: a foul names the wrong seat',
      );
    if (this.isStrict && me >= 0) this.#checkSeats(state, marks);
  }

  /** An undo is its author's wish, and puts the game back to just before that move, with no die or card between. */
  #checkUndo(previous: TableState | undefined, state: TableState): void {
    if (previous?.lobbyAt !== state.lobbyAt) return;
    for (const { kind, seat, before, after } of state.asides.slice(previous.asides.length)) {
      if (kind !== 'undo') continue;
      const [move, ...more] = this.table.storyOf(after).slice(this.table.storyOf(before).length);
      assert.ok(move.isUndoable && move.seat === seat, 'An undo takes back another move');
      assert.ok(
        more.every((each) => each.isAftermath),
        'An undo takes back more than one move',
      );
      const author = this.table.devices.find(
        ({ key }) => key === state.devices[state.games.at(-1)!.seats[seat].device!].key,
      )!;
      const wasAsked = this.table.regretted.has(`${author.key} ${this.table.storyOf(before).length}`);
      assert.ok(author.cheater || wasAsked, 'An honest move is undone unasked');
    }
  }

  #checkDice({ given, signed, sound }: Dossier, state: TableState, me: number): void {
    for (const roll of state.rolls) {
      if (sound.has(roll)) continue;
      const link = roll.witnesses.find(({ device }) => device === me)?.link;
      assert.ok(
        roll.witnesses.every((witness) => witness.link),
        'Promise 1: a fair roll lacks a link',
      );
      assert.ok(
        signed.has(roll.device === me ? roll.request : witnessDigest(roll.request, link!)),
        'Promise 1: a fair roll was never served',
      );
      assert.ok((given.get(link!)?.uses.size ?? 1) === 1, 'Promise 1: a link was known before its roll');
      if (given.has(link!)) given.get(link!)!.isUsed = true;
      sound.add(roll);
    }
    const game = presentGame(state);
    for (const { game: then, step, isUsed } of given.values())
      assert.ok(isUsed || then !== game || state.step <= step + 1, 'Promise 1: a roll was called off');
  }

  #checkSeats(state: TableState, marks: Mark[]): void {
    for (const { key, cheater } of this.table.devices) {
      const device = deviceOf(state, key);
      const { away, removed, leftOut } = state.devices[device] ?? {};
      const isReplaced = state.seats.some((seat) => seat.device === device && seat.level);
      assert.ok(cheater || !(away || removed || leftOut || isReplaced), 'Promise 6: an honest device is left out');
    }
    for (const { kind, device, against } of marks) {
      assert.ok(kind !== 'dropped' || this.#isCheater(state, device), 'Promise 6: an honest link is left out');
      assert.ok(
        kind === 'hint' || [device, ...against].some((named) => this.#isCheater(state, named)),
        `Promise 6: a mark (${kind}) does not name the cheater`,
      );
    }
  }

  /** Promises 4 and 5, of a file from anyone. */
  async reads(text: string): Promise<Findings> {
    const { table } = this;
    const claims: [TableState, Roll][] = [];
    const reading: Findings = await readRecord(text, table.tools, (state, { entry }) => {
      if (entry.type === 'links') claims.push([state, state.rolls.at(-1)!]);
    });
    const { foul, state } = reading;
    assert.ok(state, 'A record cannot be read');
    if (foul)
      assert.ok(
        foul.device === null || this.#isCheater(state, foul.device),
        'Promise 4: a record names an honest device',
      );
    for (const [then, roll] of foul ? [] : claims)
      for (const { device, link, signed } of roll.witnesses) {
        const witness = table.devices.find(({ key }) => key === then.devices[device].key)!;
        const digest = device === roll.device ? roll.request : link && witnessDigest(roll.request, link);
        assert.ok(
          !signed || witness.cheater || this.#on(witness).signed.has(digest!),
          'Promise 5: a record makes up a witness',
        );
      }
    return reading;
  }

  /** A game that a device shows as marked is marked in its record too. */
  async readsRecordOf(device: SimDevice): Promise<void> {
    const { foul, state } = await this.reads(await device.session.record());
    const { me, own, state: shown } = device.session.view;
    if (foul) return assert.notEqual(foul.device, null, `An honest record fails for nobody's fault: ${foul.reason}`);
    const game = presentGame(shown!);
    const isMarked = state!.marks.some((mark) => mark.game === game && mark.kind !== 'hint');
    if (me >= 0)
      assert.equal(isMarked, fairnessOf(shown!, me, own).level === 'marked', 'The record differs from the badge');
  }
}
