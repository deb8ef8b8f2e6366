import { readFileSync } from 'node:fs';
import { RAD_PER_DEG } from '@wayfield/trace-format';
import { buildWorld, FileWorld } from '@wayfield/world';
import { atLeast, median, quantile, type Row } from '../../bench/harness.ts';
import { eventsOf, fixErrors } from '../../packages/sim/src/test-support/runs.ts';
import { referenceFile } from '../reference-data.ts';
import { between, mean, withoutBuildings } from './figures.ts';

type Errors = ReturnType<typeof fixErrors>;

const SEEDS = Array.from({ length: 10 }, (_, index) => index + 1);
const HORATIO_STREET = [
  { lat: 40.738754, lon: -74.005495 },
  { lat: 40.738763, lon: -74.009541 },
];

const medianErrorM = (errors: Errors) => median(errors.map(({ errorM }) => errorM));
const coveredPercent = (errors: Errors) =>
  100 * mean(errors.map(({ errorM, fix }) => Number(errorM <= fix.accuracyM)));

export function checkOpenSky(): Row[] {
  const route = [{ lat: 37.422578, lon: -122.081678, dwellS: 1800 }];
  const runs = SEEDS.map((seed) => fixErrors(eventsOf({ route }, { seed })));
  const errors = runs.flat();
  return [
    between('Phone in open sky, a fit: median error', medianErrorM(errors), 2, 5, ' m'),
    between(
      'Phone in open sky, a fit: correlation time',
      median(runs.map(correlationS)),
      10,
      60,
      ' s',
    ),
    between(
      'Phone in open sky, a fit: fixes within their accuracy',
      coveredPercent(errors),
      60,
      80,
      '%',
    ),
  ];
}

/** The first lag at which the autocorrelation of the error, less its mean, is under 1/e. */
function correlationS(errors: Errors): number {
  const eastM = mean(errors.map((error) => error.eastM));
  const northM = mean(errors.map((error) => error.northM));
  const centred = errors.map((error) => [error.eastM - eastM, error.northM - northM]);
  const covariance = (lag: number) =>
    mean(centred.slice(lag).map(([x, y], i) => x * centred[i][0] + y * centred[i][1]));
  return errors.findIndex((_, lag) => covariance(lag) < covariance(0) / Math.E);
}

export async function checkCanyon(): Promise<Row[]> {
  const map = readFileSync(referenceFile('samples/osm/manhattan-blocks.osm.pbf'));
  const manhattan = new FileWorld((await buildWorld(map, { name: 'manhattan' })).data);
  const walk = (world: FileWorld): Errors =>
    SEEDS.flatMap((seed) =>
      fixErrors(eventsOf({ route: HORATIO_STREET, followStreets: false }, { seed, world })),
    );
  const [street, open] = [walk(manhattan), walk(withoutBuildings(manhattan))];
  const towardsM = (errors: Errors, turnDeg: number) =>
    median(
      errors.map(({ truth, eastM, northM }) => {
        const rad = (truth.bearingDeg + turnDeg) * RAD_PER_DEG;
        return Math.abs(eastM * Math.sin(rad) + northM * Math.cos(rad));
      }),
    );
  const [streetM, openM, acrossM, alongM] = [
    medianErrorM(street),
    medianErrorM(open),
    towardsM(street, 90),
    towardsM(street, 0),
  ];
  const tailOf = (errors: Errors) => {
    const sizesM = errors.map(({ errorM }) => errorM);
    return `${quantile(sizesM, 0.95).toFixed(0)} m, ${coveredPercent(errors).toFixed(0)}%`;
  };
  return [
    atLeast(
      'Horatio Street against the same without buildings: median error',
      streetM / openM,
      1.5,
      `${streetM.toFixed(1)} m against ${openM.toFixed(1)} m`,
    ),
    {
      check: 'Horatio Street: median error across and along it',
      measured: `${acrossM.toFixed(1)} m and ${alongM.toFixed(1)} m`,
      target: 'larger across',
      met: acrossM > alongM,
    },
    {
      check: 'The same without buildings',
      measured: `${towardsM(open, 90).toFixed(1)} m and ${towardsM(open, 0).toFixed(1)} m`,
    },
    {
      check: 'Horatio Street: 95% error, and fixes within their accuracy',
      measured: tailOf(street),
    },
    { check: 'The same without buildings', measured: tailOf(open) },
  ];
}
