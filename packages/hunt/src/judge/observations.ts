// What is suspicious and may still be meant. It goes into the report, and fails nothing.

import { type Bug, quoted } from './bug.ts';
import { badValuesIn } from './checks/bad-value.ts';
import { dialogsIn } from './checks/dialog.ts';
import { errorsIn } from './checks/uncaught-error.ts';
import type { Look, References, WalkLog } from './log.ts';
import { fieldsIn } from './truth/fields.ts';
import { MEANINGS } from './truth/gauge.ts';
import { gaugesIn, isPlace } from './truth/gauges.ts';

const MOST_NUMBERS = 8;

export const symptomsIn = (look: Look) =>
  [errorsIn, dialogsIn, badValuesIn].flatMap((seenIn) => seenIn(look));

export function accuracyOn({ looks }: WalkLog): string[] {
  const { watches, wantsAccuracy } = looks.at(-1)?.usage ?? {};
  return watches && !wantsAccuracy
    ? ['The page watches without enableHighAccuracy, so a phone may give it rare and coarse fixes']
    : [];
}

/** Which of the page's changing speeds, lengths and angles were held against the truth, and which not. */
export function numbersIn({ survey }: References): string[] {
  if (!survey) return [];
  const lines = [...fieldsIn(survey).values()].flatMap((field) => {
    const { key, source, place, samples } = field;
    const last = samples.findLast(({ value }) => value) ?? samples.at(-1);
    if (!last || source !== 'text' || isPlace(field, survey)) return [];
    const named = `${quoted(last.text)} in ${place.split(' in ')[0]}`;
    const gauge = gaugesIn(survey).find((each) => each.key === key);
    if (gauge) return `${named} was judged as ${MEANINGS[gauge.meaning]}`;
    const isMeasure = last.unit && last.unit.dimension !== 'time';
    const changes = samples.some(({ value }) => value !== last.value);
    return isMeasure && changes ? `${named} was not recognised` : [];
  });
  return [...new Set(lines)].slice(0, MOST_NUMBERS);
}

/** What the clean walk shows besides its `bugs`. */
export function unrelatedIn(clean: WalkLog, bugs: Bug[]): string[] {
  const byGist = new Map(clean.looks.flatMap(symptomsIn).map((each) => [each.gist, each.message]));
  return [...byGist]
    .filter(([gist]) => !bugs.some((each) => 'gist' in each && each.gist === gist))
    .map(([, message]) => `${message}, also when nothing goes wrong with the position`);
}
