import { hostname } from 'node:os';
import type { OpenTargets } from '@wayfield/agent';
import { type Bridge, type OwnFile, startBridge } from '@wayfield/bridge';
import { isStuck, type TargetStatus } from '@wayfield/protocol';
import { ignore } from '@wayfield/targets';
import type { Outline } from '@wayfield/workspace';
import { type PlayOptions, playToTargets } from './play.ts';
import { aborted, notify, showProgress } from './terminal.ts';
import { runInOurPlace } from './user-command.ts';

/** How long the last fixes may hold up a run that does not depend on them. */
const LAST_FIXES_MS = 500;

interface Options extends PlayOptions {
  command: string[];
  /** Leaves the run at its start, for the command to play. */
  paused?: boolean;
  /** Waits for all that is queued when the command ends. */
  strict?: boolean;
  signal: AbortSignal;
}

/**
 * Plays while a command runs, on the clock of a bridge that it can steer. There is no `code` if the
 * command was not started: `signal` came first, or those `targets` refused the first fix.
 */
export async function playAround(file: OwnFile, outline: Outline, options: Options) {
  const bridge = await startBridge({
    workspace: '.',
    port: 0,
    file,
    unwatched: true,
    onProgress: ({ message }) => showProgress(message),
    notify,
  });
  const { code, first, targets } = await playToTargets(outline, options, {
    onChange: (open) => report(bridge, open),
    conduct: (open) => accompany(bridge, open, options),
  }).finally(bridge.close);
  if (code === undefined) return { targets: first.filter(hasRefused) };
  // A feed has nobody to give its first fix to before the command connects, and repeats it then.
  const lost = ({ spec, dropped }: TargetStatus) =>
    Math.max(0, dropped - (first.find((target) => target.spec === spec)?.dropped ?? 0));
  return { code, targets: targets.map((each) => ({ ...each, dropped: lost(each) })) };
}

const hasRefused = (target: TargetStatus) =>
  isStuck(target) || (target.sent === 0 && !!target.uploads?.refused);

/** To the command, our targets are those of the bridge's one agent. */
function report({ agents }: Bridge, open: OpenTargets): void {
  agents.update('own', { name: hostname(), offers: [], targets: open.statuses }, open);
}

async function sendFirstFix({ playback, agents }: Bridge, options: Options) {
  const { speed = 1, fromMs = 0, loop = false } = options;
  await playback.execute({ type: 'load' });
  await playback.execute({ type: 'speed', speed });
  await playback.execute({ type: 'loop', loop });
  await playback.execute({ type: 'seek', timeMs: fromMs });
  await playback.caughtUp();
  await agents.flush();
}

async function accompany(bridge: Bridge, open: OpenTargets, options: Options) {
  const { command, paused, startAt, strict, signal } = options;
  const { playback } = bridge;
  playback.on('batch', (batch) => open.hear(batch));
  playback.on('stop', () => open.runs.all.forEach(({ last }) => open.forget(last.run)));
  report(bridge, open);
  await Promise.race([sendFirstFix(bridge, options), aborted(signal)]);
  const first = open.statuses;
  if (signal.aborted || first.some(hasRefused)) return { first, limitMs: 0, code: undefined };

  if (startAt) await playback.execute({ type: 'play', at: startAt.toISOString() });
  const ended = runInOurPlace(command, { WAYFIELD_API: `${bridge.url}/api` });
  // A feed's first client may be the command itself.
  const isHeard =
    !paused &&
    !startAt &&
    (await Promise.race([open.waitForReceivers().then(() => true), ended.then(ignore)]));
  // The command may have stopped the run by now.
  if (isHeard) await playback.execute({ type: 'play' }).catch(ignore);
  const code = await ended;
  await playback.execute({ type: 'pause' }).catch(ignore);
  return { first, code, limitMs: strict && code === 0 ? undefined : LAST_FIXES_MS };
}
