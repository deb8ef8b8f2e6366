import { resolve } from 'node:path';
import type { ViewportSize } from 'playwright-core';
import { pageUrlOf } from '@wayfield/targets';
import { userAgentOf } from '@wayfield/location';
import { Address, commandLine, InputError, type LatLon, shellOf } from '@wayfield/trace-format';
import { Original } from './vary/original.ts';
import { shortHash } from './failure.ts';
import { hunt, type HuntOptions } from './hunt.ts';
import type { App } from './page/app.ts';
import type { Bug } from './judge/bug.ts';
import { Chromium, PHONE_VIEWPORT } from './page/chromium.ts';
import type { DrawChoice } from './vary/draw.ts';
import { loadLogin, loadSetUp, loginIn } from './page/given.ts';
import { PageSubject, stepsOf } from './page/subject.ts';
import { Visitor } from './page/visitor.ts';
import { usualScenario } from './page/walks.ts';
import { variableFor, writtenTest } from './page/written-test.ts';
import type { Case, Report } from './report/model.ts';
import { casesOf, type Unsaved, writeReport } from './report/report.ts';
import { type Results, saveTogether } from './results.ts';

export interface HuntPageOptions extends Omit<HuntOptions, 'accepted'>, DrawChoice {
  results: Results;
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
  /** Lets what follows a guessed press reach the server. */
  allowWrites?: boolean;
  viewport?: ViewportSize;
  /** A page that answers nothing for this long has hung. */
  timeoutMs?: number;
}

/** Hunts in a page with no test: it is judged against itself on the clean walk. */
export async function huntPage(address: string, options: HuntPageOptions): Promise<Report> {
  const {
    results,
    allowWrites,
    scenario,
    setup,
    storageState,
    signal,
    viewport = PHONE_VIEWPORT,
  } = options;
  const original =
    typeof scenario === 'string'
      ? await Original.open(scenario)
      : (scenario ?? (await Original.of(usualScenario(options.at))));
  const app: App = {
    url: new Address(pageUrlOf(address)),
    setUp: setup === undefined ? undefined : await loadSetUp(setup),
    clicks: options.click,
    submitForms: options.submitForms,
  };
  const warnings: string[] = [];
  const chromium = await Chromium.launch(
    {
      viewport,
      userAgent: userAgentOf(original.lead.platform),
      storageState: storageState === undefined ? undefined : await loadLogin(storageState),
      allowWrites,
      ...loginIn(app.url),
    },
    (line) => warnings.push(line.replace(/\.$/, '')),
  );
  try {
    const visitor = new Visitor(chromium.newPage, signal);
    const subject = new PageSubject(original, visitor, app, options);
    const result = await hunt(subject, { ...options, accepted: results.accepted });
    const cases = [];
    for (const found of casesOf(result, original, results.folder)) {
      cases.push(await withEvidence(found, subject, { ...options, viewport }));
    }
    const observations = subject.observationsOn(result.trials);
    const { presses, withheld } = visitor.deeds;
    const about = {
      original,
      subject: String(app.url),
      cases,
      observations,
      coverage: subject.coverageOf(result.trials),
      warnings,
      presses,
      withheld,
    };
    return await writeReport(result, { ...about, facts: factsOf(subject.app) }, options);
  } finally {
    await chromium.close();
  }
}

/** Writes a finding's scenario, its pictures and its test. */
async function withEvidence(
  found: Unsaved,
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
  const { original, app } = subject;
  const bug = found.failure as Bug;
  // A finding stands without its pictures, if the hunt was interrupted or the app has gone.
  const evidence = await subject.evidenceOf(bug, found.variant).catch((error: unknown) => {
    if (!signal?.aborted && !(error instanceof InputError)) throw error;
    return undefined;
  });
  const isOfScenario = found.changes.length === 0 && subject.needsOwnFaults(bug);
  const changes = isOfScenario ? ["the scenario's own faults"] : found.changes;
  const cleanText = original.textOf(original.written, results.folder);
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
    '.jpg': evidence?.pictures.failing,
    '-clean.jpg': evidence?.pictures.clean,
  }));

  const test = { file: `${stem}.spec.ts`, text: testAt(stem) };
  // Playwright reads the name as a pattern, in which a backslash means something else.
  const words = ['npx', 'playwright', 'test', test.file.replaceAll('\\', '/')];
  const variable = variableFor(app.url);
  const env = variable ? { [variable]: String(app.url) } : {};
  const replay = commandLine(words, shellOf(process.platform), env);
  return { ...found, changes, file: `${stem}.scenario.json`, evidence, test, replay };
}

function factsOf({ start = [], toggle }: App): string[] {
  const presses = start.map((action) => (typeof action === 'number' ? `${action} s` : action));
  return [
    ...(presses.length > 0 ? [`started by ${presses.join(', then ')}`] : []),
    ...(toggle?.off ? [`switched off by ${toggle.off}`] : []),
  ];
}
