import { type LatLon, metresPerDegree, type Offset, wrap180 } from '@wayfield/trace-format';
import {
  type AccessPoint,
  type Beacon,
  type Building,
  type Key,
  keyOf,
  SpatialIndex,
  STOREY_HEIGHT_M,
  transmitterId,
  type Region,
  type Scenery,
} from '@wayfield/world';
import type { Antenna } from '../antenna.ts';
import { measurementsOf, Replay } from '../surveys/replay.ts';
import {
  freeSpaceAt1mDb,
  groundLossDb,
  hillLossDb,
  INDOOR_DB_PER_M,
  outerWallDb,
} from './path-loss.ts';
import { gapM2, Reaches } from './reaches.ts';
import { SHADOW_LIMIT, shadowing } from './shadowing.ts';
import { bySquare } from './squares.ts';

/** A phone reports nothing weaker. */
export const FAINTEST_DBM = -92;
/** Where a survey heard a transmitter, the model may not argue that it is any fainter. */
const DEEPEST_DBM = FAINTEST_DBM - 10;
const FARTHEST_M = 300;
const DISTRICT_M = 100;
const SQUARE_M = 20;
const BLE_GHZ = 2.44;
/** Between free space (20) and a cluttered street. Walls are counted on top of this. */
const DB_PER_DECADE = 26;
/** The phone's small antenna, and the hand around it. A beacon's antenna is no better. */
const HANDSET_LOSS_DB = { wifi: 5, ble: 14 };
const FIRST_FLOOR_DB = 15;
const FURTHER_FLOOR_DB = 6;
/** Tunnels are not modelled as rooms; this stands for their bends and doors. */
const TUNNEL_DB_PER_M = 0.2;
const SHADOW_DB = 4;
const SHADOW_PERIOD_M = 12;

/** An access point or a beacon, with all that does not depend on the listener. */
export interface Emitter<Sender> extends LatLon {
  source: Sender;
  key: Key;
  scale: Offset;
  altitudeM: number;
  level: number;
  frequencyGhz: number;
  at1mDbm: number;
  wallDb: number;
  indoors: Building | undefined;
  /** The least that getting out of its building costs. */
  escapeDb: number;
  /** Beyond this it is not heard, however lucky the place. */
  reachM: number;
  replay?: Replay;
}

export interface Candidate<Sender> {
  emitter: Emitter<Sender>;
  /** No listener in the square hears it louder. */
  ceilingDbm: number;
}

/** The WiFi or the Bluetooth of a place: who may be heard there, and how loud on average. */
export class ShortRange<Sender extends AccessPoint | Beacon> {
  /** Those that may be heard near a place, loudest ceiling first. */
  readonly loudestAround: (place: LatLon) => Candidate<Sender>[];
  readonly #district: (place: LatLon) => Reaches<Emitter<Sender>>;
  readonly #region: Region | undefined;
  readonly #emitters = new Map<Sender, Emitter<Sender>>();

  constructor(sources: Sender[], region?: Region) {
    const index = new SpatialIndex(sources, (source) => [
      source,
      ...measurementsOf(source, region),
    ]);
    this.#region = region;
    this.#district = bySquare(DISTRICT_M, (centre) => {
      const near = index
        .within(centre, FARTHEST_M + DISTRICT_M)
        .map((each) => this.emitterOf(each));
      return new Reaches(new Reaches(near).into(centre, DISTRICT_M + SQUARE_M));
    });
    this.loudestAround = bySquare(SQUARE_M, (centre) =>
      this.#district(centre)
        .into(centre, SQUARE_M)
        .map((emitter) => ({ emitter, ceilingDbm: ceilingDbm(emitter, centre) }))
        .sort((a, b) => b.ceilingDbm - a.ceilingDbm),
    );
  }

  /** Those that may be heard at a place. */
  around(place: LatLon): Emitter<Sender>[] {
    return this.#district(place).into(place, 0);
  }

  emitterOf(source: Sender): Emitter<Sender> {
    let emitter = this.#emitters.get(source);
    if (!emitter) this.#emitters.set(source, (emitter = withReplay(source, this.#region)));
    return emitter;
  }
}

/** The mean level, or -Infinity as soon as it is known to be under `floorDbm`. */
export function levelDbm(emitter: Emitter<LatLon>, antenna: Antenna, floorDbm: number): number {
  if (!emitter.replay) return modelDbm(emitter, antenna, floorDbm, SHADOW_DB);
  const modelledDbm = Math.max(DEEPEST_DBM, modelDbm(emitter, antenna, DEEPEST_DBM, SHADOW_DB));
  const dbm = emitter.replay.levelDbm(antenna, modelledDbm);
  return dbm < floorDbm ? -Infinity : dbm;
}

/** By the model alone and without shadowing, however faint: what a survey is compared with. */
export function unshadowedDbm(emitter: Emitter<LatLon>): (antenna: Antenna) => number {
  const unbounded = { ...emitter, reachM: Infinity };
  return (antenna) => modelDbm(unbounded, antenna, -Infinity, 0);
}

