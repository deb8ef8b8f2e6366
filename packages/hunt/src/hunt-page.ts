import { availableParallelism } from 'node:os';
import type { ViewportSize } from 'playwright-core';
import { pageUrlOf } from '@wayfield/targets';
import { Address, type LatLon } from '@wayfield/trace-format';
import { Original } from './vary/original.ts';
import type { Finding } from './findings.ts';
import { hunt, type HuntOptions } from './hunt.ts';
import { type App, describeAction } from './page/app.ts';
import { Chromium, PHONE_VIEWPORT } from './page/chromium.ts';
import type { DrawChoice } from './vary/draw.ts';
import { loadLogin, loadSetUp, loginIn } from './page/given.ts';
import { PageSubject } from './page/subject.ts';
import { Visitor } from './page/visitor.ts';
import { usualScenario } from './page/walks.ts';
import type { Case, Report } from './report/model.ts';
import { savePageCase } from './report/page-case.ts';
import { writeReport } from './report/report.ts';
import type { Results } from './results.ts';

/** A walk often waits, so one more than the cores keeps them busy. One thread drives no more than this. */
export const PAGE_JOBS = Math.min(availableParallelism() + 1, 4);

export interface HuntPageOptions extends Omit<HuntOptions, 'accepted' | 'onFinding'>, DrawChoice {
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
  /** Hears of each finding as soon as its files are written. */
  onCase?(found: Case): void;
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
    jobs = PAGE_JOBS,
  } = options;
  const given =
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
      storageState: storageState === undefined ? undefined : await loadLogin(storageState),
      allowWrites,
      ...loginIn(app.url),
    },
    (line) => warnings.push(line.replace(/\.$/, '')),
  );
  try {
    const visitor = new Visitor(chromium.newPage, signal, jobs);
    const subject = await PageSubject.of(given, visitor, app, options);
    const cases: Case[] = [];
    async function onFinding(finding: Finding): Promise<void> {
      const found = await savePageCase(finding, subject, { ...options, viewport });
      cases.push(found);
      options.onCase?.(found);
    }
    const result = await hunt(subject, { ...options, jobs, accepted: results.accepted, onFinding });
    const account = {
      original: subject.original,
      subject: String(app.url),
      cases,
      coverage: subject.coverageOf(result.trials),
      numbers: subject.numbers,
      controls: controlsOf(subject.app),
      remarks: subject.observationsOn(),
      warnings,
      presses: visitor.deeds.presses,
      withheld: visitor.deeds.withheld,
    };
    return await writeReport(result, account, options);
  } finally {
    await chromium.close();
  }
}

function controlsOf({ start = [], toggle, pause }: App): string[] {
  return [
    ...(start.length > 0 ? [`Started by ${start.map(describeAction).join(', then ')}`] : []),
    ...(toggle?.off ? [`Switched off by ${toggle.off}`] : []),
    ...(pause ? [`Paused by ${pause.off}`] : []),
  ];
}
