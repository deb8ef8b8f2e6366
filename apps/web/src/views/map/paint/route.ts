import { isOnFoot, type Waypoint } from '@wayfield/sim';
import { distanceM, interpolate, type LatLon } from '@wayfield/trace-format';
import type { Plan } from '../../../engine/engine.ts';
import type { Mark } from '../../../engine/preview.ts';
import { MODE_NAMES, modeSpans } from '../../../model/modes.ts';
import { isTeleport, type Quality, qualityOf, type Sample } from '../../../model/samples.ts';
import type { Room } from './room.ts';
import { type Pixel, pixelsBetween } from './projection.ts';
import { diamond, FONT, type Sheet, TAG_PX_PER_LETTER } from './sheet.ts';

const ROUTE_PX = 5;
/** On a dense track, handles are this far apart, and more of them appear as one zooms in. */
const HANDLES_APART_PX = 44;
const FEW_WAYPOINTS = 40;
const FIXES_APART_PX = 7;
const DOTS_APART_PX = 9;
const STRAIGHT_M = 50_000;

/** With enough points on a long line to follow the globe. */
function curved(leg: LatLon[]): LatLon[] {
  return leg.flatMap((to, index) => {
    const from = leg[index - 1] ?? to;
    const length = Math.ceil(distanceM(from, to) / STRAIGHT_M);
    return length > 1
      ? Array.from({ length }, (_, i) => interpolate(from, to, (i + 1) / length))
      : to;
  });
}

export function paintOtherRoute(sheet: Sheet, { legs }: Plan, index: number): void {
  const lines = legs.map((leg) => sheet.pixels(curved(leg)));
  for (const line of lines) sheet.hittable(line, { kind: 'device', index });
  sheet.lines(lines, { stroke: sheet.palette.quality.none, width: 3, opacity: 0.6 });
}

/** The route as planned, before its quality is known. */
export function paintPlan(sheet: Sheet, { legs, problem }: Plan, { faint }: { faint: boolean }) {
  const { paper, accent, quality } = sheet.palette;
  const lines = legs.map((leg) => sheet.pixels(curved(leg)));
  lines.forEach((line, index) => sheet.hittable(line, { kind: 'leg', index: index + 1 }));
  if (problem) return sheet.lines(lines, { stroke: quality.poor, width: 3, dash: [2, 7] });
  if (faint) return sheet.lines(lines, { stroke: accent, width: 2, opacity: 0.5, dash: [5, 5] });
  sheet.lines(lines, { stroke: paper, width: ROUTE_PX + 3 });
  sheet.lines(lines, { stroke: accent, width: ROUTE_PX });
}

/** The way that the device goes, coloured by how good its fixes are there. */
export function paintQuality(sheet: Sheet, samples: Sample[]): void {
  const stretches: { quality: Quality; samples: Sample[] }[] = [];
  for (const sample of samples) {
    const last = stretches.at(-1);
    const isJoined = last && !isTeleport(last.samples.at(-1)!, sample);
    if (isJoined) last.samples.push(sample);
    const quality = qualityOf(sample);
    if (!isJoined || quality !== last.quality) stretches.push({ quality, samples: [sample] });
  }
  const lines = stretches.map((stretch) =>
    sheet.pixels(stretch.samples.flatMap(({ truth, fix }) => truth ?? fix ?? [])),
  );
  sheet.lines(lines, { stroke: sheet.palette.paper, width: ROUTE_PX + 3 });
  for (const [quality, stroke] of Object.entries(sheet.palette.quality)) {
    const own = lines.filter((_, index) => stretches[index]!.quality === quality);
    sheet.lines(own, { stroke, width: ROUTE_PX, dash: quality === 'none' ? [1, 8] : [] });
  }
}

