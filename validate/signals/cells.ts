import { readFileSync } from 'node:fs';
import { distanceM, type LatLon, offsetBetween } from '@wayfield/trace-format';
import { boundsAround, type Building, type Cell, FileWorld } from '@wayfield/world';
import type { Row } from '../../bench/harness.ts';
import { antennaAt } from '../../packages/sim/src/antenna.ts';
import { CellSites } from '../../packages/sim/src/radio/cell-sites.ts';
import { vectorErrorsDb } from '../../packages/sim/src/test-support/vectors.ts';
import { referenceFile } from '../reference-data.ts';
import { groups, mean, measurements, rootMeanSquare, withoutBuildings } from './figures.ts';

const FARTHEST_M = 700;
const SQUARE_M = 5;
const UNKNOWN_HEIGHT_M = 12;

interface Located {
  PCI: string;
  latitude: number;
  longitude: number;
}
type Mast = Located & { height_m: number; azimuth_deg: number; freq_mhz: number };
type Reading = Located & { device: string; rsrp: number };

const placeOf = ({ latitude, longitude }: Located) => ({ lat: latitude, lon: longitude });

export function checkVectors(): Row {
  const worstDb = Math.max(...vectorErrorsDb().map(Math.abs));
  return {
    check: 'TR 38.901 test vectors and knife-edge values, worst',
    measured: `${worstDb.toFixed(4)} dB`,
    target: 'within 0.01 dB',
    met: worstDb <= 0.01,
  };
}

export function checkDuke(): Row[] {
  const campus = dukeCampus();
  const [builtDb, bareDb] = [dukeErrorsDb(campus), dukeErrorsDb(withoutBuildings(campus))];
  const describe = (errorsDb: number[]) =>
    `${mean(errorsDb).toFixed(2)} dB (${errorsDb.map((db) => db.toFixed(1)).join(', ')})`;
  return [
    {
      check: 'Duke cells A to D, a fit: mean RMSE',
      measured: describe(builtDb),
      target: 'at most 7.8 dB',
      met: mean(builtDb) <= 7.8,
    },
    { check: 'The same without buildings', measured: describe(bareDb) },
  ];
}

/** The RMSE of each cell, after one offset is fitted for each phone. */
function dukeErrorsDb(world: FileWorld): number[] {
  const readings = measurements<Reading>('cell-duke-rsrp.csv');
  return measurements<Mast>('cell-duke-cells.csv').map((mast) => {
    const sites = new CellSites([cellOf(mast)], world);
    const modelDbm = (place: LatLon) =>
      sites.levels(antennaAt({ ...place, level: 0 }, world), { shadowed: false })[0]!.dbm;
    const own = readings.filter(
      (each) => each.PCI === mast.PCI && distanceM(placeOf(mast), placeOf(each)) <= FARTHEST_M,
    );
    const residualsDb = groups(own, ({ device }) => device).flatMap((ofPhone) => {
      const gapsDb = inSquares(ofPhone, placeOf(mast)).map((each) => each.dbm - modelDbm(each));
      const offsetDb = mean(gapsDb);
      return gapsDb.map((gapDb) => gapDb - offsetDb);
    });
    return rootMeanSquare(residualsDb);
  });
}

function inSquares(readings: Reading[], origin: LatLon) {
  const squareOf = (reading: Reading) =>
    Object.values(offsetBetween(origin, placeOf(reading)))
      .map((metres) => Math.floor(metres / SQUARE_M))
      .join();
  return groups(readings, squareOf).map((square) => ({
    lat: mean(square.map(({ latitude }) => latitude)),
    lon: mean(square.map(({ longitude }) => longitude)),
    dbm: mean(square.map(({ rsrp }) => rsrp)),
  }));
}

function cellOf(mast: Mast): Cell {
  return {
    kind: 'cell',
    radio: 'lte',
    mcc: '001',
    mnc: '01',
    area: 1,
    cellId: 1,
    ...placeOf(mast),
    heightM: mast.height_m,
    azimuthDeg: mast.azimuth_deg,
    frequencyMhz: mast.freq_mhz,
    bandwidthMhz: 20,
    powerDbm: 43,
    source: 'own',
  };
}

export function dukeCampus(): FileWorld {
  const file = referenceFile('measurements/cell-duke-buildings.geojson');
  const buildings: Building[] = JSON.parse(readFileSync(file, 'utf8')).features.map(
    ({ properties, geometry }) => {
      const ring = geometry.coordinates[0].slice(1).map(([lon, lat]) => ({ lat, lon }));
      const prism = {
        polygon: [isClockwise(ring) ? ring.toReversed() : ring],
        minHeightM: 0,
        heightM: properties.height_m ?? UNKNOWN_HEIGHT_M,
      };
      return {
        id: properties.osm,
        kind: 'yes',
        groundM: 0,
        heightSource: 'height',
        prisms: [prism],
      };
    },
  );
  const bounds = boundsAround(
    buildings.flatMap(({ prisms }) => prisms[0]!.polygon[0]),
    FARTHEST_M,
  );
  const nothing = { streets: [], areas: [], landmarks: [], transmitters: [] };
  return new FileWorld({
    name: 'duke',
    seed: 1,
    credit: '',
    bounds,
    groundM: 0,
    buildings,
    ...nothing,
  });
}

function isClockwise(ring: LatLon[]): boolean {
  const strips = ring.map(
    (to, i) => (to.lon - ring.at(i - 1)!.lon) * (to.lat + ring.at(i - 1)!.lat),
  );
  return mean(strips) > 0;
}
