import type { Fix } from '../events.ts';
import { xmlText } from '../text/escaping.ts';
import { formatTime } from '../text/times.ts';
import { degreesText } from './decimals.ts';
import type { Run } from './epochs.ts';

const ARRAYS = [
  ['speed', 'speedMps'],
  ['bearing', 'bearingDeg'],
  ['accuracy', 'accuracyM'],
] as const;

/** A `gx:Track` for each stretch between outages. KML lists each field apart, so one is held. */
export function* writeKml({ device, epochs }: Run): Generator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2">
<Document>
<Schema id="fix">
${ARRAYS.map(([name]) => `<gx:SimpleArrayField name="${name}" type="float"/>`).join('\n')}
</Schema>
<Placemark>
<name>${xmlText(device)}</name>
<gx:MultiTrack>
`;
  let stretch: { fix: Fix; unixMs: number }[] = [];
  for (const { fix, isLost, unixMs } of epochs) {
    if (fix) stretch.push({ fix, unixMs });
    if (isLost) {
      yield* writeStretch(stretch);
      stretch = [];
    }
    yield '';
  }
  yield* writeStretch(stretch);
  yield '</gx:MultiTrack>\n</Placemark>\n</Document>\n</kml>\n';
}

function* writeStretch(stretch: { fix: Fix; unixMs: number }[]): Generator<string> {
  if (stretch.length === 0) return;
  // Without a mode, KML lays a track on the ground. With one, a fix that lacks a height would lie at 0.
  let altitudeM = stretch.find(({ fix }) => fix.altitudeM !== undefined)?.fix.altitudeM;
  yield `<gx:Track>\n${altitudeM === undefined ? '' : '<altitudeMode>absolute</altitudeMode>\n'}`;
  for (const { unixMs } of stretch) yield `<when>${formatTime(unixMs)}</when>\n`;
  for (const { fix } of stretch) {
    altitudeM = fix.altitudeM ?? altitudeM;
    const altitude = altitudeM === undefined ? '' : ` ${altitudeM}`;
    yield `<gx:coord>${degreesText(fix.lon)} ${degreesText(fix.lat)}${altitude}</gx:coord>\n`;
  }
  yield '<ExtendedData><SchemaData schemaUrl="#fix">\n';
  for (const [name, field] of ARRAYS) {
    if (stretch.every(({ fix }) => fix[field] === undefined)) continue;
    yield `<gx:SimpleArrayData name="${name}">\n`;
    for (const { fix } of stretch) yield `<gx:value>${fix[field] ?? ''}</gx:value>\n`;
    yield '</gx:SimpleArrayData>\n';
  }
  yield '</SchemaData></ExtendedData>\n</gx:Track>\n';
}
