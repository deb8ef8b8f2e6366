// With no map nobody knows the masts. A phone there has service all the same.

import type { CellReading, LatLon } from '@wayfield/trace-format';
import { type Cell, cellKey, keyOf } from '@wayfield/world';
import type { CellLevel } from './cell-sites.ts';

/** Of the test network, and in no list of transmitters, so that nothing is located by it. */
const IDENTITY = { radio: 'lte', mcc: '001', mnc: '01', area: 65_533, cellId: 1 } as const;
const SIGNAL_DBM = -90;

export function standInLevel({ lat, lon }: LatLon): CellLevel {
  const mast = { lat, lon, heightM: 25, frequencyMhz: 1800, bandwidthMhz: 20, powerDbm: 43 };
  const cell: Cell = { kind: 'cell', source: 'invented', ...IDENTITY, ...mast };
  const id = cellKey(cell);
  return { cell, id, key: keyOf(0, id), dbm: SIGNAL_DBM };
}

export function isStandIn({ mcc, area, cellId }: CellReading): boolean {
  return mcc === IDENTITY.mcc && area === IDENTITY.area && cellId === IDENTITY.cellId;
}
