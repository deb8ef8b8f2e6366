import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { buildWorld, encodeWorld, readWorld, type WorldData, decodeHeights } from '@wayfield/world';
import type { Row } from '../bench/harness.ts';
import { geotiffModel } from '../packages/workspace/src/places/geotiff.ts';
import { referenceFile } from './reference-data.ts';

/** The samples' counts, made with osmium, include what the edge of an extract cut to nothing. */
const CUT_NOTICE = /the extract cuts them: (\d+)/;

export default async function (): Promise<Row[]> {
  const table = readFileSync(referenceFile('samples/README.md'), 'utf8');
  const rows: Row[] = [];
  for (const [line, file] of table.matchAll(/^\| `([^`]+)` .*highway_ways=.*$/gm)) {
    const expected = (key: string) => Number(new RegExp(`\\b${key}=(\\d+)`).exec(line)?.[1]);
    const map = readFileSync(referenceFile(`samples/osm/${file}`));
    const { data, notices } = await buildWorld(map, { name: 'sample' });
    const cut = Number(CUT_NOTICE.exec(notices.join())?.[1] ?? 0);
    rows.push(
      // Underground buildings are left out; a part with no outline is a building of its own.
      within(`${file}: buildings and cut ones`, data.buildings.length + cut, [
        0.97 * expected('buildings'),
        expected('buildings') + expected('parts'),
      ]),
      // Planned streets, and values of `highway` that name no street, are left out.
      within(`${file}: street ways`, countWays(data), [
        0.9 * expected('highway_ways'),
        expected('highway_ways'),
      ]),
      survivesItsFile(`${file}: written and read back`, data),
    );
  }
  return [
    within('Maps in the samples', rows.length / 3, [7, Infinity]),
    ...rows,
    ...(await checkTerrain(table)),
  ];
}

async function checkTerrain(table: string): Promise<Row[]> {
  const lineOf = (file: string) => table.split('\n').find((line) => line.includes(file)) ?? '';
  const spans = (file: string, heightsM: Iterable<number>): Row => {
    const sorted = Float64Array.from(heightsM).sort();
    const measured = `min_m=${sorted[0]?.toFixed(1)}; max_m=${sorted.at(-1)?.toFixed(1)}`;
    const target = /min_m=.*max_m=[\d.]+/.exec(lineOf(file))?.[0];
    return { check: `${file}: range of heights`, measured, target, met: measured === target };
  };
  // The middle of each pixel: the model has 413 by 403 of one second of arc.
  const places = Array.from({ length: 413 * 403 }, (_, i) => ({
    lat: -29.997638889 - (Math.floor(i / 413) + 0.5) / 3600,
    lon: -51.254861111 + ((i % 413) + 0.5) / 3600,
  }));
  const [dem, tile] = ['porto-alegre-dem.tif', 'terrarium-tile.png'];
  return [
    spans(dem, await geotiffModel(referenceFile(`samples/osm/${dem}`)).heightsM(places, 30)),
    spans(tile, decodeHeights(readFileSync(referenceFile(`samples/osm/${tile}`)))),
  ];
}

/** A way that leaves the extract and comes back is several streets, `w1`, `w1.1` and so on. */
function countWays({ streets }: WorldData): number {
  return streets.filter(({ id }) => /^w\d+$/.test(id)).length;
}

function within(check: string, count: number, [least, most]: [number, number]): Row {
  const target = most === Infinity ? `at least ${least}` : `${Math.ceil(least)} to ${most}`;
  return { check, measured: String(count), target, met: count >= least && count <= most };
}

function survivesItsFile(check: string, data: WorldData): Row {
  const met = isDeepStrictEqual(readWorld(Buffer.from(encodeWorld(data))).data, data);
  return { check, measured: met ? 'equal' : 'different', target: 'equal', met };
}
