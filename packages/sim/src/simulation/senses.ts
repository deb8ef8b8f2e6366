import type { CellReading, LatLon } from '@wayfield/trace-format';
import { type Key, keyOf } from '@wayfield/world';
import { type Antenna, antennaAt } from '../antenna.ts';
import { type Effects, isSilenced, stepEffects } from '../faults/effects.ts';
import { type Cue, cuesFor } from '../faults/script.ts';
import { EMPTY_STREAM, passThrough, type Stream } from '../faults/stream.ts';
import { type Crossing, stepGeofences, type Visits } from '../geofences.ts';
import { expectedMeasurement, measure, type Measurement } from '../gnss/measurements.ts';
import { DIRECT, pathOf } from '../gnss/paths.ts';
import { PROFILES, type ReceiverProfile } from '../gnss/profiles.ts';
import { type ReceiverState, stepReceiver, switchedOn } from '../gnss/receiver.ts';
import { isAboveTheMap, type Pose } from '../motion/pose.ts';
import { stepsPerSecond } from '../motion/sensors.ts';
import { differsNotably, type Link, linkOver, ONLINE } from '../radio/link.ts';
import { type ModemState, readCells, stepModem } from '../radio/modem.ts';
import { type Association, roam } from '../radio/roaming.ts';
import { isStandIn } from '../radio/stand-in.ts';
import type { Device } from '../scenario/schema.ts';
import type { Cast } from './cast.ts';
import { type Needs, needsOf } from './needs.ts';
import { type Answer, fusedFix } from './providers.ts';
import { type Occasion, RadioSense, SystemScan } from './radio-sense.ts';
import type { Scene } from './scene.ts';

/** How often the system scans for its own needs, whatever an app asks for. */
const SYSTEM_SCAN_S = 5;
const NO_VISITS: Epoch['visits'] = { truth: [], fix: [] };

/**
 * What a device knows in one second, as far as its `Needs` go. It is never changed, so keeping one
 * is copying it.
 */
export interface Epoch {
  second: number;
  pose: Pose;
  /** Nothing was added to the truth. */
  perfect: boolean;
  /** Absent for a device with no faults. */
  effects: Effects | undefined;
  /** Absent unless they are reported. `Senses.satellitesOf` has them in any case. */
  satellites: Measurement[] | undefined;
  receiver: ReceiverState;
  modem: ModemState | undefined;
  cells: CellReading[];
  /** The system's last. */
  scan: SystemScan;
  joined: Association | undefined;
  /** The same object until it differs notably. */
  link: Link;
  /** Taken before this second; the fraction is the phase of the stride. */
  steps: number;
  visits: Record<Crossing['basis'], Visits>;
  crossings: Crossing[];
  /** The fused fixes on their way to the geofences. */
  stream: Stream | undefined;
}

/** After a teleport, what the receivers knew of the old place would only mislead them. */
function displaced(epoch: Epoch): Epoch {
  // A first search goes on; one after an outage belongs to the old place.
  const searchS = epoch.receiver.blindS > 0 ? 0 : epoch.receiver.searchS;
  return { ...epoch, receiver: { blindS: 0, searchS }, modem: {}, joined: undefined };
}

/** One device's receivers. A pose goes in each second, however seldom events are asked for. */
export class Senses {
  readonly cues: Cue[];
  readonly radios: RadioSense;
  readonly needs: Needs;
  readonly #scene: Scene;
  readonly #device: Device;
  readonly #profile: ReceiverProfile;
  /** Absent when the signal is perfect. */
  readonly #gnssKey: Key | undefined;
  readonly #faultsKey: Key;
  readonly #endMs: (timeMs: number) => number;

  constructor(scene: Scene, cast: Cast, device: Device, endMs: (timeMs: number) => number) {
    const { seed, signal } = scene.scenario;
    this.cues = cuesFor(scene.scenario, device.id);
    this.radios = new RadioSense(scene, cast, device, this.cues);
    this.needs = needsOf(device, scene.scenario);
    this.#scene = scene;
    this.#device = device;
    this.#profile = PROFILES[device.receiver];
    this.#gnssKey = signal === 'perfect' ? undefined : keyOf(seed, device.id, 'gnss');
    this.#faultsKey = keyOf(seed, device.id, 'faults');
    this.#endMs = endMs;
  }

