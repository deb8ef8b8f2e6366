import { InputError } from '@wayfield/trace-format';
import { devicesOf } from '../crowds/members.ts';
import { cuesFor } from '../faults/script.ts';
import { beaconOf, hotspotOf, Peers } from '../radio/peers.ts';
import type { Device } from '../scenario/schema.ts';
import { type Journey, journeyOf } from './journeys.ts';
import type { Setup } from './scene.ts';

const LISTED_IDS = 8;

/** Every device of a scenario, simulated here or not: how it moves, and what it transmits. */
export class Cast {
  readonly devices: Device[];
  readonly beacons;
  readonly hotspots;
  readonly #setup: Setup;
  readonly #byId: Map<string, Device>;
  /** Planned on first use: a shard that listens to nobody plans only its own. */
  readonly #journeys = new Map<Device, Journey>();
  /** The journeys that must be made again, from what they have in common with these. */
  readonly #outdated = new Map<Device, Journey>();

  /** The cast `before` differs only in the steering of one device, and lends its work. */
  constructor(setup: Setup, before?: { cast: Cast; steered?: string }) {
    this.devices = before?.cast.devices ?? devicesOf(setup.scenario);
    this.#setup = setup;
    this.#byId = before
      ? before.cast.#byId
      : new Map(this.devices.map((device) => [device.id, device]));
    for (const [device, journey] of before ? before.cast.#journeys : []) {
      const isMoved = [device.id, device.follows ?? device.id].some((id) => id === before!.steered);
      (isMoved ? this.#outdated : this.#journeys).set(device, journey);
    }
    const motionOf = (device: Device) => this.journeyOf(device).motion;
    const cuesOf = ({ id }: Device) => cuesFor(setup.scenario, id);
    this.beacons = new Peers(this.devices, beaconOf, motionOf, cuesOf, setup.world);
    this.hotspots = new Peers(this.devices, hotspotOf, motionOf, cuesOf, setup.world);
  }

  named(id: string): Device {
    const device = this.#byId.get(id);
    if (device) return device;
    const ids = this.devices.slice(0, LISTED_IDS).map((each) => each.id);
    const more = this.devices.length > LISTED_IDS ? ', …' : '';
    throw new InputError(`This run has no device "${id}"`, `Choose from ${ids.join(', ')}${more}`);
  }

  journeyOf(device: Device): Journey {
    let journey = this.#journeys.get(device);
    if (journey) return journey;
    const earlier = this.#outdated.get(device);
    journey = journeyOf(device, this.#setup, { earlier, leaderOf: (one) => this.journeyOf(one) });
    this.#journeys.set(device, journey);
    this.#outdated.delete(device);
    return journey;
  }
}
