import { InputError, type LatLon, roundCoordinate } from '@wayfield/trace-format';
import { type Bounds, checkBounds, keyOf, sizeOf, subKey } from '@wayfield/world';
import { antennaAt } from '../antenna.ts';
import { scanWifi } from '../radio/scans.ts';
import { Scene, type Setup } from '../simulation/scene.ts';
import { centreOfSquare } from './field.ts';

const MOST_SCANS = 1_000_000;
/** Well under the side of a tile, wherever people live. */
const SWEEP_M = 200;

export interface FingerprintRequest {
  /** The whole world if absent. */
  bounds?: Bounds;
  spacingM: number;
  levels: number[];
  /** Scans at each spot. They differ in fading and in the beacons missed. */
  repeats: number;
}

/** Labelled WiFi scans on a grid, as CSV in pieces. The rows of one scan share its number. */
export function fingerprintCsv(setup: Setup, request: FingerprintRequest): Iterable<string> {
  const { bounds = setup.world?.bounds, spacingM, levels, repeats } = request;
  if (!bounds) throw new InputError('There is no world file to take an area from', 'Give --bbox');
  checkBounds(bounds, 'The area');
  const { widthM, heightM } = sizeOf(bounds);
  const [columns, rows] = [Math.ceil(widthM / spacingM), Math.ceil(heightM / spacingM)];
  const grid = { bounds, columns, rows };
  const count = columns * rows * levels.length * repeats;
  if (count > MOST_SCANS) {
    throw new InputError(
      `That is ${count} scans, and the limit is ${MOST_SCANS}`,
      'Choose a smaller area or a wider spacing',
    );
  }
  setup.world?.cover(sweepOf(bounds, heightM));
  const scene = Scene.of(setup);
  const { seed, signal } = setup.scenario;
  const key = signal === 'perfect' ? undefined : keyOf(seed, 'fingerprints');

  function* pieces() {
    yield 'lat,lon,level,bssid,rssi,scan\n';
    let scan = 0;
    for (let index = 0; index < columns * rows; index++) {
      const centre = centreOfSquare(grid, index);
      const [lat, lon] = [roundCoordinate(centre.lat), roundCoordinate(centre.lon)];
      const emitters = scene.airwavesAt({ lat, lon }).wifi.around({ lat, lon });
      for (const level of levels) {
        const antenna = antennaAt({ lat, lon, level }, setup.world);
        // Nobody surveys in mid-air.
        if (level > 0 && antenna.view && !antenna.view.indoors) continue;
        for (let repeat = 0; repeat < repeats; repeat++) {
          scan++;
          yield scanWifi(emitters, antenna, key && subKey(key, scan))
            .map(({ bssid, rssiDbm }) => `${lat},${lon},${level},${bssid},${rssiDbm},${scan}\n`)
            .join('');
        }
      }
    }
  }
  return pieces();
}

/** Back and forth across a box. */
function sweepOf({ west, south, east, north }: Bounds, heightM: number): LatLon[] {
  const rows = Math.ceil(heightM / SWEEP_M);
  return Array.from({ length: rows + 1 }, (_, row) => {
    const lat = south + ((north - south) * row) / rows;
    return (row % 2 ? [east, west] : [west, east]).map((lon) => ({ lat, lon }));
  }).flat();
}
