import { xmlText } from '@wayfield/trace-format';
import { describeChange } from '../vary/variant.ts';
import type { Failure } from '../failure.ts';
import { type Case, casesIn, type Report, verdictOf } from './model.ts';

interface TestCase {
  name: string;
  changes: string[];
  failure?: Failure;
  /** The finding that fails it. Without one, a failure counts as skipped for this `reason`. */
  found?: Case;
  reason: string;
}

/** One test case for each variant, and for each finding that needs no change. */
export function junitOf(report: Report): string {
  const tests = testCasesOf(report);
  const failures = tests.filter(({ found }) => found).length;
  const skipped = tests.filter(({ failure }) => failure).length - failures;
  const { untested } = report.coverage;
  const errors = untested ? 1 : 0;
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
    ...(untested
      ? [
          `    <testcase classname="${suite}" name="the hunt"><error message="${xmlText(untested)}"/></testcase>`,
        ]
      : []),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function testCasesOf(report: Report): TestCase[] {
  const unchanged = report.cases.filter(({ trials }) => trials.length === 0);
  return [
    ...unchanged.map((each) => ({
      name: `unchanged, ${each.id}`,
      changes: [],
      failure: each.failure,
      found: each.isAccepted ? undefined : each,
      reason: 'accepted',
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
        reason: verdictOf(trial, report),
      };
    }),
  ];
}

function outcomeOf({ failure, found, reason }: TestCase): string[] {
  if (!failure) return [];
  const { message, signature, output } = failure;
  if (!found) return [`      <skipped message="${reason}: ${xmlText(message)}"/>`];
  const text = `Shrunk to: ${found.changes.join('; ') || 'no change'}\nRepeat: ${found.replay}\n\n${output}`;
  return [
    `      <failure type="${signature}" message="${xmlText(message)}">${xmlText(text)}</failure>`,
  ];
}
