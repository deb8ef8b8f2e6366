import { boundsContain, widenBounds } from '../geometry/bounds.ts';
import type { WorldData } from '../model.ts';
import type { Transmitter } from '../transmitters/schema.ts';
import { overlaps, type TileId } from './tile.ts';

/** A survey's access points may stand a little outside its box. */
const NEAR_M = 300;

/** What is heard in some tiles: in a surveyed box its own transmitters, and the invented ones beyond. */
export function withSurvey(
  invented: Transmitter[],
  ids: TileId[],
  survey: WorldData | undefined,
): Transmitter[] {
  if (!survey) return invented;
  const { bounds, transmitters } = survey;
  const isNear = ids.some((id) => overlaps(id, widenBounds(bounds, NEAR_M)));
  if (!isNear) return invented;
  // An invented cell would be heard all over the box, among the measured ones that replaced its like.
  const cells = transmitters.filter(({ kind }) => kind === 'cell');
  const hasOwnCells = cells.length > 0 && cells.every(({ source }) => source !== 'invented');
  const beyond = invented.filter(
    (each) => !boundsContain(bounds, each) && !(hasOwnCells && each.kind === 'cell'),
  );
  return [...beyond, ...transmitters];
}
