// The whole of it takes hours. HUNT_PARTS names some of the parts below, HUNT_ONLY is a pattern for
// the names of pages, and HUNT_SEEDS lists the seeds.

import type { Row } from './harness.ts';
import { pace, writtenTests } from './hunt/commands.ts';
import { withOwnTest } from './hunt/own-test.ts';
import { plantedBugs, realBugs, soundPages } from './hunt/pages.ts';

const PARTS = { realBugs, soundPages, plantedBugs, pace, writtenTests, withOwnTest };

export default async function (): Promise<Row[]> {
  const rows = [];
  for (const name of process.env.HUNT_PARTS?.split(',') ?? Object.keys(PARTS)) {
    rows.push(...(await PARTS[name]()));
  }
  return rows;
}