function modelDbm(emitter: Emitter<LatLon>, antenna: Antenna, floorDbm: number, shadowDb: number) {
  const { scale, altitudeM, level, indoors } = emitter;
  const { view } = antenna;
  const eastM = wrap180(antenna.lon - emitter.lon) * scale.eastM;
  const northM = (antenna.lat - emitter.lat) * scale.northM;
  const squareM2 = eastM * eastM + northM * northM + (antenna.altitudeM - altitudeM) ** 2;
  const underground = antenna.level < 0 || level < 0;
  const sharesBuilding = indoors !== undefined && indoors.id === view?.indoors?.id;
  // The cheap terms come first: most candidates are out before any ray is cast.
  const insideDb = sharesBuilding ? INDOOR_DB_PER_M * Math.sqrt(squareM2) : Infinity;
  const leastWallsDb = Math.min(emitter.escapeDb, insideDb);
  if (squareM2 > emitter.reachM * emitter.reachM) return -Infinity;
  let dbm = emitter.at1mDbm - spreadingDb(squareM2);
  if (dbm - leastWallsDb + SHADOW_LIMIT * SHADOW_DB < floorDbm) return -Infinity;
  dbm += shadowDb * shadowing(emitter.key, eastM, northM, antenna.level, SHADOW_PERIOD_M);
  if (dbm - leastWallsDb < floorDbm) return -Infinity;

  if (underground) {
    dbm -=
      leastWallsDb + groundLossDb(antenna.level, level) + TUNNEL_DB_PER_M * Math.sqrt(squareM2);
  } else if (view) {
    const mostWalls = (dbm - floorDbm) / emitter.wallDb;
    const { walls, indoorM } = view.penetration(emitter, altitudeM, mostWalls);
    dbm -= Math.max(leastWallsDb, walls * emitter.wallDb + indoorM * INDOOR_DB_PER_M);
    dbm -= hillLossDb(view.hills?.edgeBeforeSqrtM(emitter, altitudeM), emitter.frequencyGhz);
    const floors = sharesBuilding ? Math.abs(level - antenna.level) : 0;
    if (floors > 0) dbm -= FIRST_FLOOR_DB + FURTHER_FLOOR_DB * (floors - 1);
  }
  return dbm < floorDbm ? -Infinity : dbm;
}

function spreadingDb(squareM2: number): number {
  return (DB_PER_DECADE / 2) * Math.log10(Math.max(1, squareM2));
}

function withReplay<Sender extends AccessPoint | Beacon>(source: Sender, region?: Region) {
  const emitter = describe(source, region);
  const replay = Replay.of(source, region, (antenna) => unshadowedDbm(emitter)(antenna));
  return replay ? { ...emitter, replay, reachM: Math.max(emitter.reachM, replay.reachM) } : emitter;
}

export function describe<Sender extends AccessPoint | Beacon>(
  source: Sender,
  scenery?: Scenery,
): Emitter<Sender> {
  const frequencyGhz = source.kind === 'wifi' ? source.frequencyMhz / 1000 : BLE_GHZ;
  const level = Math.floor(source.heightM / STOREY_HEIGHT_M);
  const altitudeM =
    (scenery?.groundM(level < 0 ? { ...source, level } : source) ?? 0) + source.heightM;
  const view = source.heightM >= 0 ? scenery?.viewFrom(source, altitudeM) : undefined;
  const wallDb = outerWallDb(frequencyGhz);
  const at1mDbm = source.powerDbm - freeSpaceAt1mDb(frequencyGhz) - HANDSET_LOSS_DB[source.kind];
  const escapeDb = view?.indoors ? wallDb + INDOOR_DB_PER_M * view.depthM : 0;
  const marginDb = at1mDbm - escapeDb + SHADOW_LIMIT * SHADOW_DB - FAINTEST_DBM;
  const reachM = Math.max(10 ** (marginDb / DB_PER_DECADE), escapeDb / INDOOR_DB_PER_M);
  return {
    lat: source.lat,
    lon: source.lon,
    source,
    key: keyOf(scenery?.seed ?? 0, transmitterId(source)),
    scale: metresPerDegree(source.lat),
    altitudeM,
    level,
    frequencyGhz,
    at1mDbm,
    wallDb,
    indoors: view?.indoors,
    escapeDb,
    reachM: Math.min(FARTHEST_M, reachM),
  };
}

function ceilingDbm(emitter: Emitter<LatLon>, centre: LatLon): number {
  const { lat, lon, scale } = emitter;
  const eastM = wrap180(centre.lon - lon) * scale.eastM;
  const squareM2 = gapM2(eastM, (centre.lat - lat) * scale.northM, SQUARE_M);
  // A listener in the same building is spared the wall, but has every metre between them indoors.
  const wallsDb = Math.min(emitter.escapeDb, INDOOR_DB_PER_M * Math.sqrt(squareM2));
  const luckDb = Math.max(SHADOW_LIMIT * SHADOW_DB - wallsDb, emitter.replay?.mostDb ?? -Infinity);
  return emitter.at1mDbm - spreadingDb(squareM2) + luckDb;
}
