import { InputError, type LatLon, wrap180, wrap360 } from '@wayfield/trace-format';
import { type AccessPoint, type Bounds, transmitterId } from '@wayfield/world';
import { type Antenna, antennaAt } from '../antenna.ts';
import { expectedMeasurement } from '../gnss/measurements.ts';
import { pathOf } from '../gnss/paths.ts';
import { PROFILES } from '../gnss/profiles.ts';
import { claimedAccuracyM } from '../gnss/receiver.ts';
import { solve } from '../gnss/solver.ts';
import { transmittersOf } from '../radio/airwaves.ts';
import { CellSites } from '../radio/cell-sites.ts';
import { bestServer } from '../radio/modem.ts';
import { FAINTEST_DBM, levelDbm, ShortRange } from '../radio/short-range.ts';
import type { Device } from '../scenario/schema.ts';
import { PERFECT_ACCURACY_M } from '../simulation/providers.ts';
import { Scene, type Setup } from '../simulation/scene.ts';

export interface Grid {
  bounds: Bounds;
  columns: number;
  rows: number;
}

export type Quantity =
  | { kind: 'wifi'; transmitter?: string }
  | { kind: 'cell'; network?: string; transmitter?: string }
  | { kind: 'gnss'; timeMs?: number; receiver?: Device['receiver'] };

export type FieldRequest = Grid & Quantity & { level?: number };

/** NaN where nothing is heard, or there is no fix. */
type Probe = (antenna: Antenna) => number;

/**
 * The strongest access point or the best cell in dBm, or the GNSS accuracy to expect in metres, by
 * the models that traces use, without their fading. Rows run from north to south.
 */
export function computeField(setup: Setup, request: FieldRequest): Float32Array {
  const { columns, rows, level = 0 } = request;
  setup.world?.coverArea(request.bounds);
  const probe = probeFor(Scene.of(setup), request);
  const values = new Float32Array(columns * rows);
  for (let index = 0; index < values.length; index++) {
    const { lat, lon } = centreOfSquare(request, index);
    values[index] = probe(antennaAt({ lat, lon, level }, setup.world));
  }
  return values;
}

export function centreOfSquare({ bounds, columns, rows }: Grid, index: number): LatLon {
  const { west, south, east, north } = bounds;
  return {
    lat: north - ((north - south) * (Math.floor(index / columns) + 0.5)) / rows,
    lon: wrap180(west + (wrap360(east - west) * ((index % columns) + 0.5)) / columns),
  };
}

function probeFor(scene: Scene, quantity: Quantity): Probe {
  if (quantity.kind === 'gnss') return accuracyProbe(scene, quantity);
  const id = quantity.transmitter?.toLowerCase();
  if (id) return transmitterProbe(scene, quantity.kind, id);
  return quantity.kind === 'wifi'
    ? (antenna) => loudestDbm(scene.airwavesAt(antenna).wifi, antenna)
    : (antenna) => bestDbm(scene.airwavesAt(antenna).cells(quantity.network), antenna);
}

function transmitterProbe({ scenario, world }: Scene, kind: 'wifi' | 'cell', id: string): Probe {
  for (const region of world?.coveredRegions() ?? [undefined]) {
    const found = transmittersOf(scenario, region).find((each) => transmitterId(each) === id);
    if (found?.kind === 'wifi' && kind === 'wifi') {
      const air = new ShortRange([found], world?.around(found));
      return (antenna) => loudestDbm(air, antenna);
    }
    if (found?.kind === 'cell' && kind === 'cell') {
      const sites = new CellSites([found], world?.around(found));
      return (antenna) => bestDbm(sites, antenna);
    }
  }
  throw new InputError(`No ${kind} transmitter "${id}" is switched on`, 'Choose another');
}

function bestDbm(sites: CellSites, antenna: Antenna): number {
  return bestServer(sites.levels(antenna))?.dbm ?? NaN;
}

function loudestDbm(air: ShortRange<AccessPoint>, antenna: Antenna): number {
  let dbm = FAINTEST_DBM;
  for (const { emitter, ceilingDbm } of air.loudestAround(antenna)) {
    if (ceilingDbm <= dbm) break;
    dbm = Math.max(dbm, levelDbm(emitter, antenna, dbm));
  }
  return dbm > FAINTEST_DBM ? dbm : NaN;
}

/** The scatter that the receiver would admit to, together with the lean that echoes give it. */
function accuracyProbe({ sky, scenario }: Scene, quantity: Quantity & { kind: 'gnss' }): Probe {
  if (scenario.signal === 'perfect') return ({ level }) => (level < 0 ? NaN : PERFECT_ACCURACY_M);
  const profile = PROFILES[quantity.receiver ?? 'phone'];
  return (antenna) => {
    const tracked = sky
      .sightings(antenna, quantity.timeMs ?? 0, profile.systems)
      .map((sighting) => expectedMeasurement(sighting, pathOf(sighting, antenna), profile))
      .filter(({ cn0DbHz }) => cn0DbHz !== undefined);
    const solution = solve(tracked);
    if (!solution) return NaN;
    const [eastM, northM] = solution.errorM;
    return Math.hypot(claimedAccuracyM(solution).horizontalM, eastM, northM);
  };
}
