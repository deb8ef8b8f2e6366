// An error that still shows when the position has long been back.

import { gistOf } from '../failure.ts';
import type { Line, Notice } from './in-page/screen.ts';
import type { Look } from './tab.ts';

const SAYS_ERROR =
  /error|unavailable|not available|denied|timed? ?out|fail|lost|unable|cannot|can[’']?t|could ?n[o’']t|no (gps|signal|fix|position|location)|went wrong|fehler|erreur|errore|virhe|ошибка|错误|エラー/i;
const NAMED_ERROR = /error|danger|warn|fail|alert/i;
const OF_THE_PAST = /\b(last|previous|earlier|was|history|logs?|events)\b|\d:\d\d/i;
const IS_ROW = /^(li|td|textarea)\b|in (li|tr)\b/;
const DISMISSES = /close|dismiss|\bok\b|got it|[×✕✖]/i;

export const keyOf = ({ place, text }: Line) => gistOf(`${place} ${text}`);

/** Those that came with trouble, look like an error, and show at the end. `usual` has keys. */
export function lingeringErrors(looks: Look[], usual: Set<string>): Notice[] {
  const { lines, usage } = looks.at(-1)!;
  const shown = new Set(lines.map(keyOf));
  const isError = ({ text, names, label, isRed }: Notice) =>
    isRed ||
    NAMED_ERROR.test(names) ||
    SAYS_ERROR.test(`${label} ${text}`) ||
    usage.errorMessages.some((message) => message !== '' && text.includes(message));
  const isMeantToStay = ({ place, text, names, label, buttons }: Notice) =>
    OF_THE_PAST.test(`${names} ${label} ${text}`.replace(/([a-z])([A-Z])|_/g, '$1 $2')) ||
    IS_ROW.test(place) ||
    buttons.some((button) => DISMISSES.test(button));
  return looks
    .flatMap(({ troubleNotices }) => troubleNotices)
    .filter((notice) => shown.has(keyOf(notice)) && !usual.has(keyOf(notice)))
    .filter((notice) => isError(notice) && !isMeantToStay(notice));
}

/** All that the notice's element says. Another error changes it for a log or a counter. */
export function textsAt({ place }: Line, { lines }: Look): string {
  return JSON.stringify(lines.filter((line) => line.place === place).map(({ text }) => text));
}
