// A line that came up when the position went away, and still shows when that has long been back.
// It is known by when it came and by how it behaves, never by its words.

import { gistOf } from '../../failure.ts';
import { bug, quoted } from '../bug.ts';
import { cannotTell, found, needs, PASS } from '../check.ts';
import { type Line, linesIn, type Look, type Notice, toldIn } from '../log.ts';
import { recoveryCheck, STOPS_AND_SAYS_SO } from '../recovery.ts';
import { stopsFollowing } from './stops-following.ts';

/** A line with a time of day is a record of what was. */
const DATED = /\d:\d\d/;
const OWN_LABEL = /^[^:：]+[:：]/;

const keyOf = ({ place, text }: Line) => gistOf(`${place} ${text}`);
const textsAt = ({ place }: Line, { lines }: Look) =>
  JSON.stringify(lines.filter((line) => line.place === place).map(({ text }) => text));

export const errorStays = recoveryCheck((recovery, references) => {
  const { clean, still, idle } = references;
  const { walk, last, hasStoppedAsking } = recovery;
  if (hasStoppedAsking) return cannotTell('the page stops asking');
  if (
    toldIn(walk)
      .slice(-1)
      .some((told) => 'errorCode' in told)
  )
    return cannotTell('the last that the page heard was an error');
  const usual = linesIn(clean, still);
  const usualKeys = new Set(usual.map(keyOf));
  // These change between two fixes with nothing wrong.
  const restless = new Set(clean.looks.flatMap(({ notices }) => notices.map(({ place }) => place)));
  const shown = new Set(last.lines.map(keyOf));
  const lingering = walk.looks
    .flatMap(({ notices }) => notices)
    .filter((each) => shown.has(keyOf(each)) && !usualKeys.has(keyOf(each)))
    .filter((each) => !restless.has(each.place) && !isMeantToStay(each));
  if (lingering.length === 0) return PASS;

  // A toast has faded by then, and one more error changes a log or a counter.
  if (!walk.sequel) return needs('sequel');
  if (stopsFollowing.onVariant(walk, references) === STOPS_AND_SAYS_SO)
    return cannotTell('the page stops, and says so');
  const { later, retold } = walk.sequel;
  // No fix comes after the walk, so by then another error may have taken its place.
  const hasFaded = ({ place }: Notice) =>
    later.lines.every((line) => line.place !== place || usualKeys.has(keyOf(line)));
  const stuck = lingering.filter(
    (each) => !hasFaded(each) && textsAt(each, retold) === textsAt(each, last),
  );
  if (stuck.length === 0) return PASS;
  const cleanEnd = clean.looks.at(-1)!;
  if (cleanEnd.usage.wantsAccuracy && !last.usage.wantsAccuracy) {
    return cannotTell(`${quoted(stuck[0]!.text)} may tell of a fallback to low accuracy`);
  }

  // "Last error: none" and "Status: tracking" look alike, but only a status waits for the first fix.
  const isField = ({ label, text, isLive }: Notice) => {
    const caption = label || OWN_LABEL.exec(text)?.[0];
    return !isLive && caption && usual.some((line) => line.text.startsWith(caption));
  };
  let stale = stuck.find((each) => !isField(each));
  if (!stale) {
    if (!idle) return needs('idle');
    const waiting = idle.looks.at(-1)!;
    stale = stuck.find(
      (each) => gistOf(textsAt(each, waiting)) !== gistOf(textsAt(each, cleanEnd)),
    );
  }
  if (!stale) return cannotTell(`${quoted(stuck[0]!.text)} may be a record of the last error`);
  const said = `The page still shows ${quoted(stale.text)} after the position is back`;
  const { place } = stale;
  return found(bug('error-stays', said, { about: place, site: place, place }));
});

function isMeantToStay({ text, label, isRow, hasButton }: Notice): boolean {
  return isRow || hasButton || DATED.test(`${label} ${text}`) || !/\p{L}/u.test(text);
}
