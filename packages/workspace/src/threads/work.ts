// What a thread can be asked. It holds one run, and computes it in slices so that it keeps listening.

import {
  type Portion,
  portionsFrom,
  type Scans,
  searchAhead,
  type Shard,
  type Steering,
  type Stop,
  type StopSearch,
  type Whereto,
} from '@wayfield/sim';
import type { ExportFormat, TraceEvent } from '@wayfield/trace-format';
import { type Place, withMap } from '@wayfield/world';
import { exportPlayable } from '../export.ts';
import { type LoadOptions, openRunFile } from '../load.ts';
import { createPack, type PackOptions } from '../pack/create.ts';
import { type PinOptions, pinScenario } from '../pin.ts';
import { type Outline, outlineOf } from '../playable.ts';
import type { Progress } from '../progress.ts';
import type { Locate } from '../setup.ts';
import { locateIn } from '../surroundings.ts';
import { type Helm, Steerable } from './steerable.ts';

const SLICE_MS = 10;

/** What a thread can ask of the one that it works for. */
export interface Caller {
  locate: Locate;
  onProgress(progress: Progress): void;
}

export type Work = ReturnType<typeof workFor>;

/** Some of the lines of one moment of a trace. */
export interface Lines {
  timeMs: number;
  text: string;
}

export function workFor({ locate, onProgress }: Caller) {
  let run: Steerable;
  const readers = new Map<number, () => Portion>();
  const exports = new Map<number, Iterator<string>>();
  const searches = new Map<number, StopSearch>();
  let events: Iterator<TraceEvent> | undefined;

  /** Gives the new outline if `change` has replaced the run's timeline. */
  function changing(change: () => void): Outline | undefined {
    const before = run.playable;
    change();
    return run.playable === before ? undefined : outlineOf(run.playable);
  }

  return {
    async load(path: string, options: LoadOptions, more: { helm?: Helm; part?: Shard } = {}) {
      const file = await openRunFile(path, options, locate, onProgress);
      const playable = await file.playable(more.part);
      run = await withMap(() => new Steerable(playable, more.helm));
      return outlineOf(run.playable);
    },

    /** A reader opens at its first call. */
    async read(
      id: number,
      from: { timeMs: number; devices?: string[] } | null,
      untilMs: number,
    ): Promise<Portion> {
      if (from) readers.set(id, portionsFrom(run.playable, from.timeMs, from.devices));
      const read = readers.get(id)!;
      const all: Portion = { events: [], uncomputedMs: 0 };
      // Only a device that is being steered comes to a part of the map that is not loaded.
      await withMap(() =>
        forASlice(() => {
          const { events: more, uncomputedMs } = read();
          for (const event of more) all.events.push(event);
          return (all.uncomputedMs = uncomputedMs) <= untilMs;
        }),
      );
      return all;
    },

    /** Gives nothing at the end. */
    exportSome(id: number, format: ExportFormat, device?: string): string | undefined {
      const pieces =
        exports.get(id) ?? exportPlayable(run.playable, format, device)[Symbol.iterator]();
      exports.set(id, pieces);
      const text = takeForASlice(pieces);
      return text.length > 0 ? text.join('') : undefined;
    },

    forget(id: number): void {
      readers.delete(id);
      exports.delete(id);
      searches.delete(id);
    },

    /** The trace without its header, to be merged with other threads'. Empty at the end. */
    traceSome(): Lines[] {
      const next = (events ??= run.playable.events()[Symbol.iterator]());
      const moments: Lines[] = [];
      for (const event of takeForASlice(next)) {
        if (moments.at(-1)?.timeMs !== event.timeMs)
          moments.push({ timeMs: event.timeMs, text: '' });
        moments.at(-1)!.text += `${JSON.stringify(event)}\n`;
      }
      return moments;
    },

    searchSome(id: number, stop: Stop, nowMs: number): IteratorResult<number, number> {
      const search = searches.get(id) ?? searchAhead(run.playable, stop, nowMs);
      searches.set(id, search);
      let step!: IteratorResult<number, number>;
      forASlice(() => !(step = search.next()).done);
      return step;
    },

    steer: (device: string, timeMs: number, controls: Parameters<Steering['control']>[1]) =>
      changing(() => run.takeOver(device, timeMs, (helm) => helm.control(timeMs, controls))),
    teleport: (device: string, timeMs: number, place: Place) =>
      withMap(() => changing(() => run.teleport(device, timeMs, place))),
    async goTo(device: string, timeMs: number, place: Whereto): Promise<Outline> {
      await withMap(() => run.goTo(device, timeMs, place));
      return outlineOf(run.playable);
    },
    release: (timeMs: number) => changing(() => run.release(timeMs)),
    steeringAt: (timeMs: number) => withMap(() => run.stateAt(timeMs)),
    helm: () => run.helm,

    /** Needs no run. */
    geolocate: (scans: Scans) => locateIn(run?.playable, scans),
    pin: (path: string, options: PinOptions) => pinScenario(path, options, locate, onProgress),
    pack: (path: string, options: PackOptions) => createPack(path, options, locate),
  };
}

function forASlice(goesOn: () => boolean): void {
  const untilMs = performance.now() + SLICE_MS;
  while (goesOn() && performance.now() < untilMs);
}

function takeForASlice<Item>(items: Iterator<Item>): Item[] {
  const taken: Item[] = [];
  forASlice(() => {
    const next = items.next();
    return !next.done && taken.push(next.value) > 0;
  });
  return taken;
}
