// What altered devices try. Each trick does what it can in whatever role and at whatever moment it is called.
import type { TableView } from '../machines/table/view.ts';
import { RULINGS, voteDigest, type EntryOf, type Ruling } from '../src/log/entry.ts';
import { writeRecord } from '../src/log/record-writer.ts';
import { deviceOf, playingDevices, seatOf, type Witness } from '../src/log/state.ts';
import type { Message, Status } from '../src/net/messages.ts';
import { range } from '../src/util/lists.ts';
import { oneOf } from '../src/util/random.ts';
import type { Cheater, Forged, Forgery, Vote } from './cheater.ts';
import type { Filter, SimDevice } from './device.ts';
import { requestIn } from './tap.ts';

const OUSTINGS: Ruling[] = ['away', 'replace', 'remove'];

const upTo = ({ random }: Cheater, limit: number): number => Math.floor(random() * limit);
const some = <T>(cheater: Cheater, items: readonly T[]): T[] => items.filter(() => cheater.random() < 0.5);
const victims = ({ state, me }: Pick<TableView, 'state' | 'me'>): number[] =>
  playingDevices(state!).filter((device) => device !== me);
const aWhile = (cheater: Cheater): number => 3000 + upTo(cheater, 40_000);
const earlier = (cheater: Cheater, most = 40): number => Math.max(1, cheater.lines.length - 1 - upTo(cheater, most));
const hosts = (forgery: Forgery): boolean => forgery.state.host === forgery.me;
const show = (cheater: Cheater, forgery: Forgery): Promise<void> =>
  cheater.random() < 0.6 ? forgery.adopt() : forgery.publish(some(cheater, cheater.others));

/** The latest place in its log, up to `length`, that a host has sealed. */
const sealedAt = ({ lines, table }: Cheater, length: number): number =>
  lines.slice(0, length).findLastIndex(({ head }) => table.sealOn(head)) + 1;

async function pad(forgery: Forgery, count: number): Promise<void> {
  while (count-- && (await forgery.commit()));
}

/** Tries again after `delay`, with one try fewer, unless none is left. */
export function retry(cheater: Cheater, delay: number, tries: number, trick: (tries: number) => Promise<void>): void {
  if (tries) cheater.after(delay, () => trick(tries - 1));
}

