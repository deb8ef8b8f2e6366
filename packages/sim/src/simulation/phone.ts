import { kindOf, type Provider, type TraceEvent } from '@wayfield/trace-format';
import { type Key, keyOf } from '@wayfield/world';
import { changesBetween } from '../faults/events.ts';
import type { Stream } from '../faults/stream.ts';
import type { Motion, Pose } from '../motion/pose.ts';
import { readSensors, stepsPerSecond } from '../motion/sensors.ts';
import { passesThrottle } from '../radio/scans.ts';
import type { Device } from '../scenario/schema.ts';
import type { Cast } from './cast.ts';
import { explain, type Explanation } from './explain.ts';
import { type Failure, fusedFix, gnssFix, networkFix, roundedPose } from './providers.ts';
import type { Replay } from './recorded-phone.ts';
import type { Scene } from './scene.ts';
import { type Epoch, Senses } from './senses.ts';
import { skyOf } from './sky-readings.ts';

/** A device between two moments. `Phone.step` changes it in place; `copyOf` keeps it. */
export interface PhoneState {
  nextMs: number;
  epoch?: Epoch;
  replay?: Replay;
  /** The last event of each kind. */
  newest: Map<string, TraceEvent>;
  /** Fixes that faults hold back. Replaced, never changed. */
  streams?: Partial<Record<Provider, Stream>>;
}

export const freshState = (): PhoneState => ({ nextMs: 0, newest: new Map() });
export const copyOf = (state: PhoneState): PhoneState => ({
  ...state,
  newest: new Map(state.newest),
});

type Periodic = Exclude<keyof Device['emit'], 'link' | 'geofence'>;

const PROVIDERS = [
  ['gnss', gnssFix],
  ['network', networkFix],
  ['fused', fusedFix],
] as const;

/** Reasons that do not tell an app that the position is unavailable. */
const OTHER_THAN_UNAVAILABLE = ['acquiring', 'timeout', 'permission revoked'];

/** One device: turns what it senses into the events that its `emit` asks for. */
export class Phone {
  readonly device: Device;
  readonly motion: Motion;
  readonly #scene: Scene;
  readonly #senses: Senses;
  /** Infinite for events that are not wanted. */
  readonly #everyMs: Record<Periodic, number>;
  readonly #beatsMs: number[];
  /** Absent when the signal is perfect. */
  readonly #sensorsKey: Key | undefined;

