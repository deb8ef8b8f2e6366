import type { Geofence } from '@wayfield/sim';
import { type LatLon, offsetBetween, type TraceEvent, xmlText } from '@wayfield/trace-format';
import { MapNeeded, type Region, type World } from '@wayfield/world';

export interface MapOptions {
  /** The first that has an event, if absent. */
  device?: string;
  geofences?: Geofence[];
  /** Its buildings and streets are drawn beneath. */
  world?: World;
}

const [WIDTH, HEIGHT, MARGIN, FOOTER] = [720, 480, 36, 28];
const MOST_REGIONS = 6;
const SMALLEST_SPAN_M = 120;
const COLOURS = { truth: '#1f2937', fixes: '#2563eb', 'fault on': '#f59e0b', geofence: '#059669' };

type View = ReturnType<typeof viewOf>;

/** A self-contained SVG of where a device was, what it reported, and where faults were on. */
export function mapOfRun(run: Iterable<TraceEvent>, options: MapOptions = {}): string {
  const { geofences = [], world } = options;
  const { truths, fixes, faulty } = linesOf(run, options.device);
  // Fitted to the truth, so that one wild fix does not shrink the walk to a dot.
  const way = truths.length > 0 ? truths : fixes.flat();
  const view = viewOf(way);
  const line = (lines: LatLon[][], colour: string, width: number, more = '') =>
    `<path d="${pathOf(lines, view)}" stroke="${colour}" stroke-width="${width}" ${more}/>`;
  const seen = (lines: LatLon[][]) => lines.filter((points) => points.some(view.shows));
  const regions = world ? regionsAlong(way, world).map(({ data }) => data) : [];
  const streets = [...new Set(regions.flatMap((region) => region.streets))];
  const buildings = [...new Set(regions.flatMap((region) => region.buildings))];
  const outlines = buildings.flatMap(({ prisms }) => prisms.map((p) => p.polygon[0]));

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT + FOOTER}" role="img"`,
    ` aria-label="Map of the run" font-family="system-ui, sans-serif" font-size="12">`,
    `<rect width="100%" height="100%" fill="#f3f4f6"/>`,
    `<g fill="none" stroke-linecap="round" stroke-linejoin="round">`,
    line(seen(streets.map(({ points }) => points)), '#fff', 2),
    line(seen(outlines), 'none', 0, 'fill="#dcdfe4"'),
    ...geofences.map((geofence) => geofenceShape(geofence, view)),
    line(faulty, COLOURS['fault on'], 12, 'opacity=".5"'),
    line(fixes, COLOURS.fixes, 2.5),
    line([truths], COLOURS.truth, 1.5, 'stroke-dasharray="4 4"'),
    '</g>',
    ...(way.length > 0 ? [pin(way[0]!, 'start', view), pin(way.at(-1)!, 'end', view)] : []),
    footer(view, world?.credit),
    '</svg>',
  ].join('');
}

/** None for a long way, whose map would be a blur, or for a recording, which has loaded none. */
function regionsAlong(way: LatLon[], world: World): Region[] {
  const regions = new Set<Region>();
  try {
    for (const place of way) if (regions.add(world.around(place)).size > MOST_REGIONS) return [];
  } catch (error) {
    if (!(error instanceof MapNeeded)) throw error;
  }
  return [...regions];
}

function linesOf(run: Iterable<TraceEvent>, device: string | undefined) {
  const truths: LatLon[] = [];
  const fixes: LatLon[][] = [[]];
  const faulty: LatLon[][] = [];
  const active = new Set<number>();
  for (const event of run) {
    if (event.device !== (device ??= event.device)) continue;
    if (event.type === 'fault') {
      if (active.size === 0) faulty.push([]);
      active[event.active ? 'add' : 'delete'](event.index);
    } else if (event.type === 'truth') {
      truths.push(event);
      if (active.size > 0) faulty.at(-1)!.push(event);
    } else if ('provider' in event && event.provider === 'fused') {
      if (event.type === 'fix') fixes.at(-1)!.push(event);
      else fixes.push([]);
    }
  }
  return { truths, fixes, faulty };
}

