// One finding's card in the report.

import { basename } from 'node:path';
import { mapOfRun } from '@wayfield/testing';
import { counted, formatClockTime, xmlText } from '@wayfield/trace-format';
import { changesOf, isStep } from '../vary/variant.ts';
import { chartOf } from './chart.ts';
import type { Case } from './model.ts';
import { timelineOf } from './timeline.ts';

const LINES_IN_VIEW = 12;

export const listOf = (items: string[]) =>
  `<ul>${items.map((item) => `<li>${xmlText(item)}</li>`).join('')}</ul>`;

const fold = (title: string, contents: string) =>
  `<details><summary>${title}</summary><pre>${xmlText(contents)}</pre></details>`;

export function caseHtmlOf(found: Case, number: number, device: string): string {
  const { id, failure, trials, changes, run, replay, file, text, test, evidence } = found;
  const events = [...run.events()].filter((event) => event.device === device);
  const map = mapOfRun(events, {
    device,
    geofences: run.setup.scenario.geofences,
    world: run.setup.world,
  });
  const marks = { steps: changesOf(found.variant).filter(isStep), momentMs: evidence?.timeMs };
  const [first] = trials;
  const others = trials.length > 1 ? `, and ${trials.length - 1} more like it` : '';
  const origin = first ? `variant ${first.number}${others}` : 'before the variants';
  const shrunk = first
    ? `${found.isFullyShrunk ? 'Shrunk' : 'Only partly shrunk'} from ${counted(first.changes.length, 'change')}.`
    : '';
  const download = `data:application/json,${encodeURIComponent(text)}`;
  const chart = failure.chart && chartOf(failure.chart, failure.timeMs);
  const pictures = picturesOf(found);
  const excerpt = excerptOf(failure);
  return `<section class="card" id="failure-${id}">
  <p class="note">${found.isAccepted ? `<b>Accepted failure ${number}</b>` : `<strong>Failure ${number}</strong>`} · ${failure.kind ? `${failure.kind} · ` : ''}${origin} · <code>${id}</code></p>
  <h2>${xmlText(failure.message)}</h2>
  ${failure.place ? `<p class="place">Element <code>${xmlText(failure.place)}</code></p>` : ''}
  ${excerpt && `<pre class="stack">${xmlText(excerpt)}</pre>`}
  <div class="evidence">
    <div>
      ${chart ? `<h3>Shown against true</h3>${chart}` : ''}
      <h3>What it takes</h3>
      ${listOf(changes.length > 0 ? changes : ['No fault: an ordinary walk is enough'])}
      <p class="note">On a run of ${formatClockTime(run.durationMs)}. ${shrunk}</p>
      <h3>Timeline</h3>
      ${timelineOf(run, events, device, marks)}
      ${pictures && !chart ? map : ''}
    </div>
    ${pictures || map}
  </div>
  <h3>Repeat it <a download="${xmlText(basename(file))}" href="${download}">Download the scenario</a></h3>
  <pre class="command">${xmlText(replay)}</pre>
  ${test ? fold('The test', test.text) : ''}
  ${pictures && chart ? `<details><summary>The map</summary>${map}</details>` : ''}
  ${[excerpt, failure.message, ''].includes(failure.output.trim()) ? '' : fold('All of the output', failure.output)}
</section>`;
}

/** The stack, or whatever else follows the telling line. Nothing, if that is all there is. */
export function excerptOf({ message, output }: Case['failure']): string {
  const lines = output.trim().split('\n');
  const telling = lines.findIndex((line) => line.trim().startsWith(message));
  const excerpt = lines.slice(Math.max(0, telling)).slice(0, LINES_IN_VIEW).join('\n').trim();
  return excerpt === message ? '' : excerpt;
}

function picturesOf({ evidence }: Case): string {
  if (!evidence) return '';
  const at = formatClockTime(evidence.timeMs);
  const figures = Object.entries({ failing: 'This walk', clean: 'The clean walk' }).map(
    ([name, walk]) => {
      const picture = evidence.pictures[name as keyof typeof evidence.pictures];
      if (!picture) return '';
      const alt = `A screenshot of the page${picture.isMarked ? ', with a frame round the element' : ''}`;
      return `<figure><figcaption>${walk}, at ${at}</figcaption><img alt="${alt}" src="data:image/jpeg;base64,${picture.jpeg.toString('base64')}"></figure>`;
    },
  );
  return figures.some(Boolean) ? `<div class="pictures">${figures.join('')}</div>` : '';
}
