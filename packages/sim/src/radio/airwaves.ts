import {
  type AccessPoint,
  type Beacon,
  type Place,
  roadTunnels,
  type Transmitter,
  transmitterId,
  type Region,
  type World,
} from '@wayfield/world';
import type { Scenario } from '../scenario/schema.ts';
import { CellSites } from './cell-sites.ts';
import { type Located, locateByScans, type Scans } from './locate.ts';
import { ShortRange } from './short-range.ts';

/** A region's transmitters, plus the scenario's own, minus those switched off. */
export function transmittersOf(scenario: Scenario, region?: Region): Transmitter[] {
  const all = [...(region?.data.transmitters ?? []), ...scenario.transmitters];
  const byId = new Map(all.map((transmitter) => [transmitterId(transmitter), transmitter]));
  for (const id of scenario.transmittersOff) byId.delete(id.toLowerCase());
  return [...byId.values()];
}

/** What a location service would answer, from the first of a run's regions that knows what was heard. */
export function locateInRun(
  { scenario, world }: { scenario: Scenario; world?: World },
  scans: Scans,
): Located | undefined {
  let byCells: Located | undefined;
  for (const region of world?.coveredRegions() ?? [undefined]) {
    const { transmitters } = Airwaves.of(scenario, region);
    const byWifi = locateByScans(transmitters, { ...scans, cells: [] });
    if (byWifi) return byWifi;
    byCells ??= locateByScans(transmitters, scans);
    if (byCells && scans.accessPoints.length < 2) break;
  }
  return byCells;
}

const lastOfRegion = new WeakMap<Region, { changes: string; airwaves: Airwaves }>();

/** The fixed transmitters of a run in one region, indexed. */
export class Airwaves {
  readonly transmitters: Transmitter[];
  readonly #region: Region | undefined;
  readonly #cellSites = new Map<string | undefined, CellSites>();
  #wifi: ShortRange<AccessPoint> | undefined;
  #ble: ShortRange<Beacon> | undefined;
  #isInRoadTunnel: ((place: Place) => boolean) | undefined;

  /** Variants and edits seldom touch the transmitters, so the next run in a region reuses these. */
  static of(scenario: Scenario, region?: Region): Airwaves {
    const changes = JSON.stringify([scenario.transmitters, scenario.transmittersOff]);
    const last = region && lastOfRegion.get(region);
    if (last?.changes === changes) return last.airwaves;
    const airwaves = new Airwaves(transmittersOf(scenario, region), region);
    if (region) lastOfRegion.set(region, { changes, airwaves });
    return airwaves;
  }

  private constructor(transmitters: Transmitter[], region?: Region) {
    this.transmitters = transmitters;
    this.#region = region;
  }

  get wifi(): ShortRange<AccessPoint> {
    return (this.#wifi ??= new ShortRange(this.ofKind('wifi'), this.#region));
  }

  get ble(): ShortRange<Beacon> {
    return (this.#ble ??= new ShortRange(this.ofKind('ble'), this.#region));
  }

  ofKind<Kind extends Transmitter['kind']>(kind: Kind) {
    return this.transmitters.filter(
      (each): each is Transmitter & { kind: Kind } => each.kind === kind,
    );
  }

  /** Its walls keep out the WiFi that is invented for the passages and shops around it. */
  isInRoadTunnel(place: Place): boolean {
    if (place.level >= 0 || !this.#region) return false;
    return (this.#isInRoadTunnel ??= roadTunnels(this.#region.data.streets))(place);
  }

  /** Of one network, given as MCC-MNC, or of all. */
  cells(network?: string): CellSites {
    let sites = this.#cellSites.get(network);
    if (!sites) {
      const cells = this.ofKind('cell').filter(
        ({ mcc, mnc }) => !network || network === `${mcc}-${mnc}`,
      );
      this.#cellSites.set(network, (sites = new CellSites(cells, this.#region)));
    }
    return sites;
  }
}
