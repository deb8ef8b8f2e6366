// A hunt for the editor, in a process of its own so that the bridge's clock never waits for it.
// Its argument is the workspace. The order is in the environment, which other users cannot read.
// Any message stops it, as does the bridge's end.

import { readdir } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type HuntNews, type HuntRefusal, huntOrderSchema } from '@wayfield/protocol';
import { pageUrlOf } from '@wayfield/targets';
import {
  describeTally,
  huntPage,
  openResults,
  Original,
  type Progress,
  type Report,
} from '@wayfield/hunt';
import { counted, InputError } from '@wayfield/trace-format';
import { FileError, Workspace } from '@wayfield/workspace';

const OUTPUT = 'wayfield-hunt';

const [folder = '.'] = process.argv.slice(2);
const { page, path, ...order } = huntOrderSchema.parse(
  JSON.parse(process.env.WAYFIELD_HUNT_ORDER!),
);
const stop = new AbortController();
for (const event of ['message', 'disconnect', 'SIGINT']) process.on(event, () => stop.abort());

const tell = (news: HuntNews | HuntRefusal) =>
  new Promise((resolve) => process.send!(news, undefined, undefined, resolve));
const inWorkspace = (file: string) => file.replaceAll(sep, '/');

function newsOfProgress(progress: Progress): HuntNews {
  const status = stop.signal.aborted ? 'stopping' : 'running';
  if (progress.stage === 'unchanged')
    return { status, message: 'Learning the page on a clean walk' };
  const { stage, number, found } = progress;
  const walk = number === 0 ? 'The clean walk' : `Walk ${number} of ${order.runs}`;
  const doing = { trying: '', confirming: ': confirming a bug', shrinking: ': shrinking a bug' }[
    stage
  ];
  const soFar = found > 0 ? `, ${counted(found, 'bug')} so far` : '';
  return { status, message: walk + doing + soFar, share: number / order.runs };
}

const listed = (verb: string, tallies: Report['presses']) =>
  tallies.length > 0 ? [`${verb}: ${tallies.map(describeTally).join('; ')}`] : [];

function newsOfReport({
  cases,
  trials,
  facts,
  observations,
  warnings,
  coverage,
  ...deeds
}: Report): HuntNews {
  const none = coverage.untested ? 'Nothing was tested' : 'No bug';
  const bugs = cases.length > 0 ? counted(cases.length, 'bug') : none;
  const walks = trials.length > 0 ? counted(trials.length, 'walk') : 'the clean walk';
  const isIdle = stop.signal.aborted && cases.length + trials.length === 0;
  return {
    status: 'done',
    message: isIdle
      ? 'Cancelled before any walk was judged'
      : `${bugs} in ${walks}${stop.signal.aborted ? ', until it was cancelled' : ''}`,
    notes: [
      ...facts
        .filter((fact) => /^(started|switched)/.test(fact))
        .map((fact) => `Tracking was ${fact}`),
      ...coverage.lines,
      ...observations,
      ...warnings,
      ...listed('Pressed', deeds.presses),
      ...listed('Withheld', deeds.withheld),
    ],
    findings: cases.map(({ failure, changes, file, evidence, run, test, replay }) => ({
      message: failure.message,
      changes,
      path: inWorkspace(file),
      timeMs: evidence?.timeMs ?? run.durationMs,
      test: { path: inWorkspace(test!.file), text: test!.text, command: replay },
    })),
  };
}

/** Everything that the hunt will read or write, each checked against the workspace. */
async function admit() {
  // An HTML file is named from where Wayfield was started, as it is for a target.
  const url = pageUrlOf(page);
  const workspace = await Workspace.open(folder);
  process.chdir(workspace.root);
  if (url.startsWith('file:'))
    await workspace.requireInside(fileURLToPath(url.replace(/^file:\/\/[^/]*/, 'file://')));
  else if (!/^https?:/.test(url))
    throw new InputError('That is no web page', 'Give an http or https address, or an HTML file');
  await workspace.requireInside(OUTPUT);
  for (const name of await readdir(OUTPUT).catch(() => []))
    await workspace.requireInside(join(OUTPUT, name));
  const scenario = await Original.open(path, undefined, (name) => workspace.locate(name));
  return { url, scenario, results: await openResults(OUTPUT) };
}

let isAdmitted = false;
try {
  const { url, ...admitted } = await admit();
  isAdmitted = true;
  await tell({ status: 'running', message: 'Starting a browser' });
  const report = await huntPage(url, {
    ...order,
    ...admitted,
    seed: 1,
    shrinkRuns: 60,
    signal: stop.signal,
    onProgress: (progress) => void tell(newsOfProgress(progress)),
  });
  await tell(newsOfReport(report));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  const { message, problem, remedy } = error;
  const reason = error instanceof FileError ? error.reason : undefined;
  await tell(isAdmitted ? { status: 'failed', message } : { problem, remedy, reason });
}
process.exit();
