// Every format that Wayfield reads. A new format is its reader and a row here.

import { readCsv } from '../readers/csv.ts';
import { readDirections } from '../readers/directions.ts';
import { readFit } from '../readers/fit.ts';
import { readGeoJson } from '../readers/geojson.ts';
import { readGnssLogger } from '../readers/gnss-logger.ts';
import { readGpsd } from '../readers/gpsd.ts';
import { readGpx } from '../readers/gpx.ts';
import { readJson } from '../readers/json.ts';
import { readKml } from '../readers/kml.ts';
import { readNmea } from '../readers/nmea.ts';
import { readPolyline } from '../readers/polyline.ts';
import { readTcx } from '../readers/tcx.ts';
import { readTimeline } from '../readers/timeline.ts';
import { asciiIn, decodeText } from '../text/decode.ts';
import type { Track } from '../track.ts';
import type { Reading } from './reading.ts';

export type FileKind =
  'scenario' | 'world' | 'map' | 'pack' | 'pin' | 'orbits' | 'survey' | 'trace' | 'track';

/** One for each device. */
type Tracks = Track | Track[];
type Reader<Content> = (content: Content, reading: Reading) => Tracks | Promise<Tracks>;

export interface Format {
  id: string;
  kind: FileKind;
  /** What the start of such a file looks like. */
  looks?: { test(head: string): boolean };
  /** A bare `.csv` or `.json` is left out: in a project folder it is rarely ours. */
  suffix?: RegExp;
  /** For tracks. The other kinds are read by the packages that use them. */
  read?: Reader<Uint8Array>;
  /** For a format that is read in little more memory than its size. */
  maxBytes?: number;
}

const text =
  (read: Reader<string>): Reader<Uint8Array> =>
  (bytes, reading) =>
    read(decodeText(bytes), reading);

const ours = (id: string) => new RegExp(`"format"\\s*:\\s*"wayfield-${id}"`);
const ending = (names: string) => new RegExp(`\\.(${names})(\\.gz)?$`, 'i');
const xml = (...roots: string[]) => ({ test: (head: string) => roots.includes(xmlRootOf(head)) });

export function xmlRootOf(head: string): string {
  const elements = head.startsWith('<') ? head.replace(/<!--[^]*?(-->|$)/g, '') : '';
  return /<(?:[\w.-]+:)?([a-z][\w.-]*)/i.exec(elements)?.[1]!.toLowerCase() ?? '';
}

