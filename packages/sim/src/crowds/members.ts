import { keyOf, STREET_MODES, uniform } from '@wayfield/world';
import { PACE_MPS } from '../motion/modes.ts';
import type { Crowd, Device, Scenario, WrittenScenario } from '../scenario/schema.ts';
import type { CrowdMode } from './routines.ts';

/** A generated device. It has its crowd's routine instead of a route. */
export interface Member extends Device {
  crowd: Crowd;
  mode: CrowdMode;
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** A thousand skies and scans a second would swamp whatever wanted only the positions. */
const POSITIONS_ONLY: Device['emit'] = { sky: false, wifi: false, ble: false, cell: false };
/** People's paces lie within this share of the usual one. Drivers keep to the streets' limits. */
const PACE_SPREAD = 0.2;

export const isMember = (device: Device): device is Member => 'crowd' in device;

/** The scenario's own devices, then the members of its crowds. */
export function devicesOf<Own>({
  devices,
  crowds,
  seed,
}: Pick<Scenario, 'crowds' | 'seed'> & { devices: Own[] }): (Own | Device)[] {
  return [
    ...devices,
    ...crowds.flatMap((crowd) =>
      Array.from({ length: crowd.count }, (_, index) => memberOf(crowd, index + 1, seed)),
    ),
  ];
}

/** The ids of one share of the devices. They are dealt in turn, so that shares cost about the same. */
export function shardOf(scenario: WrittenScenario, { index, count }: Shard): string[] {
  return devicesOf(scenario).flatMap(({ id }, at) => (at % count === index - 1 ? id : []));
}

/** All about a member follows from the seed and its id, so a larger crowd keeps those it had. */
function memberOf(crowd: Crowd, number: number, seed: number): Member {
  const { receiver, knownNetworks, wifiThrottling, cellNetwork, beacon, emit } = crowd;
  const id = `${crowd.id}-${number}`;
  const mode = modeAt(uniform(keyOf(seed, id, 'mode')), crowd.modes);
  const briskness = 1 + PACE_SPREAD * (2 * uniform(keyOf(seed, id, 'pace')) - 1);
  return {
    id,
    crowd,
    mode,
    receiver,
    knownNetworks,
    wifiThrottling,
    cellNetwork,
    beacon,
    speedMps: mode === 'drive' ? undefined : briskness * PACE_MPS[mode],
    followStreets: true,
    naturalPace: crowd.naturalPace,
    trafficLights: crowd.trafficLights,
    gnssStart: 'tracking',
    emit: { ...POSITIONS_ONLY, ...emit },
  };
}

function modeAt(share: number, weights: Crowd['modes']): CrowdMode {
  let left = share * STREET_MODES.reduce((sum, mode) => sum + (weights[mode] ?? 0), 0);
  return STREET_MODES.find((mode) => (left -= weights[mode] ?? 0) < 0) ?? 'walk';
}
