import { xmlText } from '@wayfield/trace-format';
import { describeChange } from '../vary/variant.ts';
import type { Failure } from '../failure.ts';
import { type Case, casesIn, type Report, type TrialVerdict, verdictOf } from './model.ts';

interface TestCase {
  name: string;
  changes: string[];
  failure?: Failure;
  /** The finding that fails it. Without one, whatever has not passed counts as skipped. */
  found?: Case;
  verdict: TrialVerdict;
}

/** One test case for each variant, and for each finding that needs no change. */
export function junitOf(report: Report): string {
  const tests = testCasesOf(report);
  const failures = tests.filter(({ found }) => found).length;
  const skipped = tests.filter(({ verdict }) => verdict !== 'passed').length - failures;
  const { shortfall, sections } = report;
  const errors = shortfall ? 1 : 0;
  const summary = sections.flatMap(({ title, lines }) => lines.map((line) => `${title}: ${line}`));
  const counts = `tests="${tests.length + errors}" failures="${failures}" errors="${errors}"`;
  const suite = xmlText(report.original.name);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="wayfield hunt" ${counts}>`,
    `  <testsuite name="${suite}" ${counts} skipped="${skipped}">`,
    ...tests.flatMap((test) => [
      `    <testcase classname="${suite}" name="${test.name}">`,
      ...outcomeOf(test),
      `      <system-out>${xmlText(test.changes.join('\n'))}</system-out>`,
      '    </testcase>',
    ]),
    ...(shortfall
      ? [
          `    <testcase classname="${suite}" name="the hunt"><error message="${xmlText(shortfall)}"/></testcase>`,
        ]
      : []),
    `    <system-out>${xmlText(summary.join('\n'))}</system-out>`,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function testCasesOf(report: Report): TestCase[] {
  const unchanged = report.cases.filter(({ trials }) => trials.length === 0);
  return [
    ...unchanged.map((each): TestCase => ({
      name: `unchanged, ${each.id}`,
      changes: [],
      failure: each.failure,
      found: each.isAccepted ? undefined : each,
      verdict: each.isAccepted ? 'accepted' : 'failed',
    })),
    ...report.trials.map((trial) => {
      const found = casesIn(trial, report).find(({ isAccepted }) => !isAccepted);
      const { failures } = trial;
      return {
        name: `variant ${trial.number}`,
        changes: trial.changes.map(describeChange),
        failure:
          failures.find((each) => each.signature === found?.failure.signature) ?? failures[0],
        found,
        verdict: verdictOf(trial, report),
      };
    }),
  ];
}

function outcomeOf({ failure, found, verdict }: TestCase): string[] {
  if (verdict === 'passed') return [];
  const { message = 'no check could tell', signature, output } = failure ?? {};
  if (!found) return [`      <skipped message="${verdict}: ${xmlText(message)}"/>`];
  const { place } = found.failure;
  const element = place ? `Element: ${place}\n` : '';
  const text = `${element}Shrunk to: ${found.changes.join('; ') || 'no change'}\nRepeat: ${found.replay}\n\n${output}`;
  return [
    `      <failure type="${signature}" message="${xmlText(message)}">${xmlText(text)}</failure>`,
  ];
}