/** Where a run has several modes: dots along what is done on foot, and the name of each stretch. */
export function paintModes(sheet: Sheet, samples: Sample[], room: Room): void {
  const { paper, ink } = sheet.palette;
  const stretches = modeSpans(samples).map(({ mode, samples: own }) => ({
    mode,
    moving: own.flatMap(({ truth }) => (truth?.speedMps ? truth : [])),
  }));
  const walks = stretches.filter(({ mode }) => isOnFoot(mode));
  // Dots of the way there would fill the gaps of the way back, so they lie on a grid.
  const dots = new Map<string, Pixel>();
  for (const pixel of walks.flatMap(({ moving }) => sheet.pixels(moving))) {
    const square = `${Math.round(pixel.x / DOTS_APART_PX)},${Math.round(pixel.y / DOTS_APART_PX)}`;
    if (!dots.has(square)) dots.set(square, pixel);
  }
  sheet.dots([...dots.values()], 1.5, { fill: paper });
  for (const { mode, moving } of stretches) {
    const name = MODE_NAMES[mode];
    const seen = moving.flatMap((place) => sheet.spot(place) ?? []);
    const free = [0.5, 0.3, 0.7]
      .flatMap((share) => seen[Math.floor(share * seen.length)] ?? [])
      .flatMap(({ x, y }) => [-17, 17].map((downPx) => ({ x, y: y + downPx })))
      .find((beside) => room.claim(beside, name.length * TAG_PX_PER_LETTER));
    if (free) sheet.tag(name, free, ink);
  }
}

/** Where the device will say that it is. */
export function paintFixes(sheet: Sheet, samples: Sample[]): void {
  const spots: Pixel[] = [];
  for (const { fix, timeMs } of samples) {
    const spot = fix && sheet.spot(fix);
    const last = spots.at(-1);
    if (!spot || (last && pixelsBetween(last, spot) < FIXES_APART_PX)) continue;
    spots.push(spot);
    sheet.hittable([spot], { kind: 'fix', timeMs }, 6);
  }
  sheet.dots(spots, 1.6, { fill: sheet.palette.accent, opacity: 0.75 });
}

export function paintWaypoints(sheet: Sheet, route: Waypoint[], selected: number | undefined) {
  const { paper, ink, accent } = sheet.palette;
  const isFew = route.length <= FEW_WAYPOINTS;
  const handles: { index: number; pixel: Pixel }[] = [];
  route.forEach((waypoint, index) => {
    const [pixel] = sheet.pixels([waypoint]);
    const last = handles.at(-1)?.pixel;
    const isNeeded = isFew || index === selected || index === route.length - 1;
    if (pixel && (isNeeded || !last || pixelsBetween(last, pixel) > HANDLES_APART_PX)) {
      handles.push({ index, pixel });
    }
  });

  handles.forEach(({ index, pixel }, place) => {
    if (!sheet.spot(route[index]!)) return;
    const [before, after] = [handles[place - 1], handles[place + 1]];
    const span: [number, number] = [before?.index ?? index, after?.index ?? index];
    sheet.hittable([pixel], { kind: 'waypoint', index, span }, 11);
    const isSelected = index === selected;
    if (isSelected) sheet.dots([pixel], 15, { fill: accent, opacity: 0.25 });
    const [fill, stroke] = isSelected ? [accent, paper] : [paper, ink];
    sheet.dots([pixel], isFew ? 8.5 : 4.5, { fill, stroke, width: 1.5 });
    if (!isFew) return;
    Object.assign(sheet.pen, { font: `650 10px ${FONT}`, fillStyle: stroke });
    sheet.pen.fillText(`${index + 1}`, pixel.x, pixel.y + 0.5);
  });
}

/** Keeps names from being painted under the handles. */
export function claimWaypoints(sheet: Sheet, route: Waypoint[], room: Room): void {
  for (const spot of route.slice(0, FEW_WAYPOINTS).map((waypoint) => sheet.spot(waypoint))) {
    if (spot) room.claim(spot, 10);
  }
}

/** A diamond at each mark that has a place, with its words where they have room. */
export function paintMarks(sheet: Sheet, marks: Mark[], room: Room): void {
  const { fault, paper } = sheet.palette;
  for (const { place, timeMs, label } of marks) {
    const spot = place && sheet.spot(place);
    if (!spot) continue;
    sheet.lines([diamond(spot, 8)], { fill: fault, stroke: paper, width: 2 });
    sheet.hittable([spot], { kind: 'fix', timeMs }, 10);
    const above = { x: spot.x, y: spot.y - 22 };
    if (room.claim(above, label.length * TAG_PX_PER_LETTER)) sheet.tag(label, above, fault);
  }
}
