import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { cannotStart, IN_OWN_GROUP, signalAll } from '@wayfield/workspace';
import spawn from 'cross-spawn';
import { STOP_SIGNALS } from './terminal.ts';

/** For a test runner to tidy up. GitHub allows a cancelled step 7.5 s. */
const GRACE_MS = 5000;
const LAST_OUTPUT_MS = 200;

/** Runs a command as if it had been typed in our place, and gives its exit code as a shell does. */
export async function runInOurPlace(
  [program = '', ...words]: string[],
  env: NodeJS.ProcessEnv,
): Promise<number> {
  // Only the terminal's own group may read it, and the terminal sends all of that group its Ctrl-C.
  const isInTerminal = process.stdin.isTTY;
  // A daemon that inherited a CI step's pipes would keep the step open.
  const output = [process.stdout, process.stderr].map(({ isTTY }) => (isTTY ? 'inherit' : 'pipe'));
  const child = spawn(program, words, {
    env: { ...process.env, ...env },
    stdio: ['inherit', ...output],
    ...(!isInTerminal && IN_OWN_GROUP),
  });
  for (const [from, to] of outputsOf(child)) {
    // Once our reader is gone, so is the command's. It would otherwise wait for us for ever.
    from?.pipe(to, { end: false }).once('error', () => from.destroy());
  }
  const closed = new Promise((resolve) => child.once('close', resolve));

  const send = (name: NodeJS.Signals) => (isInTerminal ? child.kill(name) : signalAll(child, name));
  const kill = () => send('SIGKILL');
  let killer: NodeJS.Timeout | undefined;
  function passOn(name: NodeJS.Signals) {
    if (!killer && !(isInTerminal && name === 'SIGINT')) send(name);
    killer ??= setTimeout(kill, GRACE_MS);
  }
  for (const name of STOP_SIGNALS) process.on(name, passOn);
  process.on('exit', kill);
  try {
    await once(child, 'exit');
  } catch (error) {
    throw cannotStart(program, error);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, passOn);
    process.off('exit', kill);
    clearTimeout(killer);
    if (killer) kill();
  }
  await passOnLastOutput(child, closed);
  return child.exitCode ?? 128 + constants.signals[child.signalCode ?? 'SIGKILL'];
}

const outputsOf = ({ stdout, stderr }: ChildProcess) =>
  [
    [stdout, process.stdout],
    [stderr, process.stderr],
  ] as const;

async function passOnLastOutput(child: ChildProcess, closed: Promise<unknown>) {
  // However slowly we are read, what the command wrote is taken now.
  for (const [from, to] of outputsOf(child)) {
    from
      ?.unpipe()
      .on('data', (chunk: Buffer) => to.write(chunk))
      .resume();
  }
  await Promise.race([closed, delay(LAST_OUTPUT_MS, undefined, { ref: false }).then(nextTurn)]);
  for (const [from] of outputsOf(child)) from?.destroy();
}
