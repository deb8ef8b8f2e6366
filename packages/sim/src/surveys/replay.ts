import {
  distanceM,
  type LatLon,
  metresPerDegree,
  type Offset,
  wrap180,
} from '@wayfield/trace-format';
import {
  type Measurement,
  SpatialIndex,
  STOREY_HEIGHT_M,
  type Transmitter,
  transmitterId,
  type Region,
} from '@wayfield/world';
import { type Antenna, antennaAt } from '../antenna.ts';
import { krigingWeights } from './kriging.ts';

/** Residuals have a part that changes within metres and one that lasts for blocks. */
export const RANGES_M = {
  cell: { short: 15, long: 120, reach: 400 },
  wifi: { short: 6, long: 30, reach: 80 },
  ble: { short: 4, long: 15, reach: 40 },
};
const LONG_SHARE = 0.5;
const NEIGHBOURS = 12;
/** A step through a wall, or to another floor, changes a signal as much as this many along a street. */
const INDOOR_STRETCH = 5;

/** Metres from the transmitter: on the map, and stretched for depth indoors and height. */
type Spot = [eastM: number, northM: number, inM: number, upM: number];

interface Residual {
  place: Measurement;
  spot: Spot;
  db: number;
}

/** The mean level of one transmitter by the model alone, without shadowing. */
type Model = (antenna: Antenna) => number;

const surveys = new WeakMap<Region, Map<Transmitter, { all?: Measurement[]; replay?: Replay }>>();

/** What the region holds for this very transmitter: one that a scenario replaces has nothing. */
function surveyOf(transmitter: Transmitter, region: Region | undefined) {
  if (!region?.data.measurements) return undefined;
  const { transmitters, measurements } = region.data;
  if (!surveys.has(region)) {
    const entryOf = (own: Transmitter) => [own, { all: measurements[transmitterId(own)] }] as const;
    surveys.set(region, new Map(transmitters.map(entryOf)));
  }
  return surveys.get(region)!.get(transmitter);
}

export function measurementsOf(transmitter: Transmitter, region?: Region): Measurement[] {
  return surveyOf(transmitter, region)?.all ?? [];
}

/**
 * Replays the measurements of one transmitter. Their residuals are taken from the model without
 * buildings: a surveyor's fix often strays through a wall, and the wall's loss would come back as
 * a gain in the street beside it.
 */
export class Replay {
  /** No measurement lies further above the model without buildings. */
  readonly mostDb: number;
  /** From the transmitter. Beyond it the model stands alone. */
  readonly reachM: number;
  readonly #source: LatLon;
  readonly #scale: Offset;
  readonly #ranges: (typeof RANGES_M)['cell'];
  readonly #openDbm: Model;
  readonly #outside: SpatialIndex<Residual>;
  readonly #underground: SpatialIndex<Residual>;

  /** Nothing, if no survey measured the transmitter. */
  static of(source: Transmitter, region: Region | undefined, model: Model): Replay | undefined {
    const survey = surveyOf(source, region);
    return survey?.all && (survey.replay ??= new Replay(source, survey.all, region, model));
  }

  private constructor(
    source: Transmitter,
    all: Measurement[],
    region: Region | undefined,
    model: Model,
  ) {
    this.#source = source;
    this.#scale = metresPerDegree(source.lat);
    this.#ranges = RANGES_M[source.kind];
    this.#openDbm = ({ lat, lon, level, altitudeM }) => model({ lat, lon, level, altitudeM });
    const residuals = all.map((place) => {
      const antenna = antennaAt(place, region);
      return { place, spot: this.#spotOf(antenna), db: place.signalDbm - this.#openDbm(antenna) };
    });
    const indexOf = (isUnderground: boolean) =>
      new SpatialIndex(
        residuals.filter(({ place }) => place.level < 0 === isUnderground),
        ({ place }) => [place],
      );
    this.#outside = indexOf(false);
    this.#underground = indexOf(true);
    this.mostDb = residuals.reduce((most, { db }) => Math.max(most, db), -Infinity);
    const farthestM = all.reduce((most, place) => Math.max(most, distanceM(source, place)), 0);
    this.reachM = farthestM + this.#ranges.reach;
  }

  /** What was measured, near a measurement; `modelDbm` far from any; and a blend in between. */
  levelDbm(antenna: Antenna, modelDbm: number): number {
    const index = antenna.level < 0 ? this.#underground : this.#outside;
    const near = index.near(antenna, this.#ranges.reach, NEIGHBOURS);
    if (near.length === 0) return modelDbm;
    const here = this.#spotOf(antenna);
    const weights = krigingWeights(
      (one, other) => this.#correlation(near[one]!.spot, near[other]!.spot),
      near.map(({ spot }) => this.#correlation(spot, here)),
    );
    let [share, sumDb] = [0, 0];
    for (const [i, weight] of weights.entries()) {
      share += weight;
      sumDb += weight * near[i]!.db;
    }
    if (share <= 0) return modelDbm;
    const measuredDbm = this.#openDbm(antenna) + Math.min(sumDb / share, this.mostDb);
    return modelDbm + Math.min(share, 1) * (measuredDbm - modelDbm);
  }

  #spotOf({ lat, lon, level, view }: Antenna): Spot {
    return [
      wrap180(lon - this.#source.lon) * this.#scale.eastM,
      (lat - this.#source.lat) * this.#scale.northM,
      INDOOR_STRETCH * (level < 0 ? 0 : (view?.depthM ?? 0)),
      INDOOR_STRETCH * STOREY_HEIGHT_M * level,
    ];
  }

  /** Gudmundson's exponential, at two scales, tapered so that it ends at the reach. */
  #correlation(a: Spot, b: Spot): number {
    const { short, long, reach } = this.#ranges;
    const apartM = Math.sqrt(
      (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2 + (a[3] - b[3]) ** 2,
    );
    if (apartM >= reach) return 0;
    const taper = (1 - apartM / reach) ** 4 * (1 + (4 * apartM) / reach);
    return (
      taper * ((1 - LONG_SHARE) * Math.exp(-apartM / short) + LONG_SHARE * Math.exp(-apartM / long))
    );
  }
}
