import {
  bearingOf,
  type LatLon,
  metresPerDegree,
  type Offset,
  RAD_PER_DEG,
  wrap180,
} from '@wayfield/trace-format';
import {
  type Cell,
  cellKey,
  type Key,
  keyOf,
  SpatialIndex,
  STOREY_HEIGHT_M,
  type Region,
  type Scenery,
} from '@wayfield/world';
import { type Antenna, HAND_HEIGHT_M } from '../antenna.ts';
import { measurementsOf, RANGES_M, Replay } from '../surveys/replay.ts';
import {
  groundLossDb,
  hillLossDb,
  INDOOR_DB_PER_M,
  knifeEdgeDb,
  noLineOfSightDb,
  outerWallDb,
  patternLossDb,
} from './path-loss.ts';
import { RADIOS } from './radios.ts';
import { shadowing } from './shadowing.ts';
import { bySquare } from './squares.ts';

const REACH_M = 15_000;
const NEAREST_SITES = 12;
const SQUARE_M = 100;
const SECTOR_GAIN_DBI = 15;
const OMNI_GAIN_DBI = 8;
/** A panel's beam is 65° by 10° on its data sheet. In a city, echoes widen it and fill its nulls. */
const SIDEWAYS = { widthDeg: 75, mostDb: 30 };
const DOWNWARDS = { widthDeg: 25, mostDb: 20 };
const TILT_DEG = 5;
/** The hand and body around the phone. */
const HANDSET_LOSS_DB = 5;
/** Signals also come round and between buildings, so only this share of one edge's loss is seen. */
const DIFFRACTION_SHARE = 0.15;
const HIGHEST_STREET_MAST_M = 12;
const HIGHEST_USER_M = 22.5;
const NEAREST_M = 10;
const SHADOW_DB = 5;
const SHADOW_PERIOD_M = 35;

/** The cells of one frequency at a site share everything but their direction. */
interface Carrier {
  frequencyGhz: number;
  wallDb: number;
  sectors: { cell: Cell; id: string; key: Key; sentDbm: number }[];
}

/** Cells at one spot, which share a ray and their shadowing. */
interface Site extends LatLon {
  key: Key;
  scale: Offset;
  heightM: number;
  altitudeM: number;
  carriers: Carrier[];
}

export interface CellLevel {
  cell: Cell;
  id: string;
  key: Key;
  dbm: number;
}

/** The cells of a place, and how loud each is on average. */
export class CellSites {
  readonly #around: (place: LatLon) => Site[];
  readonly #region: Region | undefined;

  constructor(cells: Cell[], region?: Region) {
    const sites = groupIntoSites(cells, region);
    const index = new SpatialIndex(sites, (site) => [site]);
    const measuredAt = (site: Site) =>
      site.carriers.flatMap(({ sectors }) =>
        sectors.flatMap(({ cell }) => measurementsOf(cell, region)),
      );
    const measured = new SpatialIndex(
      sites.filter((site) => measuredAt(site).length > 0),
      measuredAt,
    );
    this.#region = region;
    this.#around = bySquare(SQUARE_M, (centre) => [
      ...new Set([
        ...index.near(centre, REACH_M, NEAREST_SITES),
        ...measured.within(centre, RANGES_M.cell.long),
      ]),
    ]);
  }

  /** Of the nearest sites and those that a survey heard here, however faint. */
  levels(antenna: Antenna, { shadowed = true } = {}): CellLevel[] {
    const levels: CellLevel[] = [];
    for (const site of this.#around(antenna)) addLevels(levels, site, antenna, shadowed);
    const region = this.#region;
    for (const level of region?.data.measurements ? levels : []) {
      const replay = Replay.of(
        level.cell,
        region,
        (at) => unshadowedDbm([level.cell], region)(at)[0]!,
      );
      if (replay) level.dbm = replay.levelDbm(antenna, level.dbm);
    }
    return levels;
  }
}

/** By the model alone, for cells of one carrier at one site: what a survey is compared with. */
export function unshadowedDbm(cells: Cell[], scenery?: Scenery): (antenna: Antenna) => number[] {
  const [site] = groupIntoSites(cells, scenery);
  return (antenna) => {
    const levels: CellLevel[] = [];
    addLevels(levels, site!, antenna, false);
    return levels.map(({ dbm }) => dbm);
  };
}

