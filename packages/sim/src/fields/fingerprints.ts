import { InputError, roundCoordinate } from '@wayfield/trace-format';
import { type Bounds, checkBounds, keyOf, sizeOf, subKey } from '@wayfield/world';
import { antennaAt } from '../antenna.ts';
import { scanWifi } from '../radio/scans.ts';
import { Scene, type Setup } from '../simulation/scene.ts';
import { centreOfSquare } from './field.ts';

const MOST_SCANS = 1_000_000;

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
  setup.world?.coverArea(bounds);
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
