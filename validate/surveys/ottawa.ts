import { readFileSync } from 'node:fs';
import { boundsAround, type Cell, cellKey, FileWorld } from '@wayfield/world';
import type { Row } from '../../bench/harness.ts';
import { referenceFile } from '../reference-data.ts';
import { errorsDb, findingsIn, missesOf, surveyed } from './scoring.ts';

const NEAR_M = 25;

const walk = (number: number) =>
  readFileSync(referenceFile(`samples/surveys/opencellid-measurements-ottawa-${number}.csv`));

/** There is no map of Ottawa among the samples, so the world is bare. */
export async function checkOttawa(fitted: number, scored: number): Promise<Row[]> {
  const bounds = boundsAround([{ lat: 45.414, lon: -75.7 }], 1000);
  const nothing = { buildings: [], streets: [], areas: [], landmarks: [], transmitters: [] };
  const bare = new FileWorld({
    name: 'ottawa',
    seed: 1,
    credit: '',
    bounds,
    groundM: 0,
    ...nothing,
  });
  const world = await surveyed(bare, [walk(fitted)]);
  const cells = world.data.transmitters as Cell[];
  const findings = await findingsIn(bare, [walk(scored)]);
  const misses = findings.flatMap(({ traits, measurements }) => {
    const cell = cells.find((each) => cellKey(each) === cellKey(traits as Cell));
    return cell ? missesOf(cell, world, measurements) : [];
  });
  const parts = {
    [`within ${NEAR_M} m`]: misses.filter(({ awayM }) => awayM < NEAR_M),
    'at any distance': misses,
  };
  return Object.entries(parts).map(([name, part]) => {
    const { modelDb, replayDb } = errorsDb(part);
    return {
      check: `Ottawa walk ${fitted} fitted, ${scored} scored: ${name}`,
      measured: `model ${modelDb.toFixed(1)} dB, replay ${replayDb.toFixed(1)} dB (${part.length} places)`,
    };
  });
}
