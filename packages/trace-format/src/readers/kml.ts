import { InputError } from '../input-error.ts';
import { keyOf } from '../table/columns.ts';
import { parseNumber } from '../text/numbers.ts';
import type { TimeStyle } from '../text/times.ts';
import { walkXml } from '../text/xml.ts';
import type { Track, TrackPoint } from '../track.ts';
import type { PointCollector } from '../tracks/collector.ts';
import { type Detail, DETAIL_BY_NAME } from './fields.ts';
import { Geometries } from './geometries.ts';
import { settleSpeedUnit } from './speed-unit.ts';

/** A `Track` lists each field apart; entries belong together by their place in the lists. */
interface TrackLists {
  whens: string[];
  coords: { text: string; line: number }[];
  details: Map<Detail, string[]>;
}

interface Placemark {
  name?: string;
  time?: string;
  /** Its markers, and the points of its lines and tracks. */
  points: TrackPoint[];
  drawn: TrackPoint[][];
  isAboveGround?: boolean;
}

const emptyLists = (): TrackLists => ({ whens: [], coords: [], details: new Map() });

export function readKml(text: string, style: TimeStyle): Track {
  const found = new Geometries('line', style);
  let lists = emptyLists();
  let values: string[] | undefined;
  let placemark: Placemark = { points: [], drawn: [] };
  let hasLostHeights = false;
  let title: string | undefined;
  let line = 0;

  walkXml(text, {
    open(element, attributes, at) {
      line = at;
      if (element === 'placemark') placemark = { points: [], drawn: [] };
      else if (element === 'simplearraydata') {
        const detail = DETAIL_BY_NAME.get(keyOf(attributes.name ?? ''));
        values = detail && [];
        if (detail && values) lists.details.set(detail, values);
      }
    },
    close(element, content, parent) {
      switch (`${parent}/${element}`) {
        case 'track/when':
          return lists.whens.push(content);
        case 'track/coord':
          return lists.coords.push({ text: content, line });
        case 'simplearraydata/value':
          return values?.push(content);
        case 'placemark/name':
          return (placemark.name = content);
        case 'timestamp/when':
          return (placemark.time = content);
        case 'point/coordinates':
          return placemark.points.push(...pointsOf(content).slice(0, 1));
        case 'linestring/coordinates':
          title ??= placemark.name;
          found.lines.startPiece();
          placemark.drawn.push(pointsOf(content));
          for (const point of placemark.drawn.at(-1)!) found.lines.add(point, line);
      }
      if (element === 'track') {
        title ??= placemark.name;
        placemark.drawn.push(addTrack(lists, found.timedLines));
        lists = emptyLists();
      } else if (element === 'altitudemode' && parent !== 'lookat' && parent !== 'camera') {
        placemark.isAboveGround = content.startsWith('relativeTo');
      } else if (element === 'placemark') {
        for (const point of placemark.isAboveGround
          ? placemark.points.concat(...placemark.drawn)
          : []) {
          hasLostHeights ||= Boolean(point.altitudeM);
          point.altitudeM = undefined;
        }
        for (const point of placemark.points) found.addPlace(point, placemark.time, line);
      }
    },
  });
  const track = found.toTrack(title);
  if (hasLostHeights)
    track.notices.push('Left out heights that count from the ground, not from sea level');
  settleSpeedUnit(track.points, track.notices);
  return track;
}

function pointOf([lon = '', lat = '', altitude = '']: string[]): TrackPoint {
  return {
    lat: parseNumber(lat) ?? NaN,
    lon: parseNumber(lon) ?? NaN,
    altitudeM: parseNumber(altitude),
  };
}

function pointsOf(coordinates: string): TrackPoint[] {
  // The standard allows no space beside a comma, but Google Earth does.
  const tuples = coordinates.replace(/\s+/g, ' ').replace(/ ?, ?/g, ',').split(' ');
  const points = tuples.filter(Boolean).map((tuple) => pointOf(tuple.split(',')));
  // What is drawn on the ground is written with an altitude of 0.
  return points.some(({ altitudeM }) => altitudeM)
    ? points
    : points.map(({ lat, lon }) => ({ lat, lon }));
}

function addTrack({ whens, coords, details }: TrackLists, into: PointCollector): TrackPoint[] {
  if (whens.length > 0 && whens.length !== coords.length) {
    throw new InputError(
      `A Track has ${whens.length} <when> but ${coords.length} <coord> elements`,
      'Give each position one time',
    );
  }
  into.startPiece();
  const points: TrackPoint[] = [];
  for (const [index, { text, line }] of coords.entries()) {
    if (text === '') {
      into.addPlaceless();
      continue;
    }
    const point = pointOf(text.split(/[\s,]+/));
    point.unixMs = into.readTime(whens[index], line);
    for (const [detail, list] of details) point[detail] ??= parseNumber(list[index] ?? '');
    into.add(point, line);
    points.push(point);
  }
  return points;
}