function addLevels(levels: CellLevel[], site: Site, antenna: Antenna, shadowed: boolean): void {
  const { view, level } = antenna;
  const eastM = wrap180(antenna.lon - site.lon) * site.scale.eastM;
  const northM = (antenna.lat - site.lat) * site.scale.northM;
  const distanceM = Math.max(NEAREST_M, Math.sqrt(eastM * eastM + northM * northM));
  const towardsDeg = bearingOf({ eastM, northM });
  const siteLevel = Math.floor(site.heightM / STOREY_HEIGHT_M);
  const above = level >= 0 && siteLevel >= 0 ? view : undefined;
  const edgeSqrtM = above?.worstEdgeSqrtM(site, site.altitudeM);
  const ridgeSqrtM = above?.hills?.edgeBeforeSqrtM(site, site.altitudeM);
  const shadowDb = shadowed
    ? SHADOW_DB * shadowing(site.key, eastM, northM, level, SHADOW_PERIOD_M)
    : 0;
  const mastM = Math.max(2, site.heightM);
  const userM = Math.min(HIGHEST_USER_M, HAND_HEIGHT_M + Math.max(0, level) * STOREY_HEIGHT_M);
  const dipDeg = Math.atan((site.altitudeM - antenna.altitudeM) / distanceM) / RAD_PER_DEG;
  const siteDb = patternLossDb(dipDeg - TILT_DEG, DOWNWARDS) + groundLossDb(level, siteLevel);
  const deployment = mastM > HIGHEST_STREET_MAST_M ? 'macro' : 'micro';

  for (const { frequencyGhz, wallDb, sectors } of site.carriers) {
    // Switching to the line-of-sight model where the ray is clear fits measurements far worse.
    let lossDb = noLineOfSightDb(deployment, { distanceM, mastM, userM, frequencyGhz });
    lossDb += siteDb - shadowDb;
    if (edgeSqrtM)
      lossDb += DIFFRACTION_SHARE * knifeEdgeDb(edgeSqrtM * Math.sqrt(frequencyGhz / 0.15));
    lossDb += hillLossDb(ridgeSqrtM, frequencyGhz);
    if (above?.indoors) lossDb += wallDb + INDOOR_DB_PER_M * above.depthM;
    for (const { cell, id, key, sentDbm } of sectors) {
      const offDeg = wrap180(towardsDeg - (cell.azimuthDeg ?? towardsDeg));
      levels.push({ cell, id, key, dbm: sentDbm - lossDb - patternLossDb(offDeg, SIDEWAYS) });
    }
  }
}

function groupIntoSites(cells: Cell[], scenery?: Scenery): Site[] {
  const sites = new Map<string, Site>();
  for (const cell of cells) {
    const { lat, lon, heightM } = cell;
    const spot = `${lat},${lon},${heightM}`;
    const site = sites.get(spot) ?? {
      lat,
      lon,
      heightM,
      key: keyOf(scenery?.seed ?? 0, spot),
      scale: metresPerDegree(lat),
      altitudeM: (scenery?.groundM(cell) ?? 0) + heightM,
      carriers: [],
    };
    sites.set(spot, site);
    const frequencyGhz = cell.frequencyMhz / 1000;
    let carrier = site.carriers.find((each) => each.frequencyGhz === frequencyGhz);
    if (!carrier) {
      site.carriers.push(
        (carrier = { frequencyGhz, wallDb: outerWallDb(frequencyGhz), sectors: [] }),
      );
    }
    const id = cellKey(cell);
    carrier.sectors.push({ cell, id, key: keyOf(0, id), sentDbm: sentDbm(cell) });
  }
  return [...sites.values()];
}

function sentDbm({ radio, powerDbm, bandwidthMhz, azimuthDeg }: Cell): number {
  const gainDbi = azimuthDeg === undefined ? OMNI_GAIN_DBI : SECTOR_GAIN_DBI;
  return powerDbm - RADIOS[radio].referenceDb(bandwidthMhz) + gainDbi - HANDSET_LOSS_DB;
}
