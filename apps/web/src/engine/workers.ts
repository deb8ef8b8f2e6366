import { proxy, type Remote, wrap } from 'comlink';
import type { FetchTile } from '../model/planet.ts';
import type { Cartographer } from './atlas/cartographer.ts';
import type { Engine, SetupFiles } from './engine.ts';

const startWorker = (name: string) =>
  new Worker(new URL('./worker.ts', import.meta.url), { type: 'module', name });

/** In a worker of its own, which is ended to cancel it. */
export async function apart<Result>(
  work: (engine: Remote<Engine>) => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  signal.throwIfAborted();
  const worker = startWorker('reader');
  const cancelled = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  );
  return Promise.race([work(wrap(worker)), cancelled]).finally(() => worker.terminate());
}

/** With the way to the planet's tiles, if they are wanted. */
export type Files = SetupFiles & { tile?: FetchTile };

/** A worker that starts on first use, and is given the files whenever they are new to it. */
function engineWorker(name: string): (files?: Files) => Remote<Engine> {
  let engine: Remote<Engine> | undefined;
  let opened: Files | undefined;
  return (files = opened) => {
    engine ??= wrap(startWorker(name));
    if (files && files !== opened) {
      const { tile, world, earth, named } = files;
      const sameWorld = Boolean(opened) && world === opened?.world && earth === opened?.earth;
      void engine.open({ world, earth, named }, { sameWorld }, tile && proxy(tile));
    }
    opened = files;
    return engine;
  };
}

// One for each job, so that a drag never waits for a simulation, a field or a crowd.
export const planner = engineWorker('planner');
export const simulator = engineWorker('simulator');
export const mover = engineWorker('mover');
export const surveyor = engineWorker('surveyor');

let drawing: Remote<Cartographer> | undefined;

export const cartographer = (): Remote<Cartographer> =>
  (drawing ??= wrap(
    new Worker(new URL('./atlas/worker.ts', import.meta.url), {
      type: 'module',
      name: 'cartographer',
    }),
  ));
