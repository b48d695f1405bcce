// A device's part in another's poll: as the holder of the refused log, or as one who is asked to deny it.
import { digest, randomText } from '../../src/fair/digest.ts';
import type { Point, Poll, Question } from '../../src/log/adoption.ts';
import { LIMITS } from '../../src/log/limits.ts';
import { allowance } from '../../src/net/allowance.ts';
import type { Peer } from '../../src/net/mesh.ts';
import type { Ports } from './ports.ts';

/** A device that is only behind has caught up by then, even if the first source that it asked was silent. */
const SECOND_LOOK = 5000;
/** It outlasts a short sleep or a reload, and the listening that follows. */
export const POLL_TIME = 15_000;
/** How long a nonce counts, and then the outcome. Older denials could be kept until their signers have moved on. */
const FRESH = 20_000;

export const denialDigest = (nonce: string, { length, head, forced }: Question): string =>
  digest('denial', nonce, length, head, forced?.head ?? null);

/** For the next offer from `other`. */
export function keepPoll({ learn, situation, clock }: Ports, other: string, poll: Poll): void {
  learn({ polls: { ...situation().polls, [other]: { ...poll, until: clock.now() + FRESH } } });
}

/** Paces this device's answers to each peer. An honest one asks once a second about each other player at most. */
function pacing({ clock }: Ports): (peer: Peer) => boolean {
  const paces = new WeakMap<Peer, (now: number) => boolean>();
  return (peer) => {
    if (!paces.has(peer)) paces.set(peer, allowance(LIMITS.seats, 2 * LIMITS.seats));
    return paces.get(peer)!(clock.now());
  };
}

/** Nothing where storage has lost that part of the log. */
async function holds({ replica }: Ports, { length, head }: Point): Promise<boolean | undefined> {
  if (length > (replica.state?.length ?? 0)) return false;
  await replica.recall(length);
  const own = replica.headAt(length);
  return own ? own === head : undefined;
}

/** Gives a dissenter a nonce, and checks the denials that it brings back. Returns the way to stop. */
export function hearDissent(ports: Ports): () => void {
  const { inbox, mesh, clock, vault, replica } = ports;
  const mayAnswer = pacing(ports);
  const asked = new WeakMap<Peer, { question: Question; term: number; nonce: string; until: number }>();
  const stops = [
    inbox.on('dissent', async (sender, { length, head, forced }) => {
      const [peer, question] = [mesh.peers.get(sender), { length, head, forced }];
      if (!peer || !mayAnswer(peer) || !(await holds(ports, question))) return;
      const nonce = randomText(32);
      asked.set(peer, { question, term: replica.state!.term, nonce, until: clock.now() + FRESH });
      mesh.send(sender, { t: 'poll', ...question, nonce });
    }),
    inbox.on('denials', async (sender, { nonce, signed }) => {
      const peer = mesh.peers.get(sender);
      const poll = peer && asked.get(peer);
      if (poll?.nonce !== nonce || poll.until < clock.now() || !signed.length) return;
      asked.delete(peer!);
      const message = denialDigest(nonce, poll.question);
      if ((await vault.firstForged(signed.map(({ key, sig }) => [key, message, sig]))) >= 0) return;
      // The other log may end just where this one's memory begins.
      await replica.recall(0);
      const deniers = [sender, ...signed.map(({ key }) => key)];
      keepPoll(ports, sender, { ...poll.question, term: poll.term, deniers });
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** A poll is answered when it is repeated, so that the holder's log has had time to get here. */
export function answerPolls(ports: Ports): () => void {
  const { inbox, mesh, clock, vault, replica } = ports;
  const mayAnswer = pacing(ports);
  const firstSeen = new WeakMap<Peer, { message: string; at: number }[]>();
  return inbox.on('poll', async (sender, { nonce, ...question }) => {
    const [peer, message] = [mesh.peers.get(sender), denialDigest(nonce, question)];
    if (!peer || !replica.state) return;
    const seen = firstSeen.get(peer) ?? [];
    const first = seen.find((each) => each.message === message);
    if (!first) return firstSeen.set(peer, [...seen.slice(-2 * LIMITS.seats), { message, at: clock.now() }]);
    if (clock.now() - first.at < SECOND_LOOK || ports.situation().patient || !mayAnswer(peer)) return;
    if ((await holds(ports, question)) !== false || (question.forced && !(await holds(ports, question.forced)))) return;
    mesh.send(sender, { t: 'denials', nonce, signed: [{ key: replica.key, sig: await vault.sign(message) }] });
  });
}
