// Traccar's OsmAnd protocol: one request for each fix, with everything in its query.

import { MPS_PER_KNOT } from '@wayfield/trace-format';
import { backendDriver } from './backend.ts';
import { speedIn } from './placeholders.ts';
import type { Report } from './uplink.ts';
import { parseWebUrl, webUplink } from './web-server.ts';

const EXAMPLE = 'http://localhost:5055';
/** Of each kind, the strongest, so that the request line stays within Traccar's 4 kB. */
const MAX_TRANSMITTERS = 20;
/** Some releases read a cell's id as a 32-bit integer, and fail on that of a 5G cell. */
const MAX_CELL_ID = 2 ** 31 - 1;

export const traccarDriver = backendDriver({
  kind: 'traccar',
  label: 'Traccar',
  options: [],
  example: EXAMPLE,
  parse: ({ address }) => parseWebUrl(address, EXAMPLE),
  alsoCarries: () => ['wifi', 'cell'],
  connect: async (url) => {
    const { pathname, searchParams: given } = url.reveal();
    return webUplink(url, (report) => ({
      method: 'POST',
      path: `${pathname}?${new URLSearchParams([...given, ...queryOf(report)])}`,
    }));
  },
});

function queryOf(report: Report): [string, string][] {
  const { id, unixMs, fix, wifi, cell } = report;
  const values = {
    id,
    timestamp: unixMs,
    lat: fix.lat,
    lon: fix.lon,
    accuracy: fix.accuracyM,
    altitude: fix.altitudeM,
    speed: speedIn(report, MPS_PER_KNOT),
    bearing: fix.bearingDeg,
    wifi: wifi?.accessPoints
      .toSorted((a, b) => b.rssiDbm - a.rssiDbm)
      .map(({ bssid, rssiDbm }) => [bssid, Math.round(rssiDbm)].join()),
    cell: cell?.cells
      .filter(({ cellId }) => cellId <= MAX_CELL_ID)
      .toSorted((a, b) => b.signalDbm - a.signalDbm)
      .map((each) =>
        [each.mcc, each.mnc, each.area, each.cellId, Math.round(each.signalDbm)].join(),
      ),
  };
  return Object.entries(values).flatMap(([key, value = []]) =>
    [value]
      .flat()
      .slice(0, MAX_TRANSMITTERS)
      .map((each): [string, string] => [key, String(each)]),
  );
}
