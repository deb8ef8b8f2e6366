import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { cannotStart, IN_OWN_GROUP, signalAll } from '@wayfield/workspace';
import spawn from 'cross-spawn';
import { onExit } from 'signal-exit';

const KEPT_CHARACTERS = 20_000;
/** For a test runner to close its browsers and servers, which are often outside its group. */
const GRACE_MS = 3000;

export interface Ending {
  /** The exit code, or the signal that ended it. */
  status: number | string;
  isTimedOut: boolean;
  /** Both streams, without colours. Of a long one, the start and the end. */
  output: string;
}

/** Runs a command with no shell, and leaves none of its processes behind. Rejects if aborted. */
export async function runCommand(
  [program = '', ...words]: string[],
  { env, timeoutMs, signal }: { env: NodeJS.ProcessEnv; timeoutMs: number; signal?: AbortSignal },
): Promise<Ending> {
  signal?.throwIfAborted();
  const child = spawn(program, words, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
    ...IN_OWN_GROUP,
  });
  const outputOf = collect(child);
  const closed = new Promise((resolve) => child.once('close', resolve));
  const forget = onExit(() => signalAll(child, 'SIGKILL'));

  let isTimedOut = false;
  let killer: NodeJS.Timeout | undefined;
  function stop() {
    signalAll(child, 'SIGINT');
    killer ??= setTimeout(signalAll, GRACE_MS, child, 'SIGKILL');
  }
  const timer = setTimeout(() => {
    isTimedOut = true;
    stop();
  }, timeoutMs);
  signal?.addEventListener('abort', stop);

  try {
    await once(child, 'exit');
  } catch (error) {
    throw cannotStart(program, error);
  } finally {
    signal?.removeEventListener('abort', stop);
    [timer, killer].forEach(clearTimeout);
    signalAll(child, 'SIGKILL');
    forget();
  }
  // A daemon that it started may hold the pipes open for ever.
  await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
  child.stdout?.destroy();
  child.stderr?.destroy();
  signal?.throwIfAborted();
  return { status: child.exitCode ?? String(child.signalCode), isTimedOut, output: outputOf() };
}

function collect({ stdout, stderr }: ChildProcess): () => string {
  let text = '';
  for (const stream of [stdout, stderr]) {
    stream?.setEncoding('utf8').on('data', (more: string) => {
      text += more;
      if (text.length <= 2 * KEPT_CHARACTERS) return;
      text = `${text.slice(0, KEPT_CHARACTERS)}\n[…]\n${text.slice(-KEPT_CHARACTERS)}`;
    });
  }
  return () => stripVTControlCharacters(text).trim();
}
