import { basename } from 'node:path';
import { mapOfRun } from '@wayfield/testing';
import { counted, formatClockTime, xmlText } from '@wayfield/trace-format';
import { changesOf, describeChange, isStep } from '../vary/variant.ts';
import type { Trial } from '../findings.ts';
import { describeTally } from '../page/deeds.ts';
import { type Case, casesIn, type Report, verdictOf } from './model.ts';
import { STYLE } from './style.ts';
import { timelineOf } from './timeline.ts';

/** One page with no script, which asks the network for nothing. */
export function htmlOf(report: Report): string {
  const { original, headline, facts, subject, trials, cases, warnings, coverage } = report;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headline}: ${xmlText(original.name)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<header>
  <p class="note">Wayfield hunt · ${xmlText(original.name)}</p>
  <h1>${headline}</h1>
  <p class="note"><code>${xmlText(subject)}</code> · ${xmlText(facts.join(' · '))}</p>
  ${coverage.lines.map((line) => `<p class="note">${xmlText(line)}.</p>`).join('')}
  <div class="tally" aria-hidden="true">${trials.map((trial) => squareOf(trial, report)).join('')}</div>
</header>
<main>
  ${warnings.map((warning) => `<p class="card warning">${xmlText(warning)}.</p>`).join('')}
  ${cases.map((each, index) => sectionOf(each, index + 1, report)).join('\n')}
  ${observationsOf(report)}
  ${deedsOf(report)}
  <details class="card" ${cases.length === 0 ? 'open' : ''}>
    <summary>Every variant</summary>
    <table>
      <tr><th>Variant</th><th>Result</th><th>Changes</th></tr>
      ${trials.map((trial) => rowOf(trial, report)).join('\n')}
    </table>
  </details>
</main>
</html>
`;
}

const listOf = (items: string[]) =>
  `<ul>${items.map((item) => `<li>${xmlText(item)}</li>`).join('')}</ul>`;

function squareOf(trial: Trial, report: Report): string {
  const verdict = verdictOf(trial, report);
  return `<i class="${verdict}" title="Variant ${trial.number}: ${verdict}"></i>`;
}

function sectionOf(found: Case, number: number, { original }: Report): string {
  const { id, failure, trials, changes, run, replay, file, text, test, evidence } = found;
  const { id: device } = original.lead;
  const events = [...run.events()].filter((event) => event.device === device);
  const map = mapOfRun(events, {
    device,
    geofences: run.setup.scenario.geofences,
    world: run.setup.world,
  });
  const marks = { steps: changesOf(found.variant).filter(isStep), momentMs: evidence?.timeMs };
  const [first] = trials;
  const others = trials.length > 1 ? `, and ${trials.length - 1} more like it` : '';
  const origin = first ? `variant ${first.number}${others}` : 'with nothing changed';
  const shrunk = first
    ? `${found.isFullyShrunk ? 'Shrunk' : 'Only partly shrunk'} from ${counted(first.changes.length, 'change')}.`
    : '';
  const download = `data:application/json,${encodeURIComponent(text)}`;
  const fold = (title: string, contents = '') =>
    contents && `<details><summary>${title}</summary><pre>${xmlText(contents)}</pre></details>`;
  const pictures = picturesOf(found);
  return `<section class="card" id="failure-${id}">
  <p class="note">${found.isAccepted ? `<b>Accepted failure ${number}</b>` : `<strong>Failure ${number}</strong>`} · ${origin} · <code>${id}</code></p>
  <h2>${xmlText(failure.message)}</h2>
  <div class="evidence">
    <div>
      <h3>What it takes</h3>
      ${listOf(changes.length > 0 ? changes : ['No fault: an ordinary walk is enough'])}
      <p class="note">On a run of ${formatClockTime(run.durationMs)}. ${shrunk}</p>
      <h3>Timeline</h3>
      ${timelineOf(run, events, device, marks)}
      ${pictures && map}
    </div>
    ${pictures || map}
  </div>
  <h3>Repeat it <a download="${xmlText(basename(file))}" href="${download}">Download the scenario</a></h3>
  <pre class="command">${xmlText(replay)}</pre>
  ${test ? fold('The test', test.text) + fold('Details', failure.output) : fold("The test's output", failure.output || 'It printed nothing.')}
</section>`;
}

function picturesOf({ evidence }: Case): string {
  if (!evidence) return '';
  const at = formatClockTime(evidence.timeMs);
  const figure = (caption: string, picture?: Buffer) =>
    picture
      ? `<figure><figcaption>${caption}</figcaption><img alt="A screenshot of the page" src="data:image/jpeg;base64,${picture.toString('base64')}"></figure>`
      : '';
  const { failing, clean } = evidence.pictures;
  const figures =
    figure(`This walk, at ${at}`, failing) + figure(`The clean walk, at ${at}`, clean);
  return figures && `<div class="pictures">${figures}</div>`;
}

function observationsOf({ observations }: Report): string {
  if (observations.length === 0) return '';
  return `<section class="card">
  <h2>Observations</h2>
  <p class="note">These may be meant, so they fail nothing.</p>
  ${listOf(observations)}
</section>`;
}

function deedsOf({ presses, withheld }: Report): string {
  if (presses.length === 0) return '';
  const held = `<h3>Withheld</h3>
  ${listOf(withheld.map(describeTally))}
  <p class="note">These followed a guessed press and may write, so the hunt answered them itself. <code>--allow-writes</code> lets them through.</p>`;
  return `<details class="card" ${withheld.length > 0 ? 'open' : ''}>
  <summary>What the hunt did to the page</summary>
  <h3>Pressed</h3>
  ${listOf(presses.map(describeTally))}
  ${withheld.length > 0 ? held : ''}
</details>`;
}

function rowOf(trial: Trial, report: Report): string {
  const verdict = verdictOf(trial, report);
  const links = casesIn(trial, report).map(
    (each) => `<a href="#failure-${each.id}">failure ${report.cases.indexOf(each) + 1}</a>`,
  );
  const changes = xmlText(trial.changes.map(describeChange).join(' · '));
  const said = trial.failures.map(({ message }) => `<p class="note">${xmlText(message)}</p>`);
  return `<tr><td>${trial.number}</td><td><i class="${verdict}"></i> ${links.join(', ') || verdict}</td><td>${changes}${said.join('')}</td></tr>`;
}
