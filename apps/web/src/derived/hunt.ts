import type { Mark } from '../engine/preview.ts';
import { copyStem } from '../model/paths.ts';
import { poseAt } from '../model/samples.ts';
import { bridge } from '../state/bridge.ts';
import { doc } from '../state/document.ts';
import { derive } from '../state/track.ts';
import { freshPreview } from './run.ts';

const NO_MARKS: Mark[] = [];

export const isHunting = derive(() => ['running', 'stopping'].includes(bridge.hunt?.status ?? ''));

/** The finding whose walk is open. */
export const openFinding = derive(() =>
  bridge.hunt?.findings?.find(({ path }) => path === doc.path),
);

/** Whether a finding's walk is open, or the copy to which an edit of it has gone. */
export const isStudyingFinding = derive(() =>
  Boolean(
    openFinding() ?? bridge.hunt?.findings?.some(({ path }) => doc.path.startsWith(copyStem(path))),
  ),
);

/** What the timeline and the map mark. */
export const marksNow = derive((): Mark[] => {
  const [preview, finding] = [freshPreview(), openFinding()];
  if (!preview || !finding) return preview?.marks ?? NO_MARKS;
  const timeMs = Math.min(finding.timeMs, preview.durationMs);
  const place = poseAt(preview.samples, timeMs);
  return [{ kind: 'bug', timeMs, place, label: 'The bug shows' }, ...preview.marks];
});
