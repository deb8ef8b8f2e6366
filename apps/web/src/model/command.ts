import { type Launch, partsOf, specOf } from '@wayfield/protocol';
import { commandLine } from '@wayfield/trace-format';
import { launchesBrowser } from './assignment.ts';
import { isTracePath } from './paths.ts';

/** A CI machine has no screen to open a window on. */
function headless(spec: string): string {
  const parts = partsOf(spec);
  return launchesBrowser(parts)
    ? specOf({ ...parts, options: { headless: '', ...parts.options } })
    : spec;
}

/** The line that repeats a run from the workspace's folder. Without targets it writes the trace. */
export function playCommand(
  { program, shell }: Launch,
  path: string,
  { specs, speed = 1, loop }: { specs: string[]; speed?: number; loop?: boolean },
): string {
  const file = path.startsWith('-') ? `./${path}` : path;
  const flags = specs.flatMap((spec) => ['--to', headless(spec)]);
  if (speed !== 1) flags.push('--speed', `${speed}`);
  if (loop) flags.push('--loop');
  const withoutTargets = isTracePath(path)
    ? ['convert', file, '--to', 'trace']
    : ['simulate', file];
  const words = specs.length > 0 ? ['play', file, ...flags] : withoutTargets;
  return commandLine([...program, ...words], shell);
}
