import type { Track } from '../track.ts';

/** Android gives heights above the ellipsoid. The geoid is large, so it is loaded only for this. */
export async function toSeaLevel(track: Track): Promise<Track> {
  if (track.points.every(({ altitudeM }) => altitudeM === undefined)) return track;
  const { geoidHeightM } = await import('../geoid.ts');
  for (const point of track.points) {
    if (point.altitudeM !== undefined) point.altitudeM -= geoidHeightM(point);
  }
  track.wasEllipsoidal = true;
  track.notices.push("Turned Android's heights above the ellipsoid into altitudes above sea level");
  return track;
}
