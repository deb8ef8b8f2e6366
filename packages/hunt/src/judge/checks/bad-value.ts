import { unescape } from 'node:querystring';
import { gistOf } from '../../failure.ts';
import { bug, quoted } from '../bug.ts';
import type { Line, Look } from '../log.ts';
import { type Symptom, symptomCheck } from '../symptom.ts';

/** What a computation leaves when it lacked a value. */
const LEFTOVERS = [
  /NaN|Invalid Date|\[object \w+\]/,
  // Not where the browser's error names it, or it begins a name.
  /undefined(?! is not)|Infinity(?! \p{Lu})/u,
  // A page may show a raw field, but no null has a unit.
  /null(?= ?(°|(k?m|mph|ft|kn|kts)\b))/,
];
const LEFTOVER = String.raw`(?<![A-Za-z\d]|\bof )(${LEFTOVERS.map(({ source }) => source).join('|')})(?![A-Za-z\d]{5})`;
/** HTML that was set as text. Markup to copy has only the four that are left out. */
const ENTITY = /&(?!amp;|[lg]t;|quot;)[a-z]{2,8};/;
/** Seconds that were rounded up, and not carried. */
const SIXTY = /\d[:'′]60(?=["″]| ?(min|\/)|\s*$)/;
/** On the screen. */
export const BAD_VALUE = new RegExp(`${LEFTOVER}|${ENTITY.source}|${SIXTY.source}`, 'u');
const CONTEXT_CHARACTERS = 40;

export function badValuesIn({ badLines, requests }: Look): Symptom[] {
  return [...badLines.map(shown), ...requests.flatMap(sent)];
}

export const badValue = symptomCheck(badValuesIn);

function shown({ place, text }: Line): Symptom {
  const about = `${place} ${text}`;
  const details = { about, site: gistOf(place), place };
  return { ...bug('bad-value', `The page shows ${quoted(text)}`, details), gist: gistOf(about) };
}

function sent({ method, url, body }: Look['requests'][number]): Symptom[] {
  const text = `${unescape(url)} ${body}`.replaceAll('Invalid+Date', 'Invalid Date');
  return Array.from(text.matchAll(new RegExp(LEFTOVER, 'gu')), ({ 0: value, index }) => {
    const { pathname } = new URL(url);
    const field = /[\w-]*\W*$/.exec(text.slice(Math.max(0, index - CONTEXT_CHARACTERS), index))![0];
    const message = `The page sends ${quoted(field + value)} in a request to ${pathname}`;
    const about = `${pathname} ${field}${value}`;
    const details = { about, output: `${method} ${url}\n${body}`.trim(), site: gistOf(pathname) };
    return { ...bug('bad-value', message, details), gist: gistOf(about) };
  });
}
