import { once } from 'node:events';

export const EXIT = { failedCheck: 1, badInput: 2, interrupted: 130 };

/** Names from users' files must not reach the terminal as its control codes. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : '';

export function notify(line: string): void {
  process.stderr.write(`${CLEAR_LINE}${printable(line)}\n`);
}

const LOG_PROGRESS_EVERY_MS = 10_000;
let lastLoggedMs = -Infinity;

/** One line that rewrites itself in a terminal. A log gets a line now and then. */
export function showProgress(line: string): void {
  if (process.stderr.isTTY) {
    process.stderr.write(CLEAR_LINE + printable(line).slice(0, (process.stderr.columns || 80) - 1));
  } else if (performance.now() - lastLoggedMs >= LOG_PROGRESS_EVERY_MS) {
    lastLoggedMs = performance.now();
    notify(line);
  }
}

export function printTable(rows: [label: string, value: string][]): void {
  const width = Math.max(...rows.map(([label]) => label.length));
  for (const [label, value] of rows) console.log(printable(`${label.padEnd(width)}  ${value}`));
}

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** npm hands on a Ctrl-C that the terminal has already sent to us too. */
const ECHO_MS = 1000;

/**
 * Aborts at Ctrl-C or its like, which leaves time to restore the devices, or else after `limitMs`.
 * A second Ctrl-C exits.
 */
export function interruption(limitMs?: number): AbortSignal {
  const controller = new AbortController();
  if (limitMs !== undefined) setTimeout(() => controller.abort(), limitMs).unref();
  let firstMs: number | undefined;
  for (const name of STOP_SIGNALS) {
    process.on(name, () => {
      firstMs ??= performance.now();
      if (performance.now() - firstMs > ECHO_MS) process.exit(EXIT.interrupted);
      controller.abort();
    });
  }
  return controller.signal;
}

export async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}

const PROGRESS_EVERY_MS = process.stderr.isTTY ? 1000 : LOG_PROGRESS_EVERY_MS;
let ownProgresses = 0;

/** Runs `work`, and shows its latest message if it takes long. */
export async function withProgress<Result>(
  message: string,
  work: (onProgress: (progress: { message: string }) => void) => Promise<Result>,
): Promise<Result> {
  const timer = setInterval(() => message && showProgress(message), PROGRESS_EVERY_MS);
  ownProgresses++;
  try {
    return await work((progress) => (message = progress.message));
  } finally {
    ownProgresses--;
    clearInterval(timer);
    process.stderr.write(CLEAR_LINE);
  }
}

/** Shows the wait for a tile server in any command that has no progress of its own. */
export function tileProgress(): (open: number, ended: number) => void {
  let timer: NodeJS.Timeout | undefined;
  let line = '';
  let isShown = false;
  function show(): void {
    isShown = ownProgresses === 0;
    if (isShown) showProgress(line);
  }
  return (open, ended) => {
    line = `Loading the map, with ${ended} of ${open + ended} requests done`;
    if (open > 0) return void (timer ??= setInterval(show, PROGRESS_EVERY_MS).unref());
    clearInterval(timer);
    if (isShown) process.stderr.write(CLEAR_LINE);
    [timer, isShown] = [undefined, false];
  };
}
