// What the map takes from an OpenMapTiles tile: more than a simulation does, and at every zoom.

import {
  EXTENT,
  Layers,
  type Properties,
  readTile,
  tileBounds,
  type TileId,
} from '@wayfield/world';
import type { Cover, Label, LabelKind } from '../../model/chart.ts';
import { Chart, type Shape, type Way, wayOf } from './chart.ts';
import { labelAt, labelKindOf, labelsAlong, streetLabelKind } from './labels.ts';

const LANDCOVERS: Record<string, Cover> = { wood: 'wood', grass: 'park', sand: 'sand', ice: 'ice' };
const LANDUSES: Record<string, Cover> = { cemetery: 'park', pitch: 'park', zoo: 'park' };
const TOWNS = /^(residential|suburb|neighbourhood|commercial|industrial|retail)$/;
const STREETS =
  /^(motorway|trunk|primary|secondary|tertiary|minor|busway|service|track|path|pier)$/;
/** Closer than this, the streets themselves show where a town is. */
const LAST_TOWN_ZOOM = 12;

/** By layer, what its polygons are. */
const COVERS: Record<string, (tags: Properties, zoom: number) => Cover | undefined> = {
  landcover: (tags) => LANDCOVERS[`${tags.class}`],
  landuse: (tags, zoom) =>
    zoom <= LAST_TOWN_ZOOM && TOWNS.test(`${tags.class}`) ? 'town' : LANDUSES[`${tags.class}`],
  water: (tags) => (tags.brunnel === 'tunnel' ? undefined : 'water'),
  transportation: (tags) => (tags.class === 'path' && !isHidden(tags) ? 'square' : undefined),
};

/** By layer, what its lines are. */
const WAYS: Record<string, (tags: Properties, zoom: number) => Way | undefined> = {
  waterway: (tags) =>
    isHidden(tags) ? undefined : /river|canal/.test(`${tags.class}`) ? 'river' : 'stream',
  aeroway: (tags) => (tags.class === 'runway' ? 'runway' : undefined),
  boundary: ({ admin_level: level, maritime }) =>
    maritime ? undefined : level === 2 ? 'border' : level === 4 ? 'province' : undefined,
  transportation(tags, zoom) {
    const kind = `${tags.class}`;
    if (kind === 'ferry') return kind;
    if (kind === 'rail') return isHidden(tags) ? undefined : kind;
    if (!STREETS.test(kind) || tags.indoor) return undefined;
    if (tags.brunnel === 'tunnel' && zoom > LAST_TOWN_ZOOM) return 'tunnel';
    return wayOf(tags.subclass === 'pedestrian' ? 'pedestrian' : kind);
  },
};

/** By layer, what its names are of. */
const LABELS: Record<string, (tags: Properties) => LabelKind | undefined> = {
  place: (tags) => labelKindOf(`${tags.class}`),
  poi: (tags) => (tags.subclass === 'park' ? 'park' : labelKindOf(`${tags.subclass}`)),
  water_name: (tags) => (/ocean|sea/.test(`${tags.class}`) ? 'sea' : 'water'),
  waterway: (tags) => (isHidden(tags) ? undefined : 'water'),
  transportation_name: (tags) =>
    STREETS.test(`${tags.class}`) && !isHidden(tags) ? streetLabelKind(`${tags.class}`) : undefined,
};

/** Tiles give a park or a pond no size, so that all are taken to be small. */
const SMALL_COARSEST_M = 1.6;
const FIRST_LINE_LABEL_ZOOM = 11;
const UNRANKED = 20;
const WORLDWIDE = /continent|country|province|sea|city/;

const isHidden = ({ brunnel, indoor }: Properties) => brunnel === 'tunnel' || Boolean(indoor);

/** The editor speaks English, but a street is best called what its signs say. */
function nameOf(tags: Properties, kind: LabelKind): string | undefined {
  const name = (WORLDWIDE.test(kind) && tags['name:en']) || tags['name:latin'] || tags.name;
  return name ? `${name}` : undefined;
}

function shapesOf(layers: Layers): Shape[] {
  const { z } = layers.id;
  const placed = (line: [number, number][]) =>
    // The margin of the one tile of zoom 0 would lie on its other side.
    line.map(([x, y]) => layers.placeOf([z > 0 ? x : Math.max(0, Math.min(EXTENT - 0.1, x)), y]));
  const covers = Object.entries(COVERS).flatMap(([layer, kindOf]) =>
    layers.polygons(layer).flatMap(({ properties, shape }) => {
      const kind = kindOf(properties, z);
      return kind ? { kind, lines: shape.map(placed) } : [];
    }),
  );
  const ways = Object.entries(WAYS).flatMap(([layer, kindOf]) =>
    layers.lines(layer).flatMap(({ properties, shape }) => {
      const kind = kindOf(properties, z);
      return kind ? { kind, lines: [placed(shape)] } : [];
    }),
  );
  return [...covers, ...ways];
}

function labelsOf(layers: Layers): Label[] {
  const { z } = layers.id;
  return Object.entries(LABELS).flatMap(([layer, kindOf]) => [
    ...layers.points(layer).flatMap(({ properties, shape }) => {
      const kind = kindOf(properties);
      if (!kind) return [];
      const isSmall = z > LAST_TOWN_ZOOM && (kind === 'park' || kind === 'water');
      return labelAt(nameOf(properties, kind), kind, layers.placeOf(shape), {
        weight: -Number(properties.rank ?? UNRANKED),
        coarsestM: isSmall ? SMALL_COARSEST_M : undefined,
      });
    }),
    ...(z < FIRST_LINE_LABEL_ZOOM ? [] : layers.lines(layer)).flatMap(({ properties, shape }) => {
      const kind = kindOf(properties);
      return kind ? labelsAlong(nameOf(properties, kind), kind, shape.map(layers.placeOf)) : [];
    }),
  ]);
}

/** Its buildings are the very ones that a simulation sees. */
export function chartOfTile(id: TileId, bytes: Uint8Array): Chart {
  const layers = new Layers(id, bytes);
  return new Chart({
    bounds: tileBounds(id),
    shapes: shapesOf(layers),
    solids: readTile(id, bytes).buildings.flatMap(({ prisms }) => prisms),
    labels: labelsOf(layers),
  });
}
