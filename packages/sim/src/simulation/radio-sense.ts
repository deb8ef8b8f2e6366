import type { AccessPointReading, BeaconReading, CellReading } from '@wayfield/trace-format';
import { type Key, keyOf, subKey } from '@wayfield/world';
import { type Antenna, antennaAt } from '../antenna.ts';
import { type Effects, isSilenced, stepEffects } from '../faults/effects.ts';
import type { Cue } from '../faults/script.ts';
import { isAboveTheMap, type Pose } from '../motion/pose.ts';
import type { CellLevel } from '../radio/cell-sites.ts';
import { type Located, locateByScans } from '../radio/locate.ts';
import {
  bestServer,
  fade,
  type ModemState,
  readCells,
  settles,
  stepModem,
} from '../radio/modem.ts';
import { scanBle, scanWifi } from '../radio/scans.ts';
import { standInLevel } from '../radio/stand-in.ts';
import type { Device } from '../scenario/schema.ts';
import type { Cast } from './cast.ts';
import type { Scene } from './scene.ts';

type Radio = 'wifi' | 'ble' | 'cell';

/** When and where a device listens, and under which faults. */
export interface Occasion {
  timeMs: number;
  pose: Pose;
  effects: Effects | undefined;
}

/** What one device's radios hear. Any occasion can be asked about, in any order. */
export class RadioSense {
  readonly #scene: Scene;
  readonly #cast: Cast;
  readonly #device: Device;
  readonly #cues: Cue[];
  /** Absent when the signal is perfect. */
  readonly #keys: Record<Radio, Key> | undefined;
  /** The last that was worked out in hindsight, which is as far as the next need look back. */
  #recalled: { timeMs: number; modem: ModemState } | undefined;

  constructor(scene: Scene, cast: Cast, device: Device, cues: Cue[]) {
    const { seed, signal } = scene.scenario;
    const key = (radio: Radio) => keyOf(seed, device.id, radio);
    this.#scene = scene;
    this.#cast = cast;
    this.#device = device;
    this.#cues = cues;
    this.#keys =
      signal === 'perfect' ? undefined : { wifi: key('wifi'), ble: key('ble'), cell: key('cell') };
  }

  accessPoints({ timeMs, pose, effects }: Occasion): AccessPointReading[] {
    const airwaves = this.#scene.airwavesAt(pose);
    const antenna = antennaAt(pose, this.#scene.world);
    const around = airwaves.wifi.around(antenna);
    const fixed = airwaves.isInRoadTunnel(antenna)
      ? around.filter(({ source }) => source.source !== 'invented')
      : around;
    const carried = this.#cast.hotspots.around(this.#device, antenna, timeMs);
    const heard = scanWifi(fixed.concat(carried), antenna, this.#keyAt('wifi', timeMs));
    return heard.filter(({ bssid }) => !isSilenced(effects, 'wifi', bssid));
  }

  beacons({ timeMs, pose, effects }: Occasion): BeaconReading[] {
    const antenna = antennaAt(pose, this.#scene.world);
    const fixed = this.#scene.airwavesAt(pose).ble.around(antenna);
    const carried = this.#cast.beacons.around(this.#device, antenna, timeMs);
    const heard = scanBle(fixed.concat(carried), antenna, this.#keyAt('ble', timeMs));
    return heard.filter(({ address }) => !isSilenced(effects, 'ble', address));
  }

  cellLevels(
    { timeMs, pose, effects }: Occasion,
    antenna: Antenna = antennaAt(pose, this.#scene.world),
  ): CellLevel[] {
    if (isAboveTheMap(pose)) return [];
    const { world } = this.#scene;
    const inWorld = world?.contains(antenna) ?? false;
    // A world's masts would reach far past its edge, where its map no longer has the real ones.
    const heard = this.#scene
      .airwavesAt(antenna)
      .cells(this.#device.cellNetwork)
      .levels(antenna)
      .filter(
        ({ cell, id }) => (inWorld || cell.source === 'own') && !isSilenced(effects, 'cell', id),
      );
    const key = this.#keyAt('cell', timeMs);
    if (key !== undefined) fade(heard, key);
    if (inWorld || bestServer(heard)) return heard;
    const standIn = standInLevel(antenna);
    return isSilenced(effects, 'cell', standIn.id) ? heard : [standIn];
  }

  /** What a location service makes of a scan. It asks for the cells only if WiFi is not enough. */
  locate(scan: SystemScan, modem: ModemState | undefined): Located | undefined {
    const cells = () => this.#cells(scan.occasion, modem);
    return locateByScans(this.#scene.airwavesAt(scan.occasion.pose).transmitters, {
      accessPoints: scan.accessPoints,
      get cells() {
        return cells();
      },
    });
  }

  #cells(occasion: Occasion, modem: ModemState | undefined): CellReading[] {
    const levels = this.cellLevels(occasion);
    return readCells(modem ?? this.#modemInHindsight(occasion, levels), levels);
  }

  /**
   * The state that a modem would be in, had it been stepped every second. Its memory is short, so
   * it is enough to start from the last time that it had no choice.
   */
  #modemInHindsight(now: Occasion, levels: CellLevel[]): ModemState {
    const { motion } = this.#cast.journeyOf(this.#device);
    const history = [levels];
    let modem: ModemState = {};
    for (let timeMs = now.timeMs - 1000; timeMs >= 0; timeMs -= 1000) {
      const pose = motion.poseAt(timeMs);
      if (pose.teleports !== now.pose.teleports) break;
      if (timeMs === this.#recalled?.timeMs) {
        modem = this.#recalled.modem;
        break;
      }
      const effects = stepEffects(this.#cues, undefined, timeMs / 1000, pose);
      history.push(this.cellLevels({ timeMs, pose, effects }));
      if (settles(history.at(-1)!, history.at(-2)!)) break;
    }
    modem = history.reduceRight(stepModem, modem);
    this.#recalled = { timeMs: now.timeMs, modem };
    return modem;
  }

  #keyAt(radio: Radio, timeMs: number): Key | undefined {
    return this.#keys && subKey(this.#keys[radio], timeMs);
  }
}

/** A scan that the system makes for its own needs. It is worked out when it is first read. */
export class SystemScan {
  readonly occasion: Occasion;
  readonly #radios: RadioSense;
  readonly #modem: ModemState | undefined;
  #accessPoints: AccessPointReading[] | undefined;
  #answer: { located: Located | undefined } | undefined;

  /** `modem` is absent if it is not being stepped. */
  constructor(radios: RadioSense, occasion: Occasion, modem: ModemState | undefined) {
    this.occasion = occasion;
    this.#radios = radios;
    this.#modem = modem;
  }

  get timeMs(): number {
    return this.occasion.timeMs;
  }

  get accessPoints(): AccessPointReading[] {
    return (this.#accessPoints ??= this.#radios.accessPoints(this.occasion));
  }

  get located(): Located | undefined {
    return (this.#answer ??= { located: this.#radios.locate(this, this.#modem) }).located;
  }
}
