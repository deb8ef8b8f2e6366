import { InputError } from '../input-error.ts';
import { checkNesting } from '../limits.ts';
import { parseNumber } from './numbers.ts';

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? `${value}` : undefined;
export const numberOf = (value: unknown) =>
  typeof value === 'number' && Number.isFinite(value) ? value : parseNumber(textOf(value) ?? '');

export function brokenJson(detail: string, cause?: unknown): InputError {
  return new InputError(`The JSON is broken or cut off (${detail})`, 'Mend it or export it again', {
    cause,
  });
}

/** Python and others write these for numbers that JSON lacks. Strings are matched to pass over them. */
const NO_NUMBER = /("[^"\\]*(?:\\[^][^"\\]*)*"?)|[+-]?\b(?:nan|inf(?:inity)?)\b/gi;

/** A number that is none, such as `NaN`, is read as `null`. */
export function parseJson(text: string): unknown {
  checkJson(text);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const mended = text.replace(NO_NUMBER, (_, string?: string) => string ?? 'null');
    if (mended !== text) return parseJson(mended);
    throw brokenJson(describeSyntaxError(cause as SyntaxError, text), cause);
  }
}

const lineAt = (text: string, at: number) => text.slice(0, at).split('\n').length;

export function describeSyntaxError({ message }: SyntaxError, text: string): string {
  const onLine = (_: string, at: string) =>
    text.includes('\n') ? `on line ${lineAt(text, Number(at))}` : `at character ${at}`;
  return message.replace(/in JSON at position (\d+).*/, onLine).replace(/\p{Cc}/gu, ' ');
}

/** Refuses comments by name, and brackets that open without end, which would fill the memory. */
export function checkJson(text: string): void {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') inString = !inString;
    else if (mark === '\\') at++;
    else if (inString) continue;
    else if (mark === '[' || mark === '{') checkNesting(++depth);
    else if (mark === ']' || mark === '}') depth--;
    else if (mark === '`') throw brokenJson(`line ${lineAt(text, at)} has a Markdown fence`);
    else if (
      (mark === '/' || mark === '#') &&
      /^(\/[/*]|#)/.test(text.slice(at, at + 2)) &&
      text[at - 1] !== ':'
    ) {
      throw new InputError(
        `Line ${lineAt(text, at)} has a comment, which JSON does not allow`,
        'Remove the comment',
      );
    }
  }
}

const PLAIN_START = /^\s*(\{|\[\s*([[{\]]|$))/;
/** After a first value: more than a stray bracket, a field or a comment. */
const GOES_ON = /^,?\s*[^\s,`/#"\]}][^]*"/;
const VALUE_START = /(?:\[\s*)?\{\s*"/g;

/** `before` is the text that stands before a value on its line of a log. */
export interface Logged {
  value: unknown;
  before: string;
}

/** The one value of a JSON text, or each of those that a log has among its other text. */
export function* jsonValues(text: string, notices: string[]): Generator<Logged> {
  const start = text.slice(0, 2 ** 20);
  const isLog = PLAIN_START.test(start)
    ? GOES_ON.test(start.slice(endOfValue(start, 0)))
    : !/^\s*(\/[/*]|```)/.test(start);
  if (!isLog) return yield { value: parseJson(text), before: '' };
  const next = new RegExp(VALUE_START);
  for (let found, endOfLast = 0; (found = next.exec(text)); endOfLast = next.lastIndex) {
    const { index } = found;
    const end = endOfValue(text, index);
    if (end === Infinity && !/[\r\n]\s*\S/.test(text.slice(index))) {
      notices.push(`Left out line ${lineAt(text, index)}, which is cut off`);
      return;
    }
    const before = text
      .slice(endOfLast, index)
      .split(/[\r\n]/)
      .at(-1)!;
    try {
      yield { value: parseJson(text.slice(index, end)), before };
    } catch (error) {
      throw error instanceof InputError ? error.within(`Line ${lineAt(text, index)}`) : error;
    }
    next.lastIndex = end;
  }
}

/** Just past the bracket that closes the first one from `from` on. */
function endOfValue(text: string, from: number): number {
  for (let at = from, depth = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"')
      while (++at < text.length && text[at] !== '"') at += Number(text[at] === '\\');
    else if (mark === '[' || mark === '{') checkNesting(++depth);
    else if ((mark === ']' || mark === '}') && --depth === 0) return at + 1;
  }
  return Infinity;
}