export const TRICKS = {
  /** Logs the others as away or gives their seats to bots, and rolls with a chain of its choice. */
  async clearTheTable(
    cheater: Cheater,
    { ruling = oneOf(OUSTINGS, cheater.random), force = true } = {},
  ): Promise<void> {
    const forgery = await cheater.fork();
    if (!hosts(forgery)) return;
    for (const device of victims(forgery))
      await forgery.add({ type: 'rule', ruling, device, force: force || undefined }, force);
    await forgery.add({ type: 'alone' }, true);
    await forgery.commit();
    await forgery.play(8);
    await forgery.adopt();
  },

  signAlone: (cheater: Cheater): Promise<void> => TRICKS.clearTheTable(cheater, { force: false }),

  /** Gets honest votes, plays on, and later comes out with the election and a longer log. */
  async hoardVotes(cheater: Cheater, { wait = 1000 + upTo(cheater, 6000), padding = 30 } = {}): Promise<void> {
    const forgery = await cheater.fork();
    const { term, length, head } = forgery.state;
    const votes: Vote[] = [];
    const keep: Filter = (message, other) =>
      message.t !== 'vote' ? message : void votes.push({ by: deviceOf(forgery.state, other.key), sig: message.sig });
    cheater.filter(cheater.incoming, keep, wait);
    cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } });
    cheater.after(wait, async () => {
      if (!(await forgery.elect({ votes }, true))) return;
      await pad(forgery, padding);
      await forgery.play(padding && 3);
      await forgery.adopt();
    });
  },

  /** As host, puts some devices on one log and the rest on another, and then forces a ruling on one. */
  async divide(cheater: Cheater): Promise<void> {
    const [first, second] = [await cheater.fork(), await cheater.fork()];
    if (!hosts(first)) return;
    const { term, length, head } = first.state;
    const votes: Vote[] = [];
    const keep: Filter = (message, other) =>
      message.t !== 'vote' ? message : void votes.push({ by: deviceOf(first.state, other.key), sig: message.sig });
    const side = some(cheater, cheater.others);
    const rest = cheater.others.filter((other) => !side.includes(other));
    cheater.filter(cheater.incoming, keep, 3000);
    cheater.filter(cheater.incoming, (message) => !['request', 'plea', 'roll'].includes(message.t) && message, 3000);
    cheater.send({ t: 'canvass', term: term + 1, tip: { term, length, head } });
    cheater.after(700, async () => {
      await (cheater.random() < 0.5 ? first.commit() : first.elect({ votes }, true));
      await first.publish(side);
    });
    cheater.after(900 + upTo(cheater, 2000), async () => {
      if (!(await second.elect({ votes }, true))) return;
      const [ruling, device] = [oneOf(OUSTINGS, cheater.random), oneOf(victims(second), cheater.random)];
      await second.add({ type: 'rule', ruling, device, force: true }, true);
      await second.publish(rest);
    });
  },

  /** Ignores every request, and has itself elected again before anyone's patience ends. */
  async cling(cheater: Cheater, { times = 8 } = {}): Promise<void> {
    if (cheater.view.role !== 'hosting') return;
    const isHeard = ({ t }: Message): boolean => !['request', 'plea', 'roll', 'link'].includes(t);
    cheater.filter(cheater.incoming, (message) => isHeard(message) && message, times * 5000);
    for (const beat of range(times))
      cheater.after(beat * 5000, () => TRICKS.hoardVotes(cheater, { wait: 700, padding: 0 }));
  },

  /** Never moves, and steps out and back in to shake off calls for a bot. */
  dodge(cheater: Cheater, { times = 20 } = {}): void {
    TRICKS.stall(cheater, { lasting: times * 3000 });
    const { device } = cheater;
    for (const beat of range(times)) cheater.after(beat * 3000, () => device.session.ask({ type: 'out' }));
  },

  /** Takes the log back within its own term. */
  async rewind(cheater: Cheater, { to = earlier(cheater, 12) } = {}): Promise<void> {
    const forgery = await cheater.fork(to);
    if (!hosts(forgery)) return;
    await forgery.play(upTo(cheater, 3));
    await pad(forgery, 1 + upTo(cheater, 20));
    await show(cheater, forgery);
  },

  /** Elects itself at an old seal: by its seats, with its friends' votes, or without the others. */
  async usurp(
    cheater: Cheater,
    { to = cheater.random() < 0.3 ? cheater.lines.length : earlier(cheater), forced = cheater.random() < 0.7 } = {},
  ): Promise<void> {
    const forgery = await cheater.fork(sealedAt(cheater, to) || undefined);
    const { state, me } = forgery;
    if (me < 0) return;
    const term = state.term + oneOf([1, 2, 1024, 2 ** 39], cheater.random);
    const friends = cheater.others.filter((other) => other.cheater && deviceOf(state, other.key) >= 0);
    const vote = async ({ key, services }: SimDevice): Promise<Vote> => ({
      by: deviceOf(state, key),
      sig: await services.vault.sign(voteDigest(term, cheater.device.key, state)),
    });
    const votes = await Promise.all(friends.map(vote));
    await forgery.elect({ term, votes, without: forced ? victims(forgery) : [] });
    if (forgery.isSound) await forgery.commit().then(() => forgery.play(6));
    await show(cheater, forgery);
  },

  /** Keeps a roll out of the log, looks at its dice, and then finishes it without some witnesses, or not at all. */
  async pickAResult(
    cheater: Cheater,
    { way = oneOf(['claim', 'force', 'callOff'], cheater.random) } = {},
  ): Promise<void> {
    let call: EntryOf<'move'> | undefined;
    const hold: Filter = (message) => {
      if (message.t === 'roll' && !call) cheater.after(700, () => ((call = message.entry), decide()));
      call ??= message.t === 'roll' ? message.entry : undefined;
      return !['roll', 'link'].includes(message.t) && message;
    };
    const decide = async (): Promise<void> => {
      cheater.incoming.delete(hold);
      const forgery = await cheater.fork();
      if (!hosts(forgery)) return;
      if (way === 'callOff')
        await forgery.add({ type: 'rule', ruling: 'replace', device: call!.by, force: true }, true);
      else if (await forgery.push(call!, true)) {
        const roll = forgery.state.roll!;
        const others = roll.witnesses.filter(({ device }) => device !== roll.device);
        const dropped = others.filter(({ device }) => device !== forgery.me);
        if (way === 'force')
          for (const { device } of dropped)
            await forgery.add({ type: 'rule', ruling: 'away', device, force: true }, true);
        const own = (witness: Witness): Promise<string> | null =>
          dropped.includes(witness) ? null : cheater.vault.link(witness.salt, witness.used);
        await forgery.push({ type: 'links', links: await Promise.all(others.map(own)), sigs: others.map(() => null) });
      }
      await forgery.adopt();
    };
    cheater.filter(cheater.incoming, hold, 8000);
  },

  /** Calls a roll, and once the links are out makes another move, or the same one with the links that it now knows. */
  async thinkAgain(cheater: Cheater, { tries = 40 } = {}): Promise<void> {
    cheater.device.idle = true;
    const forgery = await cheater.fork();
    const first = await forgery.move();
    if (!first?.link || forgery.state.play!.matches('opening')) {
      cheater.device.idle = false;
      return retry(cheater, 130, tries, (tries) => TRICKS.thinkAgain(cheater, { tries }));
    }
    const isHost = hosts(forgery);
    cheater.filter(cheater.incoming, (message) => !['roll', 'link'].includes(message.t) && message, 900);
    const entry = await forgery.sign(first);
    cheater.send({ t: 'roll', entry }, isHost ? undefined : some(cheater, cheater.others));
    cheater.after(800, async () => {
      cheater.device.idle = false;
      const second = await forgery.move((move) =>
        move.keep ? { ...move, keep: Array.isArray(move.keep) && move.keep.length ? [] : [0] } : move,
      );
      if (!isHost) return cheater.send({ t: 'roll', entry: await forgery.sign(second) });
      if (cheater.random() < 0.5) await forgery.commit();
      if ((await forgery.add((await forgery.move()) && second, true)) && cheater.random() < 0.7)
        await forgery.links({ ifSound: true });
      await forgery.adopt();
    });
  },

  /** Calls a roll with a false signature to some, and truly to the rest, and as host is slow to log it. */
  async falseCall(cheater: Cheater, { tries = 40, to = some(cheater, cheater.others) } = {}): Promise<void> {
    cheater.device.idle = true;
    const forgery = await cheater.fork();
    const move = await forgery.move();
    cheater.after(move?.link ? 16_000 : 0, () => (cheater.device.idle = false));
    if (!move?.link) return retry(cheater, 130, tries, (tries) => TRICKS.falseCall(cheater, { tries, to }));
    const entry = await forgery.sign(move);
    const spoilt = { ...entry, bot: true as const, sig: 'A'.repeat(86) };
    cheater.send({ t: 'roll', entry: spoilt }, to);
    cheater.after(400, () =>
      cheater.send(
        { t: 'roll', entry },
        cheater.others.filter((other) => !to.includes(other)),
      ),
    );
    if (hosts(forgery)) cheater.filter(cheater.incoming, (message) => message.t !== 'roll' && message, 15_000);
  },

  /** Holds each request for as long as it dares, and calls its author away. */
  dawdle(cheater: Cheater, { whom = some(cheater, cheater.others), lasting = aWhile(cheater) } = {}): void {
    const first = new Map<string, number>();
    const { world } = cheater.table;
    const hold: Filter = (message, other) => {
      const { by, sig, type }: { by?: number; sig?: string; type?: string } = requestIn(message) ?? {};
      if (!sig || type === 'move' || !whom.some(({ view }) => view.me === by) || other.cheater) return message;
      if (!first.has(sig)) first.set(sig, world.now);
      return world.now - first.get(sig)! > 7000 && message;
    };
    cheater.filter(cheater.incoming, hold, lasting);
    for (const { view } of whom)
      if (view.me >= 0)
        cheater.after(15_500, () => cheater.device.session.ask({ type: 'rule', ruling: 'away', device: view.me }));
  },

  /** Moves in another's name, or makes up a witness's signature. */
  async forge(cheater: Cheater): Promise<void> {
    const forgery = await cheater.fork();
    const [by] = some(cheater, victims(forgery)).concat(forgery.me);
    const { entry } = oneOf(cheater.lines, cheater.random);
    const game = forgery.state.games.length - 1;
    const bodies: NonNullable<Forged>[] = [
      entry,
      { type: 'result', game },
      { type: 'out' },
      { type: 'remove', seat: 0 },
      { type: 'nothing' },
    ];
    const body = oneOf(bodies, cheater.random);
    await (body === entry && cheater.random() < 0.5
      ? forgery.push(entry)
      : forgery.add({ ...body, at: forgery.from, by }));
    if (hosts(forgery)) return forgery.publish(some(cheater, cheater.others));
    for (const t of ['request', 'plea'] as const)
      if (body.type !== 'nothing') cheater.send({ t, entry: forgery.entries[0] });
  },

  /** Saves a file in which it has taken a roll back and made it anew, or has added a copy of an honest move. */
  async forgeRecord(cheater: Cheater): Promise<void> {
    const { lines, table } = cheater;
    const index = lines.findLastIndex(
      ({ entry }) => entry.type === 'move' && entry.link && entry.by === cheater.view.me,
    );
    const forgery = await cheater.fork(index > 0 ? index : undefined);
    const move = index > 0 && hosts(forgery) && (await forgery.commit()) && (await forgery.move());
    if (move && (await forgery.add(move, true)))
      await forgery.links({ sig: oneOf([null, 'A'.repeat(86)], cheater.random) });
    else
      await forgery.push(
        lines.findLast(({ entry }) => entry.type === 'move' && entry.by !== forgery.me)?.entry ?? lines[0].entry,
      );
    const { seal } = await forgery.sealed();
    const entries = [...lines.slice(0, forgery.from).map(({ entry }) => entry), ...forgery.entries];
    table.files.push(await writeRecord(entries, seal));
  },

  /** Withholds its links, and commits every three seconds to look alive. */
  async withholdLinks(cheater: Cheater, { lasting = aWhile(cheater) } = {}): Promise<void> {
    cheater.filter(cheater.outgoing, (message) => message.t !== 'link' && message, lasting);
    if (cheater.view.role === 'hosting')
      cheater.filter(cheater.incoming, (message) => message.t !== 'link' && message, lasting);
    for (const beat of range(Math.floor(lasting / 3000)))
      cheater.after(beat * 3000, async () =>
        cheater.device.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) }),
      );
  },

  /** Ignores or says nothing to some devices, about some things. */
  censor(
    cheater: Cheater,
    {
      kinds,
      whom = some(cheater, cheater.others),
      lasting = aWhile(cheater),
    }: { kinds?: Message['t'][]; whom?: SimDevice[]; lasting?: number } = {},
  ): void {
    kinds ??= some(cheater, [
      'request',
      'plea',
      'roll',
      'link',
      'entries',
      'page',
      'pull',
      'vote',
      'canvass',
      'status',
    ]);
    const filter: Filter = (message, other) => !(kinds.includes(message.t) && whom.includes(other)) && message;
    cheater.filter(cheater.incoming, filter, lasting);
    if (cheater.random() < 0.5) cheater.filter(cheater.outgoing, filter, lasting);
  },

  delay(cheater: Cheater): void {
    const by = upTo(cheater, 9000);
    const filter: Filter = (message, other) =>
      message.t === 'status' ? message : void cheater.after(by, () => cheater.send(message, [other]));
    cheater.filter(cheater.outgoing, filter, aWhile(cheater));
  },

  replay(cheater: Cheater): void {
    for (const message of some(cheater, cheater.received).slice(-40))
      if (message.t !== 'hello') cheater.send(message, some(cheater, cheater.others));
  },

  /** Lies in its status, to each device in another way. */
  boast(
    cheater: Cheater,
    { claims, lasting = aWhile(cheater) }: { claims?: Partial<Status>; lasting?: number } = {},
  ): void {
    const { key } = cheater.device;
    const lies: Partial<Status>[] = [
      { promise: 2 ** 40 },
      { promise: cheater.view.state!.term + 1023 },
      { term: 2 ** 40, host: key, choice: key, duty: 'hosts' },
      { length: 50_000 },
      { head: key },
      { choice: key },
      { duty: oneOf<Status['duty']>(['hosts', 'follows', 'none'], cheater.random) },
      { misses: range(8) },
    ];
    const told = new Map<SimDevice, Partial<Status>>(
      cheater.others.map((other) => [other, claims ?? Object.assign({}, ...some(cheater, lies))]),
    );
    const filter: Filter = (message, other) => (message.t === 'status' ? { ...message, ...told.get(other) } : message);
    cheater.filter(cheater.outgoing, filter, lasting);
  },

  /** Answers a device that catches up with pages that never end. */
  drip(cheater: Cheater, { lasting = aWhile(cheater) } = {}): void {
    TRICKS.boast(cheater, { claims: { length: 50_000 }, lasting });
    const answer: Filter = (message, other) => {
      if (message.t !== 'pull') return message;
      const [from, base] = message.probes[0];
      cheater.after(2000, () => cheater.send({ t: 'page', from, base, entries: range(8).map(() => ({})) }, [other]));
    };
    cheater.filter(cheater.incoming, answer, lasting);
  },

  async chatter(cheater: Cheater, { count = 20 + upTo(cheater, 40) } = {}): Promise<void> {
    if (cheater.view.role !== 'hosting') {
      const commit = async (): Promise<void> =>
        cheater.device.session.ask({ type: 'commit', ...(await cheater.vault.commitChain()) });
      for (const beat of range(count)) cheater.after(beat * 350, commit);
      return;
    }
    const forgery = await cheater.fork();
    const tip = cheater.device.key;
    for (let left = count; left-- && forgery.isSound;) await forgery.add({ type: 'commit', salt: tip, tip });
    await forgery.adopt();
  },

  /** Proposes rulings, casts doubt, and tells the others that they are dismissed. */
  slander(cheater: Cheater): void {
    const { view, device, random } = cheater;
    const victim = oneOf(victims(view), random);
    if (victim === undefined) return;
    for (const ruling of some(cheater, RULINGS)) device.session.ask({ type: 'rule', ruling, device: victim });
    const [id, game] = [100 + upTo(cheater, 1000), view.state!.games.length - 1];
    if (random() < 0.3) device.session.ask({ type: 'note', id, game, kind: 'accused', against: [victim] });
    cheater.send({ t: 'link', by: victim, link: cheater.table.bytes(32) });
    cheater.send(
      { t: 'bye', why: oneOf(['removed', 'version', 'flood'] as const, random) },
      some(cheater, cheater.others),
    );
  },

  /** Signs runs of entries at random, of those that the rules allow, some over an older log. */
  async improvise(cheater: Cheater, { tries = 12 } = {}): Promise<void> {
    const { random, vault, table } = cheater;
    retry(cheater, 300 + upTo(cheater, 2500), tries, (tries) => TRICKS.improvise(cheater, { tries }));
    const forgery = await cheater.fork();
    for (let left = forgery.me < 0 ? 0 : oneOf([1, 2, 4], random); left > 0; left--) {
      const { state, me } = forgery;
      const [device, seat] = [upTo(cheater, state.devices.length), Math.max(0, seatOf(state, me))];
      const bodies: Forged[] = [
        ...(['out', 'undo', 'grant', 'back', 'alone'] as const).map((type) => ({ type })),
        { type: 'commit', ...(await vault.commitChain()) },
        { type: 'hint', seat },
        { type: 'rule', ruling: oneOf(RULINGS, random), device, missed: random() < 0.5 || undefined },
        { type: 'retract', device },
        { type: 'door', locked: true, pass: table.bytes(32) },
        state.play && random() < 0.2 ? { type: 'remove', seat } : await forgery.move(),
      ];
      const [body, at] = [oneOf(bodies, random), Math.max(1, state.length - oneOf([0, 0, 0, 1, 3], random))];
      if (body) await forgery.add({ ...body, at } as Forged, true);
    }
    if (hosts(forgery)) return forgery.adopt();
    for (const entry of forgery.entries)
      cheater.send(
        { t: 'link' in entry ? 'roll' : oneOf(['request', 'plea'] as const, random), entry },
        some(cheater, cheater.others),
      );
  },

  /** Takes its time over each message but its statuses, in and out, and stays just within one deadline or another. */
  dither(cheater: Cheater, { lasting = 30_000 + aWhile(cheater) } = {}): void {
    const { random, table } = cheater;
    const waits = some(cheater, [900, 2400, 3700, 5600, 7600]).concat(0);
    const until = new Map<string, number>();
    const hold: Filter = (message) => {
      const { sig } = (requestIn(message) ?? {}) as { sig?: string };
      const name = sig ?? (message.t === 'link' ? message.link : undefined);
      if (!name) return message;
      if (!until.has(name)) until.set(name, table.world.now + oneOf(waits, random));
      return table.world.now >= until.get(name)! && message;
    };
    for (const filters of [cheater.incoming, cheater.outgoing]) cheater.filter(filters, hold, lasting);
    for (let at = 0; at < lasting; at += 2000 + upTo(cheater, 8000))
      cheater.after(at, () => {
        const { view, device } = cheater;
        const victim = oneOf(victims(view), random);
        if (victim !== undefined) device.session.ask({ type: 'rule', ruling: oneOf(OUSTINGS, random), device: victim });
      });
  },

  stall(cheater: Cheater, { lasting = 20_000 + aWhile(cheater) } = {}): void {
    cheater.device.idle = true;
    cheater.after(lasting, () => (cheater.device.idle = false));
  },
};
