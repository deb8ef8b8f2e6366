// Needs a JDK and Maven, which fetches Maestro's parser.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { distanceM } from '@wayfield/trace-format';
import { exportPlayable, loadPlayable } from '@wayfield/workspace';
import type { Row } from '../bench/harness.ts';
import { referenceFile } from './reference-data.ts';

const here = (name: string) => join(import.meta.dirname, name);

export default async function (): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'wayfield-maestro-'));
  const [jars, flow] = [join(folder, 'jars'), join(folder, 'flow.yaml')];
  const goal = ['dependency:build-classpath', `-Dmdep.outputFile=${jars}`];
  execFileSync('mvn', ['-B', '-q', '-f', here('maestro/pom.xml'), ...goal]);
  const java = ['-cp', readFileSync(jars, 'utf8'), here('maestro/ReadFlow.java'), flow];
  const rows: Row[] = [];
  for (const file of [
    here('../examples/helsinki-walk.scenario.json'),
    referenceFile('samples/tracks/garmin-etrex-car.gpx'),
  ]) {
    const run = await loadPlayable(file);
    writeFileSync(flow, [...exportPlayable(run, 'maestro')].join(''));
    let [toldS, takenS] = [0, 0];
    for (const line of execFileSync('java', java, { encoding: 'utf8' }).trim().split('\n')) {
      const [speedMps = 0, ownM = 0, lat = 0, lon = 0, toLat = 0, toLon = 0] = line
        .split(' ')
        .map(Number);
      toldS += distanceM({ lat, lon }, { lat: toLat, lon: toLon }) / speedMps;
      takenS += ownM / speedMps;
    }
    rows.push({
      check: `${basename(file)}: the flow's lengths over its speeds, as Maestro's parser reads them`,
      measured: `${toldS.toFixed(1)} s (by Maestro's own lengths, ${takenS.toFixed(1)} s)`,
      target: `${run.durationMs / 1000} s, within 1%`,
      met: Math.abs((toldS * 1000) / run.durationMs - 1) < 0.01,
    });
  }
  rmSync(folder, { recursive: true });
  return rows;
}
