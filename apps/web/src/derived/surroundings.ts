// The transmitters and buildings that the page shows: a world file's, or those of the part of the
// planet that the device is in or the camera looks at.

import { transmittersOf } from '@wayfield/sim';
import { type LatLon, metresPerDegree } from '@wayfield/trace-format';
import { boundsAround, FileWorld, Region, type Transmitter, transmitterId } from '@wayfield/world';
import { simulator, surveyor } from '../engine/workers.ts';
import { blankScenario } from '../model/text.ts';
import { camera } from '../state/camera.ts';
import { doc } from '../state/document.ts';
import { preferences } from '../state/preferences.ts';
import { derive, steady } from '../state/track.ts';
import { view } from '../state/view.ts';
import { openWorld, setupFiles } from './files.ts';
import { job, whileSame } from './job.ts';
import { poseNow, readingsNow } from './moment.ts';
import { activeTool } from './scenario.ts';

/** How far the device or the camera may go before their surroundings are asked for anew. */
const STEP_M = 400;
/** From higher up the map draws no transmitter, and its tiles are not those that have them. */
const HIGHEST_RANGE_M = 6000;

function stepped({ lat, lon }: LatLon): LatLon {
  const round = (deg: number, perDegM: number) =>
    (Math.round((deg * perDegM) / STEP_M) * STEP_M) / perDegM;
  const row = round(lat, metresPerDegree(0).northM);
  return { lat: row, lon: round(lon, metresPerDegree(row).eastM) };
}

const earthFiles = derive(() => (setupFiles()?.earth ? setupFiles() : undefined));
const looksAtSignals = derive(() => view.tab === 'signals' || view.streetView);

const byDevice = steady(() => {
  const place = poseNow() ?? readingsNow().fix;
  return place && stepped(place);
});

const byCamera = steady(() => {
  const isShown = preferences.transmitters || view.field || /wifi|ble|cell/.test(activeTool());
  return isShown && camera.rangeM < HIGHEST_RANGE_M ? stepped(camera.target) : undefined;
});

let lastNear: Transmitter[] = [];

/** One that is selected, changed or switched off stays known when the camera has moved on. */
function keeping(near: Transmitter[]): Transmitter[] {
  const { scenario, selection } = doc;
  const ids = new Set([
    ...scenario.transmitters.map(transmitterId),
    ...scenario.transmittersOff.map((id) => id.toLowerCase()),
    selection?.kind === 'transmitter' && selection.id,
    view.field?.kind !== 'gnss' && view.field?.transmitter,
  ]);
  return (lastNear = [...lastNear.filter((each) => ids.has(transmitterId(each))), ...near]);
}

const listening = job({
  input() {
    const files = earthFiles();
    if (!files) return undefined;
    const isWanted = looksAtSignals() || doc.scenario.transmittersOff.length > 0;
    return { files, device: isWanted ? byDevice() : undefined, seen: byCamera() };
  },
  async work({ files, device, seen }) {
    const places = [device, seen].filter((place) => !!place);
    // The one that has most likely invented them already.
    const worker = seen ? surveyor : simulator;
    const near = places.length > 0 ? await worker(files).transmittersNear(places) : [];
    const bare = { seed: 0, bounds: boundsAround(places), groundM: 0, buildings: [], streets: [] };
    return new Region({ ...bare, transmitters: keeping(near) });
  },
  standsIn: whileSame('files'),
});

/** Where the world's own transmitters are taken from. */
export const openRegion = derive(() => openWorld()?.around() ?? listening().value);

const ownTransmitters = derive(() => doc.scenario.transmitters);

/** The world's transmitters and the scenario's own, switched off or not. */
export const allTransmitters = derive(() =>
  transmittersOf({ ...blankScenario(), transmitters: ownTransmitters() }, openRegion()),
);

const excerpt = job({
  input() {
    const files = earthFiles();
    const place = files && looksAtSignals() ? byDevice() : undefined;
    return files && place && { files, place };
  },
  work: async ({ files, place }) => new FileWorld(await simulator(files).excerptAround(place)),
  standsIn: whileSame('files'),
});

/** With at least the buildings that the device sees, while its signals are looked at. */
export const worldNow = derive(() => openWorld() ?? excerpt().value);
