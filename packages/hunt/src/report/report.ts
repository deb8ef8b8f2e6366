import { type ScenarioInput, Simulation } from '@wayfield/sim';
import { counted, formatClockTime } from '@wayfield/trace-format';
import { writeOutput } from '@wayfield/workspace';
import type { Original } from '../vary/original.ts';
import { changesOf, describeChange, scenarioOf } from '../vary/variant.ts';
import { listOf } from '../accepted.ts';
import type { HuntOptions, HuntResult } from '../hunt.ts';
import type { Results } from '../results.ts';
import { htmlOf } from './html.ts';
import { junitOf } from './junit.ts';
import type { Case, Report } from './model.ts';

/** A case that is in no file yet. */
export type Unsaved = Omit<Case, 'file' | 'replay'>;

export function casesOf({ findings }: HuntResult, original: Original, folder: string): Unsaved[] {
  return findings.map((finding) => {
    const scenario = scenarioOf(original, finding.variant);
    return {
      ...finding,
      text: original.textOf(scenario, folder),
      changes: [
        ...stretchOf(original, scenario),
        ...changesOf(finding.variant).map(describeChange),
      ],
      run: new Simulation({ ...original.setupOf(scenario), only: [original.lead.id] }),
    };
  });
}

function stretchOf(original: Original, scenario: ScenarioInput): string[] {
  const { fromS = 0, toS } = original.leadIn(original.setupOf(scenario));
  if (!original.isRecorded || toS === undefined) return [];
  return [`the recording from ${formatClockTime(fromS * 1000)} to ${formatClockTime(toS * 1000)}`];
}

/** Writes the list of findings, the JUnit file and the page. */
export async function writeReport(
  { trials, testRuns, breakdown }: HuntResult,
  about: Omit<Report, 'headline' | 'facts' | 'trials' | 'page'> & { facts?: string[] },
  { results, seed, shard, signal }: HuntOptions & { results: Results },
): Promise<Report> {
  const { cases, facts = [] } = about;
  const accepted = cases.filter(({ isAccepted }) => isAccepted).length;
  const noun = accepted > 0 ? 'new failure' : 'failure';
  const found = cases.length > accepted ? counted(cases.length - accepted, noun) : `No ${noun}`;
  const untested = breakdown ? `The hunt broke off: ${breakdown}` : about.coverage.untested;
  const outcome = about.coverage.untested && cases.length === 0 ? 'Nothing was tested' : found;
  const report: Report = {
    ...about,
    coverage: { ...about.coverage, untested },
    warnings: [...about.warnings, ...(untested ? [untested] : [])],
    headline: `${outcome} in ${trials.length > 0 ? counted(trials.length, 'variant') : 'the unchanged walk'}`,
    facts: [
      ...(accepted > 0 ? [`${accepted} accepted`] : []),
      `seed ${seed}`,
      ...(shard ? [`shard ${shard.index} of ${shard.count}`] : []),
      `${counted(testRuns, 'run')} in all`,
      ...facts,
      ...(signal?.aborted ? ['interrupted'] : []),
    ],
    trials,
    page: results.page,
  };
  if (cases.length > 0) await writeOutput(listOf(cases), results.list);
  await writeOutput([junitOf(report)], results.junit);
  await writeOutput([htmlOf(report)], report.page);
  return report;
}
