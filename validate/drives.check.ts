import { readFileSync } from 'node:fs';
import { InputError, type LatLon } from '@wayfield/trace-format';
import { buildWorld, FileWorld, type Street } from '@wayfield/world';
import Papa from 'papaparse';
import type { Row } from '../bench/harness.ts';
import { referenceFile } from './reference-data.ts';
import { lengthOfM } from './tile-trips.ts';

const MAPS = ['monaco', 'london-moorgate', 'vancouver-large', 'manhattan-blocks']
  .map((name) => `${name}.osm.pbf`)
  .concat('berlin-siegessaeule.osm.gz', 'taipei.osm');
const WITHIN = 0.05;
const LEAST_ALIKE = 92;

type Drive = Record<'from_lat' | 'from_lon' | 'to_lat' | 'to_lon' | 'metres', number> & {
  map: string;
};

export default async function (): Promise<Row[]> {
  const csv = readFileSync(referenceFile('samples/osm/graphhopper-drives.csv'), 'utf8');
  const drives = Papa.parse<Drive>(csv, {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  }).data;
  const rows: Row[] = [];
  for (const file of MAPS) {
    const map = readFileSync(referenceFile(`samples/osm/${file}`));
    const world = new FileWorld((await buildWorld(map, { name: file })).data);
    rows.push(checkTurns(world));
    const own = drives.filter((drive) => file.startsWith(`${drive.map}.`));
    if (own.length > 0) rows.push(checkLengths(world, own));
  }
  return rows;
}

function drive(world: FileWorld, from: LatLon, to: LatLon): LatLon[] | undefined {
  try {
    return world.route({ level: 0, ...from }, { level: 0, ...to }, 'drive');
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function checkLengths(world: FileWorld, drives: Drive[]): Row {
  const ratios = drives.map((each) => {
    const way = drive(
      world,
      { lat: each.from_lat, lon: each.from_lon },
      { lat: each.to_lat, lon: each.to_lon },
    );
    return way ? lengthOfM(way) / each.metres : Infinity;
  });
  const others = ratios.filter((ratio) => Math.abs(ratio - 1) > WITHIN);
  const alike = ratios.length - others.length;
  return {
    check: `${world.name}: drives within ${100 * WITHIN}% of GraphHopper's length`,
    measured: `${alike} of ${ratios.length} (the others: ${others.map((ratio) => `${ratio.toFixed(2)}x`).join(', ')})`,
    target: `at least ${LEAST_ALIKE}`,
    met: alike >= LEAST_ALIKE,
  };
}

/** Drives from just before each banned turn to just after it, with the rules and without. */
function checkTurns(world: FileWorld): Row {
  const { streets, rules } = world.data;
  const lawless = new FileWorld({ ...world.data, rules: undefined });
  const spots = new Map(
    streets.flatMap((street: Street) =>
      street.nodes.map(
        (node, at) => [node, { ...street.points[at]!, level: street.level }] as const,
      ),
    ),
  );
  const keyOf = (places: LatLon[]) => places.map(({ lat, lon }) => `${lat},${lon};`).join('');
  const paths = rules!.turns
    .filter(({ kind, closedTo }) => kind === 'no' && closedTo.includes('drive'))
    .map(({ nodes }) => nodes.map((node) => spots.get(node)!));
  const [taken, tempting] = [world, lawless].map(
    (each) =>
      paths.filter((path) => keyOf(drive(each, path[0]!, path.at(-1)!) ?? []).includes(keyOf(path)))
        .length,
  );
  return {
    check: `${world.name}: banned turns taken`,
    measured: `${taken} of ${paths.length} (${tempting} without the rules)`,
    target: 'none',
    met: taken === 0,
  };
}
