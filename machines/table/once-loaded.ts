// Running an actor of `later.ts` from a chart that is already running.
import { createActor, fromCallback, type AnyActorLogic, type AnyActorRef, type AnyEventObject } from 'xstate';
import { loadRecordWriter, loadRest } from '../../src/log/replica.ts';
import { once } from '../../src/util/once.ts';
import type { Ports } from './ports.ts';

export type Later = typeof import('./later.ts');

type ActorName = { [Name in keyof Later]: Later[Name] extends AnyActorLogic ? Name : never }[keyof Later];

/** With it come the parts of the log's code that may be wanted when the network is down. */
export const loadLater = once(
  async () => (await Promise.all([import('./later.ts'), loadRecordWriter(), loadRest()]))[0],
);

/** Starts the actor as soon as its code is there. A chart's `input` is made then, so that it is not stale. */
export const onceLoaded = (name: ActorName) =>
  fromCallback<AnyEventObject, { ports: Ports; forced?: boolean }>(({ input, receive }) => {
    const { ports } = input;
    let actor: AnyActorRef | undefined;
    let early: AnyEventObject[] | undefined = [];
    const start = (later: Later): void => {
      if (!early) return;
      if (!ports.situation().later) ports.learn({ later });
      const logic: AnyActorLogic = later[name];
      const given = 'root' in logic ? { ...input, situation: ports.situation() } : ports;
      actor = createActor(logic, { input: given, clock: ports.clock, inspect: ports.inspect });
      actor.subscribe({ error: ports.crash });
      actor.start();
      for (const event of early.splice(0)) actor.send(event);
    };
    receive((event) => (actor ? actor.send(event) : early?.push(event)));
    loadLater().then(start).catch(ports.crash);
    return () => ((early = undefined), actor?.stop());
  });