  constructor(scene: Scene, cast: Cast, device: Device, endMs: (timeMs: number) => number) {
    this.device = device;
    this.motion = cast.journeyOf(device).motion;
    this.#scene = scene;
    this.#senses = new Senses(scene, cast, device, endMs);
    const every = (type: Periodic, usualS: number | false) =>
      Math.round(((device.emit[type] ?? usualS) || Infinity) * 1000);
    this.#everyMs = {
      truth: every('truth', 1),
      fix: every('fix', 1),
      sky: every('sky', 1),
      wifi: every('wifi', 5),
      ble: every('ble', (scene.hasBeacons() || cast.beacons.existFor(device)) && 1),
      cell: every('cell', 1),
      motion: every('motion', false),
    };
    this.#beatsMs = [...new Set([1000, ...Object.values(this.#everyMs)])].filter(Number.isFinite);
    const { seed, signal } = scene.scenario;
    this.#sensorsKey = signal === 'perfect' ? undefined : keyOf(seed, device.id, 'sensors');
  }

  /** Passes the moment `state.nextMs`, and adds its events to `out`. */
  step(state: PhoneState, out: TraceEvent[]): void {
    const timeMs = state.nextMs;
    const pose = this.motion.poseAt(timeMs);
    const before = state.epoch;
    const epoch = before && timeMs % 1000 !== 0 ? before : this.#senses.step(before, pose);
    const { id: device, emit } = this.device;
    const due = (type: Periodic) =>
      this.#everyMs[type] < Infinity && timeMs % this.#everyMs[type] === 0;
    const add = (event: TraceEvent) => {
      state.newest.set(kindOf(event), event);
      out.push(event);
    };

    if (epoch.effects && epoch.effects !== before?.effects) {
      const { cues } = this.#senses;
      changesBetween(before?.effects, epoch.effects, { cues, device, timeMs }).forEach(add);
    }
    if (due('truth')) add(truthOf(device, timeMs, pose));
    // The sky comes before the fixes that were solved from it.
    if (due('sky')) {
      const satellites = skyOf(epoch, this.#senses.satellitesOf(epoch));
      add({ type: 'sky', device, timeMs, satellites });
    }
    for (const [provider, provide] of due('fix') ? PROVIDERS : []) {
      const given = provide(epoch, pose, timeMs);
      const { stream, answers } = this.#senses.deliver(
        state.streams?.[provider],
        given,
        epoch,
        timeMs,
        timeMs + this.#everyMs.fix,
      );
      if (stream) state.streams = { ...state.streams, [provider]: stream };
      for (const answer of answers) {
        const last = state.newest.get(provider);
        if ('reason' in answer) {
          if (!isNews(answer, provider, last)) continue;
          add({ type: 'no-fix', device, timeMs, provider, reason: answer.reason });
        } else if (provider !== 'network' || epoch.scan.timeMs > (last?.timeMs ?? -1)) {
          add(Object.assign({ type: 'fix' as const, device, timeMs, provider }, answer));
        }
      }
    }
    if (
      due('wifi') &&
      (!this.device.wifiThrottling || passesThrottle(timeMs, this.#everyMs.wifi))
    ) {
      add({ type: 'wifi', device, timeMs, accessPoints: this.#wifiAt(epoch, timeMs, pose) });
    }
    if (due('ble')) {
      const beacons = this.#senses.radios.beacons({ timeMs, pose, effects: epoch.effects });
      add({ type: 'ble', device, timeMs, beacons });
    }
    if (due('cell')) add({ type: 'cell', device, timeMs, cells: epoch.cells });
    if (due('motion')) add({ type: 'motion', device, timeMs, ...this.#sensorsAt(epoch, timeMs) });
    if (epoch.link !== before?.link && emit.link !== false) {
      add({ type: 'link', device, timeMs, ...epoch.link });
    }
    for (const crossing of epoch !== before && emit.geofence !== false ? epoch.crossings : []) {
      add({ type: 'geofence', device, timeMs, ...crossing });
    }

    state.epoch = epoch;
    state.nextMs = this.#beatsMs.reduce(
      (soonestMs, beatMs) => Math.min(soonestMs, timeMs + beatMs - (timeMs % beatMs)),
      Infinity,
    );
  }

  /** If no event needed the receiver, it is first run up to that second. */
  explain(epoch: Epoch): Explanation {
    const senses = this.#senses;
    let sensed = senses.needs.receiver ? epoch : undefined;
    while (!sensed || sensed.second < epoch.second) {
      const pose = this.motion.poseAt(sensed ? (sensed.second + 1) * 1000 : 0);
      sensed = senses.step(sensed, pose, { ...senses.needs, receiver: true });
    }
    return explain(sensed, senses.satellitesOf(sensed), this.#scene.world);
  }

  #wifiAt({ scan, joined, effects }: Epoch, timeMs: number, pose: Pose) {
    const accessPoints =
      scan.timeMs === timeMs
        ? scan.accessPoints
        : this.#senses.radios.accessPoints({ timeMs, pose, effects });
    return accessPoints.map((each) =>
      each.bssid === joined?.accessPoint.bssid ? { ...each, joined: true } : each,
    );
  }

  #sensorsAt(epoch: Epoch, timeMs: number) {
    const { mode = this.device.mode } = epoch.pose;
    const sinceS = timeMs / 1000 - epoch.second;
    const steps = epoch.steps + sinceS * stepsPerSecond(mode, epoch.pose.speedMps);
    const [field, key] = [this.#scene.magneticField, this.#sensorsKey];
    return readSensors(this.motion, timeMs, { mode, steps, field, key });
  }
}

/** Having no fix is told once. A network provider that never had one has nothing to tell. */
export function isNews(
  { reason, isRepeated }: Failure,
  provider: Provider,
  last?: TraceEvent,
): boolean {
  if (!last) return provider !== 'network';
  if (last.type !== 'no-fix' || isRepeated) return true;
  return last.reason !== reason && OTHER_THAN_UNAVAILABLE.includes(last.reason);
}

function truthOf(device: string, timeMs: number, pose: Pose): TraceEvent {
  const { lat, lon, altitudeM, speedMps, bearingDeg } = roundedPose(pose);
  const { level } = pose;
  return { type: 'truth', device, timeMs, lat, lon, altitudeM, speedMps, bearingDeg, level };
}
