import { distanceM } from '@wayfield/trace-format';
import type { Area, WorldData } from '@wayfield/world';
import type { Label } from '../../model/chart.ts';
import { middleOf } from '../../model/places.ts';
import { Chart, type Shape, wayOf } from './chart.ts';
import { labelAt, labelKindOf, labelsAlong, streetLabelKind } from './labels.ts';

/** An area is named once it is about twice this wide on the screen. */
const NAMED_FROM_PX = 25;

function areaLabel({ name, kind, polygon: [outline] }: Area): Label[] {
  const place = middleOf(outline);
  const weight = distanceM(place, outline[0]!);
  return labelAt(name, kind, place, { weight, coarsestM: weight / NAMED_FROM_PX });
}

export function chartOfWorld(data: WorldData): Chart {
  const { bounds, areas, streets, buildings, landmarks, terrain } = data;
  return new Chart({
    bounds,
    shapes: [
      ...areas.map(({ kind, polygon }) => ({ kind, lines: polygon })),
      ...streets.map(({ kind, level, points }): Shape => {
        return { kind: level < 0 ? 'tunnel' : wayOf(kind), lines: [points] };
      }),
    ],
    solids: buildings.flatMap(({ prisms, groundM }) =>
      terrain ? prisms.map((prism) => ({ ...prism, groundM })) : prisms,
    ),
    labels: [
      ...landmarks.flatMap(({ name, kind, lat, lon }) =>
        labelAt(name, labelKindOf(kind), { lat, lon }),
      ),
      ...areas.flatMap(areaLabel),
      ...streets.flatMap(({ name, kind, points }) =>
        labelsAlong(name, streetLabelKind(kind), points),
      ),
    ],
  });
}
