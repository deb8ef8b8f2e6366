import { distanceM, type LatLon, round1 } from '@wayfield/trace-format';
import {
  type Cell,
  type Finding,
  type Measurement,
  STOREY_HEIGHT_M,
  type World,
} from '@wayfield/world';
import { type Antenna, antennaAt } from '../antenna.ts';
import { unshadowedDbm } from '../radio/cell-sites.ts';
import {
  clamp,
  likeliestPlace,
  loudCentre,
  loudest,
  misfit,
  powerOffsetDb,
  samplesOf,
} from './estimate.ts';

const LEAST_SPREAD_M = 300;
const SAMPLE_SIDE_M = 40;
const POWERS_DBM: [number, number] = [0, 65];
const AZIMUTHS_DEG = Array.from({ length: 18 }, (_, i) => 20 * i);
/** The price of choosing a direction, lest a few measurements be explained by one. */
const SECTOR_MISFIT = 3;
const ROOF_MAST_M = 3;
const TUNNEL_CEILING_M = 2.5;

export interface CellDraft {
  /** With the usual values for what the finding leaves open. */
  draft: Cell;
  finding: Finding;
}

/** Estimates one place for cells that share a mast, then the direction and power of each. */
export function fitCells(cells: CellDraft[], world: World): Cell[] {
  const heard = cells.flatMap(({ finding }) => finding.measurements);
  const [
    {
      draft: first,
      finding: { site },
    },
  ] = cells as [CellDraft];
  const level = loudest(heard)?.level ?? 0;
  const aims = cells.map((cell) => aiming(cell, world));
  const raise = (place: LatLon) => ({
    ...place,
    heightM: heightAtM(place, level, first.heightM, world),
  });

  let place = { lat: first.lat, lon: first.lon };
  if (!site && heard.length > 0) {
    const centre = loudCentre(heard);
    const spreadM = heard.reduce((sum, each) => sum + distanceM(centre, each), 0) / heard.length;
    place = likeliestPlace(
      centre,
      level < 0 ? spreadM + 1 : Math.max(LEAST_SPREAD_M, spreadM),
      (tried) => {
        const mast = raise(tried);
        return aims.reduce((sum, aim) => sum + aim(mast).cost, 0);
      },
    );
  }
  return cells.map(({ finding }, i) => powered(aims[i]!(raise(place)).cell, finding, world));
}

/** Clear of any roof there, or in the tunnel where the cell was loudest. */
function heightAtM(place: LatLon, level: number, usualM: number, world: World): number {
  if (level < 0) return level * STOREY_HEIGHT_M + TUNNEL_CEILING_M;
  const groundM = world.groundM(place);
  let heightM = usualM;
  while (world.viewFrom(place, groundM + heightM - ROOF_MAST_M).indoors) heightM++;
  return heightM;
}

/** For any mast, the direction that fits best. Buildings change too little to be worth a ray here. */
function aiming({ draft, finding: { traits, measurements } }: CellDraft, world: World) {
  const samples = measurements.length > 0 ? samplesOf(measurements, SAMPLE_SIDE_M) : [];
  const antennas = samples.map((sample) => ({ ...antennaAt(sample, world), view: undefined }));
  const azimuthsDeg = draft.azimuthDeg === undefined && samples.length > 0 ? AZIMUTHS_DEG : [];
  return (mast: LatLon & { heightM: number }) => {
    const placed = { ...draft, ...mast, heightM: traits.heightM ?? mast.heightM };
    const choices = [placed, ...azimuthsDeg.map((azimuthDeg) => ({ ...placed, azimuthDeg }))];
    const costs = gapsDb(choices, samples, antennas, world).map(
      (gaps, i) => misfit(gaps) + (i > 0 ? SECTOR_MISFIT : 0),
    );
    const cost = Math.min(...costs);
    return { cell: choices[costs.indexOf(cost)]!, cost };
  };
}

function powered(cell: Cell, { traits, measurements }: Finding, world: World): Cell {
  if (traits.powerDbm !== undefined || measurements.length === 0) return cell;
  const antennas = measurements.map((measurement) => antennaAt(measurement, world));
  const [gaps] = gapsDb([cell], measurements, antennas, world);
  return { ...cell, powerDbm: round1(clamp(cell.powerDbm + powerOffsetDb(gaps!), POWERS_DBM)) };
}

/** For each cell, how far each measurement lies above the model. */
function gapsDb(cells: Cell[], measurements: Measurement[], antennas: Antenna[], world: World) {
  const levels = antennas.map(unshadowedDbm(cells, world));
  return cells.map((_, cell) =>
    measurements.map(({ signalDbm }, i) => signalDbm - levels[i]![cell]!),
  );
}