  /** The second after `before`, or the first. */
  step(before: Epoch | undefined, pose: Pose, needs = this.needs): Epoch {
    const second = before ? before.second + 1 : 0;
    const { platform } = this.#device;
    const effects =
      this.cues.length > 0 || platform
        ? stepEffects(this.cues, before?.effects, second, pose, platform)
        : undefined;
    const now: Occasion = { timeMs: second * 1000, pose, effects };
    const antenna = antennaAt(pose, this.#scene.world);
    const known = before && before.pose.teleports !== pose.teleports ? displaced(before) : before;

    let receiver = known?.receiver ?? switchedOn(this.#device.gnssStart, this.#profile);
    let satellites: Measurement[] | undefined;
    if (needs.receiver && effects?.isBlind) {
      receiver = stepReceiver(receiver, [], pose, this.#profile);
    } else if (needs.receiver && this.#gnssKey !== undefined) {
      satellites = this.#satellites(now, antenna);
      const tracked = satellites.filter(({ cn0DbHz }) => cn0DbHz !== undefined);
      receiver = stepReceiver(receiver, tracked, pose, this.#profile);
    }

    const levels = needs.cells || needs.link ? this.radios.cellLevels(now, antenna) : undefined;
    const modem = levels && stepModem(known?.modem ?? {}, levels);
    const cells = modem ? readCells(modem, levels, needs.cells ? undefined : 0) : [];

    // Having lost its fix or its place, the system scans at once, so that its fallback is fresh.
    const isLost = known !== before || (before?.receiver.lock !== undefined && !receiver.lock);
    const isScanDue = isLost || second % SYSTEM_SCAN_S === 0 || wasSwitched(before, effects);
    const scan = known && !isScanDue ? known.scan : new SystemScan(this.radios, now, modem);
    const joined = needs.roaming ? this.#joined(known, scan, effects) : undefined;

    const epoch: Epoch = {
      second,
      pose,
      perfect: this.#gnssKey === undefined,
      effects,
      satellites: needs.sky ? satellites : undefined,
      receiver,
      modem,
      cells,
      scan,
      joined,
      link: needs.link ? this.#link(before, now, joined, cells[0]) : ONLINE,
      steps: before ? before.steps + this.#stepsPerSecond(before.pose) : 0,
      visits: before?.visits ?? NO_VISITS,
      crossings: [],
      stream: before?.stream,
    };
    if (needs.geofences) this.#crossGeofences(epoch);
    return epoch;
  }

  satellitesOf({ satellites, second, pose, effects }: Epoch): Measurement[] {
    if (satellites) return satellites;
    const antenna = antennaAt(pose, this.#scene.world);
    return this.#satellites({ timeMs: second * 1000, pose, effects }, antenna);
  }

  /** What the faults let through of a provider's answer at `timeMs`. Its next is at `nextMs`. */
  deliver(
    stream: Stream | undefined,
    answer: Answer,
    { effects }: Epoch,
    timeMs: number,
    nextMs: number,
  ) {
    if (!effects) return { stream, answers: [answer] };
    const conditions = {
      effects,
      timeMs,
      key: this.#faultsKey,
      isLast: nextMs > this.#endMs(timeMs),
    };
    return passThrough(stream ?? EMPTY_STREAM, answer, conditions);
  }

  #stepsPerSecond({ mode = this.#device.mode, speedMps }: Pose): number {
    return stepsPerSecond(mode, speedMps);
  }

  #satellites({ timeMs, pose, effects }: Occasion, antenna: Antenna): Measurement[] {
    const profile = this.#profile;
    const key = this.#gnssKey;
    const sightings = this.#scene.sky.sightings(pose, timeMs, profile.systems);
    if (key === undefined || effects?.isBlind) {
      const open = sightings.map((each) => expectedMeasurement(each, DIRECT, profile));
      return effects?.isBlind ? open.map((each) => ({ ...each, cn0DbHz: undefined })) : open;
    }
    const receiver = { profile, key };
    const second = timeMs / 1000;
    return sightings.map((each) => measure(each, pathOf(each, antenna), receiver, pose, second));
  }

  #joined(before: Epoch | undefined, scan: SystemScan, effects: Effects | undefined) {
    const was = before?.joined;
    const kept = was && isSilenced(effects, 'wifi', was.accessPoint.bssid) ? undefined : was;
    return scan === before?.scan ? kept : roam(kept, scan.accessPoints, this.#device.knownNetworks);
  }

  #link(
    before: Epoch | undefined,
    { pose, effects }: Occasion,
    joined: Association | undefined,
    serving: CellReading | undefined,
  ): Link {
    const isKnown = serving ? !isStandIn(serving) : this.#scene.world || isAboveTheMap(pose);
    const isModelled = this.#gnssKey !== undefined && (joined || isKnown);
    const natural = isModelled ? linkOver(joined?.accessPoint, serving) : ONLINE;
    const now = natural.online ? (effects?.link ?? natural) : natural;
    const isSame =
      before && effects?.link === before.effects?.link && !differsNotably(before.link, now);
    return isSame ? before.link : now;
  }

  /** The last part of making an epoch, since it needs the fix that follows from the rest. */
  #crossGeofences(epoch: Epoch): void {
    const { second, pose } = epoch;
    const { geofences } = this.#scene.scenario;
    const timeMs = second * 1000;
    const visits = { truth: epoch.visits.truth, fix: epoch.visits.fix };
    const step = (basis: Crossing['basis'], place: LatLon) => {
      const stepped = stepGeofences(geofences, visits[basis], { basis, place, second });
      visits[basis] = stepped.visits;
      epoch.crossings.push(...stepped.crossings);
    };
    const fused = fusedFix(epoch, pose, timeMs);
    const { stream, answers } = this.deliver(epoch.stream, fused, epoch, timeMs, timeMs + 1000);
    step('truth', pose);
    // One burst can hold a whole visit.
    for (const answer of answers) if ('lat' in answer) step('fix', answer);
    epoch.stream = stream;
    epoch.visits = visits;
  }
}

function wasSwitched(before: Epoch | undefined, effects: Effects | undefined): boolean {
  const was = before?.effects;
  return effects !== was && effects?.silenced.join() !== was?.silenced.join();
}