function viewOf(way: LatLon[]) {
  const [origin = { lat: 0, lon: 0 }] = way;
  let [west, east, south, north] = [0, 0, 0, 0];
  for (const place of way) {
    const { eastM, northM } = offsetBetween(origin, place);
    [west, east] = [Math.min(west, eastM), Math.max(east, eastM)];
    [south, north] = [Math.min(south, northM), Math.max(north, northM)];
  }
  const fit = (pixels: number, spanM: number) =>
    (pixels - 2 * MARGIN) / Math.max(SMALLEST_SPAN_M, spanM);
  const pixelsPerM = Math.min(fit(WIDTH, east - west), fit(HEIGHT, north - south));
  const at = (place: LatLon): [x: number, y: number] => {
    const { eastM, northM } = offsetBetween(origin, place);
    return [
      Math.round(WIDTH / 2 + (eastM - (west + east) / 2) * pixelsPerM),
      Math.round(HEIGHT / 2 - (northM - (south + north) / 2) * pixelsPerM),
    ];
  };
  const shows = (place: LatLon) => {
    const [x, y] = at(place);
    return x >= 0 && x <= WIDTH && y >= 0 && y <= HEIGHT;
  };
  return { pixelsPerM, at, shows };
}

/** Each line starts with a step of no length, which shows a lone point as a dot. */
function pathOf(lines: LatLon[][], view: View): string {
  return lines
    .map((line) => line.map((place) => view.at(place).join(' ')))
    .filter((points) => points.length > 0)
    .map((points) => `M${points[0]}L${points.filter((p, i) => p !== points[i - 1]).join(' ')}`)
    .join('');
}

function geofenceShape({ id, lat = 0, lon = 0, radiusM = 0, polygon }: Geofence, view: View) {
  const paint = `fill="${COLOURS.geofence}" fill-opacity=".12" stroke="${COLOURS.geofence}"`;
  const [x, y] = view.at(polygon?.[0] ?? { lat, lon });
  const radius = Math.round(radiusM * view.pixelsPerM);
  const shape = polygon
    ? `<path d="${pathOf([polygon], view)}Z" ${paint}/>`
    : `<circle cx="${x}" cy="${y}" r="${radius}" ${paint}/>`;
  const labelY = y - radius > 18 ? y - radius - 5 : y + radius + 14;
  return shape + label(x, labelY, id, COLOURS.geofence);
}

function pin(place: LatLon, name: 'start' | 'end', view: View): string {
  const [x, y] = view.at(place);
  const fill = name === 'start' ? '#fff' : COLOURS.truth;
  const dot = `<circle cx="${x}" cy="${y}" r="5" fill="${fill}" stroke="${COLOURS.truth}" stroke-width="2"/>`;
  return dot + label(x, name === 'start' ? y + 19 : y - 10, name, COLOURS.truth);
}

function label(x: number, y: number, text: string, colour: string): string {
  const halo = 'stroke="#fff" stroke-width="3" paint-order="stroke"';
  return `<text x="${x}" y="${y}" text-anchor="middle" fill="${colour}" ${halo}>${xmlText(text)}</text>`;
}

function footer({ pixelsPerM }: View, credit = ''): string {
  const y = HEIGHT + 18;
  const scaleM = 10 ** Math.floor(Math.log10(140 / pixelsPerM));
  const scale = Math.round(scaleM * pixelsPerM);
  const keys = Object.entries(COLOURS).map(
    ([name, colour], index) =>
      `<rect x="${12 + index * 88}" y="${y - 6}" width="16" height="4" fill="${colour}"/>` +
      `<text x="${33 + index * 88}" y="${y}">${name}</text>`,
  );
  return [
    `<text x="${WIDTH - 6}" y="${HEIGHT - 6}" text-anchor="end" font-size="10" fill="#4b5563">${xmlText(credit)}</text>`,
    `<rect y="${HEIGHT}" width="${WIDTH}" height="${FOOTER}" fill="#fff"/>`,
    ...keys,
    `<path d="M${WIDTH - 12} ${y - 8}v5h-${scale}v-5" fill="none" stroke="#000"/>`,
    `<text x="${WIDTH - 18 - scale}" y="${y}" text-anchor="end">${scaleM} m</text>`,
  ].join('');
}
