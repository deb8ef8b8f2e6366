// Text is painted flat over the scene, as on the map: it stays sharp in low graphics.

import { distanceM, type Fix } from '@wayfield/trace-format';
import type { Place } from '@wayfield/world';
import type { Vector3 } from 'three';
import { amount, length } from '../../model/format.ts';
import { nameOf } from '../../model/transmitters.ts';
import { Room } from '../map/paint/room.ts';
import type { Sheet } from '../map/paint/sheet.ts';
import type { Colours } from './colours.ts';
import { PIN_M } from './Markings.tsx';
import { aerialOf, type Heard, type Ray } from './rays.ts';
import type { Site } from './site.ts';

const LETTER_PX = 6.5;
const TAG_ABOVE_PX = 18;
const ON_AMBER = '#171c26';

export interface Labelled {
  site: Site;
  colours: Colours;
  /** Absent if only the fix is known. */
  truth: Place | undefined;
  fix: Fix | undefined;
  rays: Ray[];
  heard: Heard[];
}

/** The panels, and all that is beyond the window's edges. */
function unseenBoxes(): DOMRect[] {
  const panels = document.querySelectorAll('.editor :is(.card, .hint, .credit, .phone)');
  const beyond = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ] as const;
  return [
    ...Array.from(panels, (panel) => panel.getBoundingClientRect()),
    ...beyond.map(
      ([across, down]) =>
        new DOMRect(across * innerWidth, down * innerHeight, innerWidth, innerHeight),
    ),
  ];
}

/** Where two would overlap, the earlier one wins. */
export function paintLabels(sheet: Sheet, { site, colours, truth, fix, rays, heard }: Labelled) {
  const { accent, paper, ink, signalPath } = sheet.palette;
  const room = new Room(unseenBoxes());
  const spotOf = (point: Vector3) => sheet.spot(site.placeOf(point), point.y);
  function tag(point: Vector3, text: string, fill: string, letters?: string): void {
    const spot = spotOf(point);
    if (!spot) return;
    const above = { x: spot.x, y: spot.y - TAG_ABOVE_PX };
    if (!room.claim(above, text.length * LETTER_PX + 14)) return;
    sheet.dots([spot], 4, { fill, stroke: paper, width: 1.5 });
    sheet.tag(text, above, fill, letters);
  }

  if (fix && truth) {
    const top = site.onFloor({ ...fix, level: truth.level }, PIN_M);
    tag(top, `Reported, ${length(distanceM(fix, truth))} off`, accent);
  }
  for (const { satellite, points, wall } of rays) {
    const { id, path, extraPathM } = satellite;
    if (path === 'blocked') continue;
    if (wall) tag(wall, `${id} +${length(extraPathM)}`, signalPath[path], ON_AMBER);
    const spot = spotOf(points.at(-1)!);
    if (!spot || !room.claim({ x: spot.x, y: spot.y - 7 }, 24)) continue;
    sheet.dots([spot], 5, { fill: signalPath[path], stroke: paper, width: 1.5 });
    sheet.text(id, { x: spot.x, y: spot.y - 14 }, { font: '600 11px', fill: ink });
  }
  for (const { transmitter, signalDbm } of heard.filter(({ isProminent }) => isProminent)) {
    const text = `${nameOf(transmitter)} · ${amount(signalDbm, 'dBm')}`;
    tag(aerialOf(transmitter, site), text, colours.radio[transmitter.kind]);
  }
}
