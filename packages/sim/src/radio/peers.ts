import {
  type AccessPoint,
  type Beacon,
  keyOf,
  type Region,
  SpatialIndex,
  STOREY_HEIGHT_M,
  type World,
} from '@wayfield/world';
import { type Antenna, HAND_HEIGHT_M } from '../antenna.ts';
import { stepEffects } from '../faults/effects.ts';
import type { Cue } from '../faults/script.ts';
import { mapUnder, type Motion, type Pose } from '../motion/pose.ts';
import type { Device } from '../scenario/schema.ts';
import { describe, type Emitter } from './short-range.ts';

/** Farther than any device is heard. */
const EARSHOT_M = { ble: 100, wifi: 300 };

type Unplaced<Sender> = Omit<Sender, 'lat' | 'lon' | 'heightM'>;

/** Unless told otherwise, a device advertises under its id. */
export function beaconOf({ id, beacon = true }: Device): Unplaced<Beacon> | undefined {
  if (beacon === false) return undefined;
  const own = beacon === true ? {} : beacon;
  return { kind: 'ble', address: addressOf(id, 'ble'), name: id, powerDbm: 0, source: id, ...own };
}

export function hotspotOf({ id, hotspot }: Device): Unplaced<AccessPoint> | undefined {
  return hotspot && { kind: 'wifi', bssid: addressOf(id, 'wifi'), source: id, ...hotspot };
}

/** The same for every seed, so that a test can name it. Locally administered, and so no maker's. */
function addressOf(id: string, radio: string): string {
  const octets = [1, 2, 3, 4, 5].map((index) => keyOf(index, id, radio) & 255);
  return [0xc2, ...octets].map((octet) => octet.toString(16).padStart(2, '0')).join(':');
}

interface Carrier<Sender> {
  device: Device;
  radio: Unplaced<Sender>;
  /** The faults that may switch the radio off. */
  cues: Cue[];
}

interface Sighted<Sender> extends Carrier<Sender> {
  pose: Pose;
  /** As the last listener's region has it. */
  heard?: { region: Region | undefined; emitter: Emitter<Sender> };
}

/** The transmitters of one kind that devices carry about. */
export class Peers<Sender extends AccessPoint | Beacon> {
  readonly #carriers: Carrier<Sender>[];
  readonly #motionOf: (device: Device) => Motion;
  readonly #world: World | undefined;
  /** All listeners ask about the same moment in turn. */
  #moment: { timeMs: number; index: SpatialIndex<Sighted<Sender>> } | undefined;

  constructor(
    devices: Device[],
    radioOf: (device: Device) => Unplaced<Sender> | undefined,
    motionOf: (device: Device) => Motion,
    cuesOf: (device: Device) => Cue[],
    world?: World,
  ) {
    this.#carriers = devices.flatMap((device) => {
      const radio = radioOf(device);
      return radio ? { device, radio, cues: cuesOf(device) } : [];
    });
    this.#motionOf = motionOf;
    this.#world = world;
  }

  existFor(listener: Device): boolean {
    return this.#carriers.some(({ device }) => device !== listener);
  }

  /** Those of other devices that may be heard at `place`. */
  around(listener: Device, place: Antenna, timeMs: number): Emitter<Sender>[] {
    if (!this.existFor(listener)) return [];
    const region = mapUnder(place, this.#world)?.around(place);
    return this.#indexAt(timeMs)
      .within(place, EARSHOT_M[this.#carriers[0]!.radio.kind])
      .filter(({ device }) => device !== listener)
      .map((peer) => {
        if (!peer.heard || peer.heard.region !== region) {
          peer.heard = { region, emitter: emitterOf(peer, region) };
        }
        return peer.heard.emitter;
      });
  }

  /** A radio that a fault keeps from listening does not send either. Faults change on the second. */
  #isOn({ device, radio, cues }: Carrier<Sender>, timeMs: number): boolean {
    if (cues.length === 0) return true;
    const second = Math.floor(timeMs / 1000);
    const place = this.#motionOf(device).poseAt(second * 1000);
    return !stepEffects(cues, undefined, second, place).silenced.includes(radio.kind);
  }

  #indexAt(timeMs: number) {
    if (this.#moment?.timeMs !== timeMs) {
      const peers = this.#carriers
        .filter((each) => this.#isOn(each, timeMs))
        .map(({ device, radio, cues }): Sighted<Sender> => ({
          device,
          radio,
          cues,
          pose: this.#motionOf(device).poseAt(timeMs),
        }));
      this.#moment = { timeMs, index: new SpatialIndex(peers, ({ pose }) => [pose]) };
    }
    return this.#moment.index;
  }
}

function emitterOf<Sender extends AccessPoint | Beacon>(
  { radio, pose: { lat, lon, level, aloftM = 0 } }: Sighted<Sender>,
  region: Region | undefined,
): Emitter<Sender> {
  const heightM = level * STOREY_HEIGHT_M + aloftM + HAND_HEIGHT_M;
  return describe({ ...radio, lat, lon, heightM } as Sender, region);
}
