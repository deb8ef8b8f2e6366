import { describeFault, type Scenario } from '@wayfield/sim';
import { moveAlong } from '@wayfield/trace-format';
import { type Area, areaOf, type AreaOwner } from '../../../model/areas.ts';
import { isSelected } from '../../../state/document.ts';
import type { Room } from './room.ts';
import { circleAround, type Sheet, TAG_PX_PER_LETTER } from './sheet.ts';

function paintArea(sheet: Sheet, room: Room, area: Area, owner: AreaOwner, name: string): void {
  const { [owner.kind]: colour, paper } = sheet.palette;
  const { lat = 0, lon = 0, radiusM = 0, polygon } = area;
  const isChosen = isSelected(owner.kind, owner.index);
  const outline = polygon ? [...polygon, polygon[0]!] : circleAround({ lat, lon }, radiusM);
  const line = sheet.pixels(outline);
  if (line.length === 0) return;
  sheet.lines([line], { fill: colour, opacity: isChosen ? 0.2 : 0.11 });
  sheet.lines([line], { stroke: colour, width: 2, dash: isChosen ? [] : [6, 5] });

  const top = line.reduce((a, b) => (b.y < a.y ? b : a));
  const tag = { x: top.x, y: top.y - 18 };
  sheet.tag(name, tag, colour);
  room.claim(tag, name.length * TAG_PX_PER_LETTER);
  const whole = { ...owner, part: 'whole' } as const;
  sheet.hittable(line, whole);
  sheet.hittable([tag], whole, 16);
  if (!isChosen) return;

  const handles = polygon ?? [moveAlong({ lat, lon }, 90, radiusM)];
  handles.forEach((place, corner) => {
    const spot = sheet.spot(place);
    if (!spot) return;
    sheet.dots([spot], 5, { fill: paper, stroke: colour, width: 2 });
    sheet.hittable([spot], { ...whole, part: polygon ? corner : 'radius' }, 10);
  });
}

/** The areas of crowds and faults, and the geofences. */
export function paintAreas(sheet: Sheet, room: Room, scenario: Scenario): void {
  const names = [
    ['crowd', scenario.crowds.map(({ id }) => id)],
    ['geofence', scenario.geofences.map(({ id }) => id)],
    ['fault', scenario.faults.map(describeFault)],
  ] as const;
  for (const [kind, ofKind] of names) {
    ofKind.forEach((name, index) => {
      const area = areaOf(scenario, { kind, index });
      if (area) paintArea(sheet, room, area, { kind, index }, name);
    });
  }
}
