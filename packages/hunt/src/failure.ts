import { createHash } from 'node:crypto';

export interface Failure {
  /** One line that says what went wrong. */
  message: string;
  /** The same for failures that are alike, and fit for a file's name. */
  signature: string;
  output: string;
  /** The spot in the app that went wrong, if known. Failures there are one bug, whatever led to it. */
  site?: string;
}

const LONGEST_MESSAGE = 300;
/** The surest sign of the telling line first. */
const SIGNS = [
  /^(E\s+)?[\w.$]*(Error|Exception|Failure)\b.*?:|panicked at|^panic:|^E\s+assert/,
  /^[\w./-]+\.\w+:\d+: /,
  /\b(error|fail(ed|ure)?|not ok|assert\w*|expected)\b/i,
];
const SOURCE_LINE = /[\w.-]+\.[a-z]{1,5}:\d+/;

/** Failures are alike if their telling lines differ only in numbers, and one place raised them. */
export function failureOf(output: string, fallback: string): Failure {
  const lines = output.split('\n').map((line) => line.trim());
  const index =
    SIGNS.map((sign) => lines.findIndex((line) => sign.test(line))).find((at) => at >= 0) ??
    lines.findLastIndex(Boolean);
  const message = lines[index]?.slice(0, LONGEST_MESSAGE) ?? fallback;
  const place = SOURCE_LINE.exec(lines.slice(index).join('\n'))?.[0];
  return failureCalled(message, output, place);
}

export function failureCalled(message: string, output: string, place = ''): Failure {
  return { message, signature: shortHash(`${gistOf(message)} ${place}`), output };
}

/** The text without the numbers and ids that differ from one run to the next. */
export function gistOf(text: string): string {
  return text.replace(/\b[\da-f]{8,}\b|-?\d+([.,]\d+)*(e[-+]?\d+)?/gi, '#');
}

export function shortHash(text: string | Uint8Array): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 6);
}
