// The longest main-thread task by the processor time that it used. On the clock, a task also counts the time in
// which the other players' pages had this machine's cores.
import { gather } from '../test/e2e/player.js';
import { dicelink } from './contenders.js';
import { playTurns } from './moves.js';
import { atMost, number } from './report.js';

async function longestTask([{ page }], during) {
  const browser = page.context().browser();
  await browser.startTracing(undefined, { categories: ['toplevel'] });
  await during();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const times = traceEvents
    .filter((event) => event.tdur && mainThreads.has(threadOf(event)))
    .map(({ tdur }) => tdur / 1000);
  return times.reduce((longest, time) => Math.max(longest, time));
}

const SCENES = {
  async 'five turns of five-player Consulto'(stage, players) {
    await dicelink.seat(stage, players);
    return longestTask(players, () => playTurns(dicelink, players, 5, 20));
  },
  async 'a five-player deal'(stage, players) {
    await gather(players, stage.url, 'nokosu');
    return longestTask(players, async () => {
      await players[0].start();
      await players[0].page.waitForTimeout(3000);
      await players[0].expectPhase('draft');
    });
  },
};

export async function* tasks(stage) {
  for (const [name, scene] of Object.entries(SCENES)) {
    const time = await stage.withPlayers(5, { reducedMotion: 'no-preference' }, (players) => scene(stage, players));
    yield { what: `longest task by processor time, ${name}`, ours: `${number(time)} ms`, ...atMost(time, 50, 'ms') };
  }
}