/** A trace that has lost its header is still told by its events, to say what is wrong. */
const TRACE_EVENT = /^\{"type":"[\w-]+","device":".*","timeMs":/;
/** Serial logs hold binary between the sentences. XML and JSON may quote some. */
const NMEA = /^(?!<[?!a-zA-Z]|[[{]\s*["{])[^]*?\$[A-Z]{2}(RMC|GGA|GNS|GLL|GSV|GSA),/;
const GNSS_LOGGER = /^# ?(Fix,Provider|Raw,\w+,TimeNanos)|^Fix,(gps|flp|nlp),/im;
/** Its alphabet has every letter, so a word in lower case passes only under a fitting name. */
const POLYLINE = /^["']?[_-~](?=.*[?@A-Z[-^`{-~])[?-~]{3,}["']?\s*$/;

/** Also below a comment or a code fence, so that the reader can name those. */
const JSON_START = /^((\/\/|```).*\s+|\/\*[^*]*\*+\/\s*){0,20}(\{\s*["}/]|\[\s*[[{\]/])/;
/** As in OwnTracks' `.rec`, where each line has a time and a topic before its object. */
const TAGGED_JSON =
  /^(?!#)[^\n{"]*\{\s*"[^"]|^(?!.*\blat)[^]*?\n(?!#)[^\n{"]*\{.{0,2000}?"lat(itude)?"\s*:/i;
const json = (...marks: RegExp[]) => ({
  test: (head: string) => JSON_START.test(head) && marks.some((mark) => mark.test(head)),
});
const TIMELINE = json(
  /"(semanticSegments|rawSignals|timelineObjects|timelineEdits|timelinePath|topCandidate)"\s*:/,
  /^\{\s*"locations"\s*:[^]*"latitudeE7"/,
);
const DIRECTIONS = json(
  /^\{[^]*?"(routes|matchings|trips)"\s*:\s*\[(\s*\](?![^]*"lat)|(?=[^]*"(legs|geometry|way_points|\w*polyline)"\s*:))/,
  /^\{[^]*?"trip"\s*:\s*\{(?=[^]*"legs"\s*:)/,
  /^\{[^]*?"paths"\s*:\s*\[(?=[^]*("points_encoded"|"points"\s*:\s*["{]))/,
  /^(?![^]*"Feature")(?=[^]*"legs"\s*:\s*\[)[^]*"(geometry|shape|(overview_)?polyline|maneuvers)"\s*:|"tracepoints"\s*:\s*\[/,
  /"code"\s*:\s*"No(Route|Segment|Match)"/,
);
/** Reports that stand on their own, and not inside an app's records. */
const GPSD = /^[^{]*\{[^{}]*"class"\s*:\s*"(VERSION|DEVICES?|WATCH|POLL|TPV|SKY|GST|ATT|PPS|TOFF)"/;
const GEOJSON = json(
  /"type"\s*:\s*"(Feature|FeatureCollection|(Multi)?LineString|MultiPoint|GeometryCollection)"/i,
  /^\{\s*"type"\s*:\s*"Point"|"coordinates"\s*:\s*\[\s*\[/i,
);

/** The first row that fits is taken. */
export const FORMATS: Format[] = [
  {
    id: 'pack',
    kind: 'pack',
    looks: /^PK[^]*run\.(scenario\.json|trace\.jsonl|world\.json)/,
    suffix: /\.wayfield\.zip$/i,
  },
  { id: 'pin', kind: 'pin', looks: /^PK[^]{28}map\.json/, suffix: /\.pin\.zip$/i },
  { id: 'zip', kind: 'track', looks: /^PK[^ -~]/, suffix: ending('kmz') },
  { id: 'fit', kind: 'track', looks: /^[^]{0,7}[^ -~]\.FIT/, suffix: ending('fit'), read: readFit },
  {
    id: 'osm',
    kind: 'map',
    looks: /^[^]{6}OSMHeader|<osm[\s>]|"osm3s"/,
    suffix: ending('osm|(osm\\.)?pbf'),
  },
  { id: 'scenario', kind: 'scenario', looks: ours('scenario'), suffix: /\.scenario\.json$/i },
  { id: 'world', kind: 'world', looks: ours('world'), suffix: ending('world\\.json') },
  {
    id: 'trace',
    kind: 'trace',
    looks: { test: (head) => ours('trace').test(head) || TRACE_EVENT.test(head) },
    suffix: ending('trace\\.jsonl'),
  },
  {
    id: 'orbits',
    kind: 'orbits',
    looks: /^1 \w{5}[UCS] .{55,}\s+2 \w{5} |\bMEAN_MOTION\b|^Eccentricity:/m,
    suffix: /\.(orbits|tle|alm|yuma|omm|omm\.(json|xml|csv))$/i,
  },
  { id: 'survey', kind: 'survey', looks: /^WigleWifi-|^"?radio\W+mcc\W/i },
  {
    id: 'nmea',
    kind: 'track',
    looks: NMEA,
    suffix: ending('nmea'),
    read: (bytes) => readNmea(asciiIn(bytes)),
  },
  { id: 'gpx', kind: 'track', looks: xml('gpx'), suffix: ending('gpx'), read: text(readGpx) },
  {
    id: 'kml',
    kind: 'track',
    looks: xml('kml', 'document'),
    suffix: ending('kml'),
    read: text(readKml),
  },
  {
    id: 'tcx',
    kind: 'track',
    looks: xml('trainingcenterdatabase'),
    suffix: ending('tcx'),
    read: text(readTcx),
  },
  {
    id: 'polyline',
    kind: 'track',
    looks: POLYLINE,
    suffix: ending('poly(line)?6?'),
    read: text(readPolyline),
  },
  { id: 'gpsd', kind: 'track', looks: GPSD, read: text(readGpsd) },
  { id: 'timeline', kind: 'track', looks: TIMELINE, read: readTimeline, maxBytes: 2 ** 30 },
  { id: 'directions', kind: 'track', looks: DIRECTIONS, read: text(readDirections) },
  {
    id: 'geojson',
    kind: 'track',
    looks: GEOJSON,
    suffix: ending('geojson'),
    read: text(readGeoJson),
  },
  {
    id: 'json',
    kind: 'track',
    looks: { test: (head) => JSON_START.test(head) || TAGGED_JSON.test(head) },
    suffix: ending('track\\.jsonl?|rec'),
    read: text(readJson),
  },
  {
    id: 'gnsslogger',
    kind: 'track',
    looks: { test: (head) => GNSS_LOGGER.test(head) && !head.startsWith('MessageType,') },
    read: text(readGnssLogger),
  },
  { id: 'csv', kind: 'track', suffix: ending('track|track\\.csv'), read: text(readCsv) },
];
