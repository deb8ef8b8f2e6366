// Coordinates that are wrong, here or across the equator and the prime meridian. A page must tell
// the two places apart in just one way: by a minus, or by a letter or a word.

import { gistOf } from '../../failure.ts';
import { bug, quoted } from '../bug.ts';
import { cannotTell, type Check, found, needs } from '../check.ts';
import type { Line, WalkLog } from '../log.ts';
import { type Coordinate, coordinatesIn } from '../truth/coordinates.ts';
import { messageOf } from '../truth/signs.ts';

/** Another datum shifts a place by less. */
const SLACK_DEG = 0.01;
/** A figure that is coarser may be any number. */
const COARSEST_DEG = 1 / 60;
const NAMES = { lat: 'latitude', lon: 'longitude' };
/** A page that has both on the wrong figure has swapped them. */
const OTHERS_LETTER = { lat: 'E', lon: 'N' };

interface Shown extends Coordinate {
  /** The same on both walks. */
  key: string;
  line: Line;
  axis: keyof typeof NAMES;
  trueDeg: number;
}

export const wrongPosition: Check = {
  onClean({ still, mirrored }) {
    const here = shownIn(still);
    if (here.length === 0) return cannotTell('no coordinates were recognised');
    if (!mirrored) return needs('mirrored');
    const there = shownIn(mirrored);
    const pairs = here.flatMap((own) => {
      const other = there.find(({ key }) => key === own.key);
      return other ? { own, other } : [];
    });
    // A place that is written on the page is the same wherever it is opened.
    const moved = pairs.filter(({ own, other }) => own.line.text !== other.line.text);
    if (moved.length === 0) return cannotTell('no coordinates follow the position');

    const swapped = moved.filter(({ own }) => own.letter === OTHERS_LETTER[own.axis]);
    const bugs = moved.flatMap(({ own, other }) => {
      if (isOff(own)) return bugOf(own, howFarOff(own));
      if (isOff(other)) return bugOf(other, howFarOff(other), 'mirrored');
      if (new Set(swapped.map((each) => each.own.axis)).size === 2) {
        return bugOf(own, 'latitude and longitude are swapped');
      }
      if (own.hasMinus === other.hasMinus) {
        const isTold = messagesIn(still) !== messagesIn(mirrored);
        const how = 'it looks the same in both hemispheres';
        return isTold ? [] : own.trueDeg < 0 ? bugOf(own, how) : bugOf(other, how, 'mirrored');
      }
      if (own.letter === other.letter) return [];
      const how = 'it has both a minus and the letter that means one';
      return own.hasMinus ? bugOf(own, how) : bugOf(other, how, 'mirrored');
    });
    return found(...bugs);
  },
};

const messagesIn = ({ looks }: WalkLog) => looks.at(-1)!.lines.map(messageOf).join();

const offDeg = ({ deg, trueDeg }: Shown) => Math.abs(deg - Math.abs(trueDeg));
const isOff = (shown: Shown) => offDeg(shown) > shown.stepDeg + SLACK_DEG;
const howFarOff = (shown: Shown) => `the figure is off by ${offDeg(shown).toFixed(2)}°`;

/** The figures on the last screen that are within a degree or two of the latitude or the longitude. */
function shownIn({ looks, truth }: WalkLog): Shown[] {
  const place = truth.at(-1);
  if (!place) return [];
  const counts = new Map<string, number>();
  return looks.at(-1)!.lines.flatMap((line) =>
    coordinatesIn(line.text).flatMap((coordinate) => {
      const offOf = (axis: Shown['axis']) => Math.abs(coordinate.deg - Math.abs(place[axis]));
      const axis = offOf('lat') <= offOf('lon') ? 'lat' : 'lon';
      // Only minutes can be worked out wrongly, so a plain figure that is off is something else.
      const mostDeg = coordinate.hasMinutes ? 2 : coordinate.stepDeg + SLACK_DEG;
      if (coordinate.stepDeg > COARSEST_DEG || offOf(axis) > mostDeg) return [];
      const kind = `${gistOf(line.place)} ${axis}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return {
        ...coordinate,
        key: `${kind} ${counts.get(kind)}`,
        line,
        axis,
        trueDeg: place[axis],
      };
    }),
  );
}

function bugOf({ line: { place, text }, axis, trueDeg }: Shown, how: string, on?: 'mirrored') {
  const said = `The page shows ${quoted(text)} at a ${NAMES[axis]} of ${trueDeg.toFixed(4)}: ${how}`;
  return { ...bug('wrong-position', said, { about: how, site: gistOf(how), place }), on };
}
