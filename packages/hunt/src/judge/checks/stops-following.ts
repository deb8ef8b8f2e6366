import { gistOf } from '../../failure.ts';
import { bug } from '../bug.ts';
import { cannotTell, found, needs, PASS } from '../check.ts';
import { movesIn, tickingIn } from '../following.ts';
import { keepsAsking } from '../loads.ts';
import type { Look } from '../log.ts';
import type { Reading } from '../readings.ts';
import { recoveryCheck, STOPS_AND_SAYS_SO } from '../recovery.ts';
import { messageOf } from '../truth/signs.ts';

/** A page has stopped following after this far and this long, and thrice its usual, with no change. */
const QUIET = { leastM: 40, leastMs: 40_000, timesUsual: 3 };

export const stopsFollowing = recoveryCheck((recovery, { clean, still }) => {
  const { walk, calm, last, hasStoppedAsking } = recovery;
  if (hasStoppedAsking || !keepsAsking(clean.looks)) return cannotTell('the page stops asking');
  const ticking = tickingIn(still);
  // A map that the user has moved need not move on, so then only texts count.
  const hasMovedMap = walk.acts.some(
    ({ kind, isDone }) => isDone && (kind === 'drag' || kind === 'zoom'),
  );
  const counts = ({ kind }: Reading) => !hasMovedMap || kind === 'text';
  const usual = movesIn(clean.looks, ticking).map((moves) => moves.filter(counts));
  const places = new Set(usual.flat().map(({ place }) => place));
  if (places.size === 0) return cannotTell('nothing readable on the page follows the position');
  const usualSpans = quietSpans(clean.looks, (index) => usual[index]!.length > 0);
  const usualM = Math.max(...usualSpans.map(({ lengthM }) => lengthM));

  const lostM = (looks: Look[]) => {
    // A page that has changed to another view may follow in any part of that.
    const isSameView = looks.at(-1)!.lines.some(({ place }) => places.has(place));
    const moves = movesIn(looks, ticking);
    const follows = (index: number) =>
      moves[index]!.some(({ place }) => !isSameView || places.has(place));
    const { lengthM, lengthMs } = quietSpans(looks, follows).at(-1)!;
    const isTooFar = lengthM >= Math.max(QUIET.leastM, QUIET.timesUsual * usualM);
    return isTooFar && lengthMs >= QUIET.leastMs ? lengthM : 0;
  };
  if (!lostM(calm)) return PASS;
  // What a worker or a socket had yet to bring counts for the last look.
  if (!walk.sequel) return needs('sequel');
  const { settled } = walk.sequel;
  const requests = [...last.requests, ...settled.requests];
  const lengthM = lostM(calm.with(-1, { ...settled, requests }));
  // It may have left its watch on, and take no more notice of it.
  const shown = last.lines.map(messageOf);
  const saysSo = walk.looks.some(({ notices }) =>
    notices.some((each) => shown.includes(messageOf(each))),
  );
  if (lengthM && saysSo && walk.sequel.retry?.outcome === 'starts') return STOPS_AND_SAYS_SO;
  const said = `The page no longer follows the position: ${Math.round(lengthM)} m on, nothing has changed`;
  const { place } = last.lines.find((line) => places.has(gistOf(line.place))) ?? {};
  return lengthM ? found(bug('stops-following', said, { place })) : PASS;
});

/** The runs of stretches with no change. The last, which may be empty, reaches the end. */
function quietSpans(looks: Look[], hasChange: (stretch: number) => boolean) {
  const spans = [{ lengthM: 0, lengthMs: 0 }];
  for (const [index, after] of looks.slice(1).entries()) {
    const span = spans.at(-1)!;
    if (hasChange(index)) {
      spans.push({ lengthM: 0, lengthMs: 0 });
    } else {
      span.lengthM += after.distanceM - looks[index]!.distanceM;
      span.lengthMs += after.timeMs - looks[index]!.timeMs;
    }
  }
  return spans;
}
