export * from './events.ts';
export { exportTrace } from './export/export-trace.ts';
export * from './export/formats.ts';
export type { FileKind } from './files/formats.ts';
export { HEAD_BYTES, identify, type Identity, kindOfName, stemOf } from './files/identify.ts';
export * from './files/reading.ts';
export * from './geodesy.ts';
export * from './geoid.ts';
export * from './input-error.ts';
export { RECORDING_LIMITS } from './limits.ts';
export { type NmeaEpoch, NmeaParser } from './nmea/parser.ts';
export { type NmeaFix, nmeaSentences } from './nmea/sentences.ts';
export * from './recording.ts';
export * from './release.ts';
export * from './rounding.ts';
export * from './table/columns.ts';
export { Row } from './table/row.ts';
export * from './table/table-reader.ts';
export * from './text/address.ts';
export * from './text/clock-time.ts';
export * from './text/command-line.ts';
export { asciiIn, decodeText, textDecoder } from './text/decode.ts';
export { csvText, withoutFormulaGuard, xmlText } from './text/escaping.ts';
export { checkJson, describeSyntaxError, parseJson } from './text/json.ts';
export { parseDegrees, parseNumber } from './text/numbers.ts';
export { type ByteSource, chunksOf, gunzip, gunzipped } from './text/gzip.ts';
export * from './text/position.ts';
export {
  formatLocalTime,
  formatTime,
  isoInstant,
  parseTime,
  type TimeStyle,
} from './text/times.ts';
export { counted } from './text/wording.ts';
export { offsetMinAt, offsetText } from './text/zones.ts';
export { zip, zipEntries, type ZipEntry } from './text/zip.ts';
export { TraceParser } from './trace/parser.ts';
export { type OpenTrace, openTrace } from './trace/streams.ts';
export type * from './track.ts';
export { type Oddity, odditiesOf, TraceOddities } from './tracks/oddities.ts';
export { spanOf } from './tracks/span.ts';
export { trackOf } from './tracks/from-trace.ts';
export {
  type TimedPoint,
  type TimedTrack,
  timeTrack,
  type TimingOptions,
} from './tracks/timing.ts';
export * from './tracks/to-trace.ts';
export * from './present.ts';
export * from './units.ts';
export * from './transform/index.ts';
