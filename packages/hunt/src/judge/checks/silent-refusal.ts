import { gistOf } from '../../failure.ts';
import { bug } from '../bug.ts';
import { cannotTell, type Check, found, PASS } from '../check.ts';
import { DENIED, glancesIn, hasDelivered, linesIn, type References, type WalkLog } from '../log.ts';
import { during, fixesIn, hasOnly, truthAt } from '../truth/course.ts';
import { bugOfGauge, doing, valuesOn } from '../truth/gauge.ts';
import { gaugesOf } from '../truth/gauges.ts';
import { statesOf } from '../truth/signs.ts';
import { withUnit } from '../truth/units.ts';

/**
 * A page whose button was pressed owes an answer, to a refusal and to an error that ends its asking.
 * One that asks by itself may do without the position, but not show a speed as if it had one.
 */
export const silentRefusal: Check = {
  onVariant(walk, references) {
    const first = walk.setbacks?.find(
      ({ errorCode, answersPress, waiting }) => errorCode === DENIED || (answersPress && waiting),
    );
    const pretence = first && !first.isShown && pretenceIn(walk, references);
    const endsRun = first?.errorCode === DENIED && isOnByPress(walk, first.timeMs);
    if (!first?.answersPress && !endsRun)
      return pretence ? found(pretence) : cannotTell('no press was refused');
    if (first.isShown) return PASS;
    if (first.isForeseen && !hasDelivered(walk) && mayAskFirst(walk, references))
      return cannotTell('the page may have asked for the permission in its own words');
    const cause = first.errorCode === DENIED ? 'the refusal' : 'an error';
    const said = first.answersPress
      ? `A press asks for the position, and ${cause} changes nothing on the screen`
      : 'A press has started the tracking, and nothing on the screen changes when its permission is withdrawn';
    return found(bug('silent-refusal', said, { site: 'refusal' }));
  },
};

/**
 * It ends on words that it never shows while all is well. On an iPhone, which always says "prompt",
 * such a screen is up on the clean walk too, and nothing there changes.
 */
function mayAskFirst({ looks }: WalkLog, { clean }: References): boolean {
  const usual = linesIn(clean).map(({ text }) => text);
  const gists = new Set(usual.map(gistOf));
  const last = looks.at(-1)!.lines.map(({ text }) => text);
  const isOwn = (text: string) => /\p{L}{2}/u.test(text) && !gists.has(gistOf(text));
  return last.some(isOwn) || usual.every((text) => last.includes(text));
}

/** The user's last press was the one that made the page watch, and it has followed since. */
function isOnByPress(walk: WalkLog, timeMs: number): boolean {
  const press = walk.acts.findLast((act) => act.kind === 'press' && act.timeMs < timeMs);
  const since = { fromMs: press?.timeMs ?? Infinity, toMs: timeMs };
  return (
    press?.aim === 'start' &&
    press.isDone &&
    hasOnly({ ...walk, acts: [] }, since, 'permission-revoked') &&
    during(fixesIn(walk), since).length > 1
  );
}

/** The page has had no fix, and but for its numbers looks just as it does with fixes. */
function pretenceIn(walk: WalkLog, references: References) {
  const { clean } = references;
  const [gauge] = gaugesOf(references, 'speed');
  const last = glancesIn(walk).findLast(({ timeMs }) => truthAt(walk, timeMs)?.speedMps);
  if (!gauge || !last || hasDelivered(walk)) return undefined;
  const shown = valuesOn(walk, gauge).find(({ timeMs }) => timeMs === last.timeMs);
  const faceOf = (glance: typeof last) => [...statesOf(glance)].sort().join();
  const working = glancesIn(clean).filter(({ timeMs }) => timeMs > fixesIn(clean)[0]!.timeMs);
  if (!shown || !working.some((each) => faceOf(each) === faceOf(last))) return undefined;
  const { timeMs } = last;
  const truth = withUnit(gauge.unit, truthAt(walk, timeMs).speedMps!);
  const said = `The page ${doing(gauge, shown)} at a true ${truth}, with no sign that it was refused the position`;
  return bugOfGauge('silent-refusal', said, { log: walk, gauge, timeMs, about: 'refusal' });
}
