import { type Device, type Setup, Simulation } from '@wayfield/sim';
import type { TraceEvent } from '@wayfield/trace-format';

/** The upper ends of the classes of a fix's accuracy. */
const QUALITIES_M = [10, 30, 100, Infinity];

/** The events that say nothing of a context. */
const UNHEEDED: Device['emit'] = { truth: false, sky: false, ble: false, motion: false };

/** The context diversity of one device's run. */
export function diversityOf(setup: Setup, id: string): number {
  const devices = setup.scenario.devices.map((device) =>
    device.id === id ? { ...device, emit: { ...device.emit, ...UNHEEDED } } : device,
  );
  const run = new Simulation({ ...setup, scenario: { ...setup.scenario, devices }, only: [id] });
  return contextDiversity(contextsOf(run.events(), id));
}

/** The sum of the Hamming distances between consecutive samples. */
export function contextDiversity(samples: Iterable<readonly unknown[]>): number {
  let sum = 0;
  let before: readonly unknown[] | undefined;
  for (const sample of samples) {
    sum += before?.filter((value, index) => value !== sample[index]).length ?? 0;
    before = sample;
  }
  return sum;
}

/** A device's zone, fix quality, serving cell, strongest access point and link, at each moment. */
export function* contextsOf(events: Iterable<TraceEvent>, device: string): Generator<unknown[]> {
  const zones = new Set<string>();
  let timeMs = 0;
  let quality: number | undefined;
  let cell: string | undefined;
  let accessPoint: string | undefined;
  let link: string | undefined;
  const sample = () => [[...zones].sort().join(), quality, cell, accessPoint, link];

  for (const event of events) {
    if (event.device !== device) continue;
    if (event.timeMs > timeMs) yield sample();
    timeMs = event.timeMs;
    if (event.type === 'geofence' && event.basis === 'fix') {
      zones[event.transition === 'exit' ? 'delete' : 'add'](event.id);
    } else if (event.type === 'fix' && event.provider === 'fused') {
      quality = QUALITIES_M.find((limitM) => (event.accuracyM ?? Infinity) <= limitM);
    } else if (event.type === 'no-fix' && event.provider === 'fused') {
      quality = undefined;
    } else if (event.type === 'cell') {
      const serving = event.cells.find((each) => each.serving);
      cell = serving && `${serving.radio} ${serving.area} ${serving.cellId}`;
    } else if (event.type === 'wifi') {
      accessPoint = event.accessPoints.toSorted((a, b) => b.rssiDbm - a.rssiDbm)[0]?.bssid;
    } else if (event.type === 'link') {
      link = event.online ? (event.via ?? 'online') : 'offline';
    }
  }
  yield sample();
}
