// Tables whose writers are known by their columns, and leave names or units unexplained.

import type { Reading } from '../files/reading.ts';
import type { Columns } from '../table/columns.ts';

const OF_AIRCRAFT =
  /^(callsign|squawk|icao(24|hex)?|hex(id(ent)?)?|flight(no|number|id)?|tail(no|number)?|aircraft\w*|ias|airspeed|bank)$/;
const FEET_AND_KNOTS = { altitudeUnit: 'ft', speedUnit: 'knots' } as const;

/** `has` are all in the header. The reading is what the user would otherwise have to say. */
const DIALECTS: { has: (string | RegExp)[]; reading: Reading }[] = [
  // Flightradar24
  { has: ['callsign', 'position', 'altitude', 'speed', 'direction'], reading: FEET_AND_KNOTS },
  // ForeFlight
  { has: ['timestamp', 'altitude', 'course', 'speed', 'bank', 'pitch'], reading: FEET_AND_KNOTS },
  // FlightAware
  {
    has: ['kts', 'feet'],
    reading: { ...FEET_AND_KNOTS, columns: { altitude: 'feet', speed: 'kts' } },
  },
  // Garmin's flight decks
  {
    has: ['lcldate', 'altmsl', 'gndspd'],
    reading: { ...FEET_AND_KNOTS, columns: { speed: 'gndspd', bearing: 'trk' } },
  },
  // readsb and dump1090
  {
    has: ['altbaro', 'gs'],
    reading: { ...FEET_AND_KNOTS, columns: { altitude: 'altbaro', speed: 'gs', bearing: 'track' } },
  },
  // Elsewhere a "track" is the number of a trip.
  { has: ['track', OF_AIRCRAFT], reading: { columns: { bearing: 'track' } } },
  { has: ['track', /^(ep[hxy]|climb)$/], reading: { columns: { bearing: 'track' } } },
];

/** What the table's writer means, where neither the user nor the header says. */
export function dialectOf(columns: Columns): Reading {
  const { reading = {} } = DIALECTS.find(({ has }) => has.every((name) => columns.has(name))) ?? {};
  const present = Object.entries(reading.columns ?? {}).filter(([, name]) => columns.has(name));
  return { ...reading, columns: Object.fromEntries(present) };
}

export const isOfAircraft = (columns: Columns) => columns.has(OF_AIRCRAFT);
