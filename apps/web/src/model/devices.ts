import {
  type Crowd,
  type Device,
  deviceSchema,
  devicesOf,
  type Scenario,
  scenarioSchema,
  type Waypoint,
  type WrittenScenario,
} from '@wayfield/sim';
import { freeId } from './names.ts';
import { oncePer } from './once-per.ts';

export const crowdSchema = scenarioSchema.shape.crowds.unwrap().element;

let members: { crowds?: Crowd[]; seed?: number; list: Device[] } = { list: [] };

/** The scenario's own devices, then its crowds' members, which outlast edits to anything else. */
export const castOf = oncePer((scenario: Scenario): Device[] => {
  const { devices, crowds, seed } = scenario;
  if (members.crowds !== crowds || members.seed !== seed) {
    members = { crowds, seed, list: devicesOf({ ...scenario, devices: [] }) };
  }
  return [...devices, ...members.list];
});

export const isPlayable = ({ route, track, follows }: WrittenScenario['devices'][number]) =>
  Boolean(track || follows || route?.length);

export const freeDeviceId = (stem: string, { devices, crowds }: Scenario) =>
  freeId(stem, [...devices, ...crowds]);

/** Followers, faults and steering go on naming the device. */
export function renameDevice(scenario: Scenario, from: string, to: string): void {
  for (const device of scenario.devices) {
    if (device.id === from) device.id = to;
    if (device.follows === from) device.follows = to;
  }
  for (const part of [...scenario.faults, ...(scenario.steering ?? [])]) {
    if (part.device === from) part.device = to;
  }
}

/** The fields that say where a device goes, those that it lacks included. */
function wayOf({ route, track, reading, as, fromS, toS, snap, follows }: Partial<Device>) {
  return { route, track, reading, as, fromS, toS, snap, follows };
}

/** Its own faults and steering go with it, and its followers take over its way. */
export function removeDevice(scenario: Scenario, gone: Device): void {
  const { id, mode, followStreets, speedMps, startS } = gone;
  const way = { mode, followStreets, speedMps, startS, ...wayOf(gone) };
  scenario.devices = scenario.devices
    .filter((device) => device.id !== id)
    .map((device) => (device.follows === id ? { ...device, ...way } : device));
  scenario.faults = scenario.faults.filter(({ device }) => device !== id);
  unsteer(scenario, id);
}

function unsteer(scenario: Scenario, id: string): void {
  const others = scenario.steering?.filter(({ device }) => device !== id);
  scenario.steering = others?.length ? others : undefined;
}

/** In place of whatever way it had. */
export function giveRoute({ devices }: Scenario, id: string, route: Waypoint[]): void {
  const device = devices.find((each) => each.id === id);
  if (device) Object.assign(device, wayOf({ route }), { followStreets: false });
}

/** Puts a route in place of a device's way and its steering. A crowd's member gets a double. */
export function settleSteering(scenario: Scenario, steered: Device, route: Waypoint[]): void {
  const own = scenario.devices.find(({ id }) => id === steered.id);
  const id = own?.id ?? freeDeviceId('phone', scenario);
  // The route begins at the run's start, with any wait as a stop.
  if (own) own.startS = undefined;
  else scenario.devices.push({ ...deviceSchema.parse({ id, mode: steered.mode }), route });
  giveRoute(scenario, id, route);
  unsteer(scenario, steered.id);
}
