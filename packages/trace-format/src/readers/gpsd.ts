// gpsd's own reports, as `gpspipe -w` logs them. The fields are those of gpsd_json(5).

import type { Reading } from '../files/reading.ts';
import { InputError } from '../input-error.ts';
import {
  type JsonObject,
  jsonValues,
  listOf,
  type Logged,
  numberOf,
  objectOf,
} from '../text/json.ts';
import type { Track } from '../track.ts';
import { readRecords } from './json.ts';

/** Only `TPV` reports are fixes: the `lat` of a `GST` is an error, and that of an `AIS` another ship's. */
export async function readGpsd(text: string, reading: Reading): Promise<Track[]> {
  const notices: string[] = [];
  const reports: (Logged & { value: JsonObject })[] = [];
  const newest = new Map<unknown, JsonObject>();
  for (const { value, before } of jsonValues(text, notices)) {
    for (const report of [value].flat().flatMap(fixesIn)) {
      // gpsd reports a moment again as the receiver says more of it.
      const last = newest.get(report.device);
      if (last && report.time !== undefined && report.time === last.time)
        Object.assign(last, report);
      else {
        newest.set(report.device, report);
        reports.push({ value: report, before });
      }
    }
  }
  if (!reports.some(({ value }) => hasFix(value))) {
    throw new InputError("gpsd's log has no TPV report with a fix", 'Log again once there is one');
  }
  for (const report of reports) report.value = await recordOf(report.value);
  return readRecords(reports, reading, notices);
}

function fixesIn(value: unknown): JsonObject[] {
  const report = objectOf(value);
  return report.class === 'TPV' ? [report] : listOf(report.tpv).map(objectOf);
}

const hasFix = ({ mode = 2, lat, lon }: JsonObject) =>
  Number(mode) >= 2 && numberOf(lat) !== undefined && numberOf(lon) !== undefined;

async function recordOf(report: JsonObject): Promise<JsonObject> {
  const { device, time, lat, lon, speed, track, eph, epx, epy } = report;
  if (!hasFix(report)) return { device, time, lat: null, lon: null };
  const bothAxesM = Math.hypot(numberOf(epx) ?? NaN, numberOf(epy) ?? NaN);
  return {
    device,
    time,
    lat,
    lon,
    altitude_m: await altitudeOfM(report),
    speed_mps: speed,
    course: track,
    accuracy_m: eph ?? (bothAxesM || undefined),
  };
}

/** `alt` is what older releases wrote, from either datum. */
async function altitudeOfM({ mode, altMSL, altHAE, alt, lat, lon }: JsonObject): Promise<unknown> {
  if (mode === 2) return undefined;
  if (altMSL !== undefined || typeof altHAE !== 'number') return altMSL ?? alt;
  const { geoidHeightM } = await import('../geoid.ts');
  return altHAE - geoidHeightM({ lat: Number(lat), lon: Number(lon) });
}
