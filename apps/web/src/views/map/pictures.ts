// What each of the map's two canvases shows, and how that is painted.

import { inputsOf } from '@wayfield/sim';
import type { LatLon } from '@wayfield/trace-format';
import type { Transmitter } from '@wayfield/world';
import { toolState } from '../../actions/tools/toolbox.ts';
import { culpritNow } from '../../derived/explanation.ts';
import { shownField } from '../../derived/field.ts';
import { marksNow } from '../../derived/hunt.ts';
import { poseNow, readingsNow } from '../../derived/moment.ts';
import { othersNow } from '../../derived/others.ts';
import { freshPreview, ownRun, plans } from '../../derived/run.ts';
import {
  activeDevice,
  activeId,
  activeIndex,
  activeTool,
  openCast,
  openScenario,
} from '../../derived/scenario.ts';
import { allTransmitters } from '../../derived/surroundings.ts';
import { poseAt } from '../../model/samples.ts';
import { bridge } from '../../state/bridge.ts';
import { doc } from '../../state/document.ts';
import { preferences } from '../../state/preferences.ts';
import { steady } from '../../state/track.ts';
import { view } from '../../state/view.ts';
import { paintAreas } from './paint/areas.ts';
import { paintCulprit, paintOthers, paintReported, paintTruth } from './paint/device.ts';
import { paintRim } from './paint/globe.ts';
import { type Labels, paintPin } from './paint/labels.ts';
import { Room } from './paint/room.ts';
import {
  claimWaypoints,
  paintFixes,
  paintMarks,
  paintModes,
  paintOtherRoute,
  paintPlan,
  paintQuality,
  paintWaypoints,
} from './paint/route.ts';
import type { Sheet } from './paint/sheet.ts';
import { paintTransmitters } from './paint/transmitters.ts';

const KINDS: Transmitter['kind'][] = ['wifi', 'ble', 'cell'];

const shownKinds = steady(() =>
  KINDS.filter(
    (kind) => preferences.transmitters || [activeTool(), shownField()?.kind].includes(kind),
  ),
);

export const scenarioPicture = steady(() => ({
  scenario: openScenario(),
  route: activeDevice().route,
  deviceIndex: activeIndex(),
  selection: doc.selection,
  plans: plans(),
  lastInput: inputsOf(openScenario(), activeId()).at(-1),
  preview: doc.mark ? undefined : freshPreview(),
  marks: marksNow(),
  showsFixes: preferences.fixes,
  transmitters: allTransmitters(),
  kinds: shownKinds(),
  found: view.found,
  isPresenting: view.presenting,
  theme: preferences.theme,
}));

export const presentPicture = steady(() => ({
  pose: poseNow(),
  readings: readingsNow(),
  culprit: view.tab === 'signals' ? culpritNow() : undefined,
  trail: ownRun() && bridge.trail,
  sketch: toolState().sketch,
  cast: openCast(),
  active: activeDevice(),
  others: othersNow(),
  theme: preferences.theme,
}));

export function paintScenario(sheet: Sheet, labels: Labels): void {
  const picture = scenarioPicture();
  const { scenario, route = [], deviceIndex, selection, preview, found, lastInput } = picture;
  const room = new Room();
  claimWaypoints(sheet, route, room);
  picture.plans.forEach(
    (plan, index) => index !== deviceIndex && paintOtherRoute(sheet, plan, index),
  );
  const plan = picture.plans[deviceIndex];
  if (plan) paintPlan(sheet, plan, { faint: Boolean(lastInput) });
  if (preview) paintQuality(sheet, preview.samples);
  if (preview && picture.showsFixes) paintFixes(sheet, preview.samples);
  paintAreas(sheet, room, scenario);
  paintTransmitters(sheet, picture.transmitters, {
    kinds: picture.kinds,
    off: new Set(scenario.transmittersOff),
    selected: selection?.kind === 'transmitter' ? selection.id : undefined,
  });
  if (preview) paintMarks(sheet, picture.marks, room);
  if (preview) paintModes(sheet, preview.samples, room);
  if (lastInput && 'goTo' in lastInput) {
    // The way ends on the street, beside what was clicked.
    const end =
      (preview?.complete && poseAt(preview.samples, preview.durationMs)) || lastInput.goTo;
    paintPin(sheet, { ...end, name: lastInput.goTo.id ?? 'Destination' });
  }
  if (found) paintPin(sheet, found);
  const selected = selection?.kind === 'waypoint' ? selection.index : undefined;
  if (!picture.isPresenting) paintWaypoints(sheet, route, selected);
  // Last, to take the room that is left, but under all else.
  sheet.pen.globalCompositeOperation = 'destination-over';
  labels.paint(sheet, room);
  paintRim(sheet);
}

export function paintPresent(sheet: Sheet): void {
  const {
    pose,
    readings,
    culprit,
    trail = [],
    sketch = [],
    cast,
    active,
    others,
  } = presentPicture();
  const { accent, paper, signalPath } = sheet.palette;
  if (culprit) paintCulprit(sheet, culprit, signalPath.reflected);
  const drawLine = (places: LatLon[], width: number) => {
    const line = sheet.pixels(places);
    sheet.lines([line], { stroke: paper, width: width + 3 });
    sheet.lines([line], { stroke: accent, width });
  };
  drawLine(pose && trail.length > 0 ? [...trail, pose] : [], 4);
  drawLine(sketch, 2.5);
  paintOthers(sheet, cast, others, active);
  if (pose) paintTruth(sheet, pose, cast.length > 1 ? active.id : undefined);
  if (readings.fix) paintReported(sheet, readings.fix, readings.truth);
}
