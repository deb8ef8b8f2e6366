import { resolve } from 'node:path';
import type { ViewportSize } from 'playwright-core';
import { commandLine, InputError, shellOf } from '@wayfield/trace-format';
import { shortHash } from '../failure.ts';
import type { Finding } from '../findings.ts';
import type { HuntPageOptions } from '../hunt-page.ts';
import type { Bug } from '../judge/bug.ts';
import { stepsOn } from '../page/recorder.ts';
import { learntOf } from '../page/replay.ts';
import { type PageSubject, stepsOf } from '../page/subject.ts';
import { variableFor, writtenTest } from '../page/written-test.ts';
import { saveTogether } from '../results.ts';
import { scenarioOf } from '../vary/variant.ts';
import type { Case } from './model.ts';
import { caseOf } from './report.ts';

/** What the hunt's own walks have beyond an ordinary one. */
const TAKES: Record<Bug['on'] & {}, string[]> = {
  survey: [],
  switched: ['a switch of its unit'],
  mirrored: ['a place across the equator and the prime meridian'],
  pressed: ["presses on the page's buttons, ten minutes after it loaded"],
};

/** Writes a finding's scenario, its pictures and its test. */
export async function savePageCase(
  finding: Finding,
  subject: PageSubject,
  {
    results,
    viewport,
    allowWrites,
    setup,
    storageState,
    signal,
  }: HuntPageOptions & { viewport: ViewportSize },
): Promise<Case> {
  const [{ original }, app] = [subject, subject.appOf(finding.variant)];
  const bug = finding.failure as Bug;
  const shownOn = await subject.originalOf(bug);
  const found = caseOf(finding, shownOn, results.folder);
  // A finding stands without its pictures, if the hunt was interrupted or the app has gone.
  const evidence = await subject.evidenceOf(bug, found.variant, shownOn).catch((error: unknown) => {
    if (!signal?.aborted && !(error instanceof InputError)) throw error;
    return undefined;
  });
  const isOfScenario = found.changes.length === 0 && subject.needsOwnFaults(bug);
  const own = isOfScenario ? ["the scenario's own faults"] : found.changes;
  const changes = [...own, ...(bug.on ? TAKES[bug.on] : [])];
  const phone = found.variant.changes.filter(({ kind }) => kind === 'platform');
  const cleanText = original.textOf(scenarioOf(original, { changes: phone }), results.folder);
  const clean = await saveTogether(results, `clean-${shortHash(cleanText)}`, () => ({
    '.scenario.json': cleanText,
  }));
  const parts = {
    bug,
    changes,
    steps: stepsOf(found.variant),
    app,
    viewport,
    allowWrites,
  };
  const testAt = (stem: string) =>
    writtenTest({
      ...parts,
      paths: {
        folder: resolve(results.folder),
        scenario: resolve(`${stem}.scenario.json`),
        clean: resolve(`${clean}.scenario.json`),
        setUp: setup && resolve(setup),
        storageState: storageState && resolve(storageState),
      },
    });
  const stem = await saveTogether(results, `failure-${found.id}`, (tried) => ({
    '.scenario.json': found.text,
    '.spec.ts': testAt(tried),
    '.jpg': evidence?.pictures.failing?.jpeg,
    '-clean.jpg': evidence?.pictures.clean?.jpeg,
  }));

  const test = { file: `${stem}.spec.ts`, text: testAt(stem) };
  // Playwright reads the name as a pattern, in which a backslash means something else.
  const words = ['npx', 'playwright', 'test', test.file.replaceAll('\\', '/')];
  const variable = variableFor(app.url);
  const env = variable ? { [variable]: String(app.url) } : {};
  const replay = commandLine(words, shellOf(process.platform), env);
  const isClean = found.variant.changes.length === 0 && !isOfScenario;
  const script = { app: learntOf(app), steps: bug.on ? stepsOn(bug.on) : parts.steps, isClean };
  return { ...found, changes, file: `${stem}.scenario.json`, evidence, test, replay, script };
}
