/** The details of a point that files name in many ways. */
export type Detail = 'altitudeM' | 'speedMps' | 'bearingDeg' | 'accuracyM' | 'altitudeAccuracyM';

/** Best first, in lower case and without punctuation. */
export const DETAIL_NAMES: Record<Detail, string[]> = {
  altitudeM: ['altitude', 'alt', 'elevation', 'ele', 'elev', 'height'],
  speedMps: ['speed', 'velocity', 'vel', 'spd', 'sog'],
  bearingDeg: ['bearing', 'course', 'cog', 'heading', 'direction'],
  accuracyM: [
    'accuracy',
    'horizontalaccuracy',
    'accuracyhorizontal',
    'haccuracy',
    'hacc',
    'acc',
    'eph',
  ],
  altitudeAccuracyM: ['altitudeaccuracy', 'verticalaccuracy', 'accuracyvertical', 'vacc', 'vac'],
};

export const DETAILS = Object.keys(DETAIL_NAMES) as Detail[];

export const DETAIL_BY_NAME = new Map(
  DETAILS.flatMap((detail) => DETAIL_NAMES[detail].map((name) => [name, detail] as const)),
);
