// Apart from the writers, so that a menu of formats does not pull them into a bundle.

export const EXPORT_FORMATS = {
  trace: { extension: '.trace.jsonl', mediaType: 'application/x-ndjson', label: 'Wayfield trace' },
  gpx: { extension: '.gpx', mediaType: 'application/gpx+xml', label: 'GPX track' },
  'xcode-gpx': {
    extension: '.xcode.gpx',
    mediaType: 'application/gpx+xml',
    label: 'GPX for Xcode',
  },
  kml: { extension: '.kml', mediaType: 'application/vnd.google-earth.kml+xml', label: 'KML' },
  geojson: { extension: '.geojson', mediaType: 'application/geo+json', label: 'GeoJSON' },
  csv: { extension: '.csv', mediaType: 'text/csv', label: 'CSV' },
  nmea: { extension: '.nmea', mediaType: 'text/plain', label: 'NMEA 0183' },
  wigle: { extension: '.wigle.csv', mediaType: 'text/csv', label: 'WiGLE CSV' },
  maestro: { extension: '.yaml', mediaType: 'application/yaml', label: 'Maestro flow' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;
