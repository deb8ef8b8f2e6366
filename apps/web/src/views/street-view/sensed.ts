// The parts of the moment that the street view shows. Each changes only when its value does.

import type { Pose } from '@wayfield/sim';
import { distanceM } from '@wayfield/trace-format';
import { explanationNow } from '../../derived/explanation.ts';
import { poseNow, readingsNow } from '../../derived/moment.ts';
import { allTransmitters } from '../../derived/surroundings.ts';
import { doc } from '../../state/document.ts';
import { derive, steady } from '../../state/track.ts';
import { heardIn, type Satellite } from './rays.ts';

export type Stance = Omit<Pose, 'altitudeM'>;

const STALE_M = 50;
const NONE: Satellite[] = [];

/** A real phone's recording has no truth, and its fix stands in. */
export const stanceNow = steady((): Stance | undefined => {
  const { fix } = readingsNow();
  const known = poseNow() ?? (fix && { level: 0, ...fix });
  if (!known) return undefined;
  const { lat, lon, level, bearingDeg = 0, speedMps = 0 } = known;
  return { lat, lon, level, bearingDeg, speedMps };
});

/** After a teleport, or at speed, the last one is of another street until the worker has the next. */
export const explanationHere = derive(() => {
  const [explanation, pose] = [explanationNow(), poseNow()];
  return explanation && pose && distanceM(explanation.at, pose) < STALE_M ? explanation : undefined;
});

/** A recording has their directions, but not the walls that they meet. */
export const satellitesNow = derive(
  (): Satellite[] => (doc.recording ? readingsNow().sky : explanationHere())?.satellites ?? NONE,
);

const scans = steady(() => {
  const { cell, wifi, ble } = readingsNow();
  return { cell, wifi, ble };
});

export const heardNow = derive(() => heardIn(scans(), allTransmitters()));
