import { join, resolve } from 'node:path';
import type { ViewportSize } from 'playwright-core';
import { pageUrlOf } from '@wayfield/targets';
import { commandLine, type LatLon, shellOf } from '@wayfield/trace-format';
import { writeBytes, writeOutput } from '@wayfield/workspace';
import { Original } from '../vary/original.ts';
import { shortHash } from './failure.ts';
import { hunt, type HuntOptions } from './hunt.ts';
import type { App } from './page/app.ts';
import type { Bug } from './page/bug.ts';
import { Chromium, PHONE_VIEWPORT } from './page/chromium.ts';
import type { PageChoice } from './page/draw.ts';
import { loadLogin, loadSetUp } from './page/given.ts';
import { PageSubject, stepsOf } from './page/subject.ts';
import { Visitor } from './page/visitor.ts';
import { usualScenario } from './page/walks.ts';
import { writtenTest } from './page/written-test.ts';
import type { Case, Report } from './report/model.ts';
import { casesOf, writeReport } from './report/report.ts';

export interface HuntPageOptions extends HuntOptions, PageChoice {
  /** The folder for the reports, and for each finding's scenario, test and pictures. */
  output: string;
  /** A scenario or a track. With none, a short walk in Helsinki or `at` that place. */
  scenario?: string | Original;
  at?: LatLon;
  /** Selectors to click once the page has loaded, in order. */
  click?: string[];
  /** The path of a module whose default export prepares the page. */
  setup?: string;
  /** The path of a login that Playwright has saved. */
  storageState?: string;
  submitForms?: boolean;
  viewport?: ViewportSize;
  /** A page that answers nothing for this long has hung. */
  timeoutMs?: number;
}

/** Hunts in a page with no test: it is judged against itself on the clean walk. */
export async function huntPage(address: string, options: HuntPageOptions): Promise<Report> {
  const { scenario, setup, storageState, signal, viewport = PHONE_VIEWPORT } = options;
  const original =
    typeof scenario === 'string'
      ? await Original.open(scenario)
      : (scenario ?? (await Original.of(usualScenario(options.at))));
  const app: App = {
    url: pageUrlOf(address),
    setUp: setup === undefined ? undefined : await loadSetUp(setup),
    clicks: options.click,
    submitForms: options.submitForms,
  };
  const warnings: string[] = [];
  const chromium = await Chromium.launch(
    {
      viewport,
      storageState: storageState === undefined ? undefined : await loadLogin(storageState),
      // A development server's certificate is its own.
      ignoreHTTPSErrors: true,
    },
    (line) => warnings.push(line.replace(/\.$/, '')),
  );
  try {
    const visitor = new Visitor(chromium.newPage, { device: original.lead.id, signal });
    const subject = new PageSubject(original, visitor, app, options);
    const result = await hunt(subject, options);
    const cases = [];
    for (const found of casesOf(result, original, options.output)) {
      cases.push(await withEvidence(found, subject, { ...options, viewport }));
    }
    const observations = subject.observations?.all ?? [];
    const about = { original, subject: app.url, cases, observations, warnings };
    return await writeReport(result, { ...about, facts: factsOf(subject.app) }, options);
  } finally {
    await chromium.close();
  }
}

/** Writes a finding's pictures and its test. */
async function withEvidence(
  found: Omit<Case, 'replay'>,
  subject: PageSubject,
  { output, viewport, setup, storageState, signal }: HuntPageOptions & { viewport: ViewportSize },
): Promise<Case> {
  const { original, app } = subject;
  const bug = found.failure as Bug;
  const evidence = await subject.evidenceOf(bug, found.variant).catch((error: unknown) => {
    if (!signal?.aborted) throw error;
    return undefined;
  });
  const stem = join(output, `failure-${found.id}`);
  for (const [name, picture] of Object.entries(evidence?.pictures ?? {})) {
    if (picture) await writeBytes([picture], `${stem}${name === 'clean' ? '-clean' : ''}.jpg`);
  }

  const cleanText = original.textOf(original.written, output);
  // By its contents, so that a later hunt leaves the tests of this one whole.
  const clean = resolve(output, `clean-${shortHash(cleanText)}.scenario.json`);
  await writeOutput([cleanText], clean);
  const paths = {
    folder: resolve(output),
    scenario: resolve(found.file),
    clean,
    setUp: setup && resolve(setup),
    storageState: storageState && resolve(storageState),
  };
  const steps = stepsOf(found.variant);
  const text = writtenTest({ bug, changes: found.changes, steps, app, viewport, paths });
  const test = { file: `${stem}.spec.ts`, text };
  await writeOutput([text], test.file);
  // Playwright reads the name as a pattern, in which a backslash means something else.
  const words = ['npx', 'playwright', 'test', test.file.replaceAll('\\', '/')];
  return { ...found, evidence, test, replay: commandLine(words, shellOf(process.platform)) };
}

function factsOf({ start = [], toggle }: App): string[] {
  const presses = start.map((action) => (typeof action === 'number' ? `${action} s` : action));
  return [
    ...(presses.length > 0 ? [`started by ${presses.join(', then ')}`] : []),
    ...(toggle?.off ? [`switched off by ${toggle.off}`] : []),
  ];
}
