import type { OwnFile } from '@wayfield/bridge';
import { SIGNALS } from '@wayfield/sim';
import { type LoadOptions, sparing } from '@wayfield/workspace';
import { MODES } from '@wayfield/world';
import { type Command, Option } from 'commander';
import { notify } from '../terminal.ts';
import { repeated, shard, wholeNumber } from '../values.ts';
import { withReadingFlags } from './reading-flags.ts';

export const outputFlag = () =>
  new Option('-o, --output <file>', 'write here, not to standard output; .gz compresses');

export const modeFlag = () =>
  new Option(
    '--mode <mode>',
    'how to travel, where a leg does not say; the pace of a track without times',
  ).choices(MODES);

export const asFlag = () =>
  new Option('--as <how>', 'path simulates signals along a recording').choices([
    'recorded',
    'path',
  ]);

export const targetFlag = () =>
  new Option('--to <target>', 'like chromium:URL or nmea:PORT; may repeat').argParser(repeated);

export const tokenFlag = (description: string) =>
  new Option('--token <token>', description).env('WAYFIELD_TOKEN');

export const shardFlag = () =>
  new Option('--shard <i/n>', "only the i-th of n parts of a scenario's devices").argParser(shard);

export const certFlag = (description: string) => new Option('--cert <file>', description);

export const keyFlag = () =>
  new Option('--key <file>', "the certificate's key, if it is in a file of its own");

/** The variant that a hunt wants played instead. It has a seed of its own. */
export function huntedFile(options: LoadOptions = {}): OwnFile | undefined {
  const path = process.env.WAYFIELD_SCENARIO;
  if (!path) return undefined;
  notify(`Playing ${path} instead, as WAYFIELD_SCENARIO asks.`);
  return { path, options: { ...options, seed: undefined }, isVariant: true };
}

export function withSimulationFlags(command: Command): Command {
  command
    .option('--world <world>', "earth, a bundled name or a world file, instead of the scenario's")
    .option('--seed <n>', "instead of the scenario's", wholeNumber)
    .addOption(new Option('--signal <signal>', 'perfect turns all noise off').choices(SIGNALS))
    .addOption(modeFlag())
    .option('--snap', "take a track as the true path, moved onto the world's streets");
  return withReadingFlags(command);
}

/** Refuses an `-o` that names one of the command's own inputs. A survey may update its world. */
export async function spareInputs(command: Command): Promise<void> {
  const { output, world, track, terrain, survey } = command.opts();
  if (output === undefined) return;
  const files = command.args.slice(command.name() === 'survey' ? 1 : 0);
  const inputs = [...files, world, track, terrain, survey]
    .flat()
    .filter((input) => typeof input === 'string');
  await Promise.all(inputs.map(sparing(output)));
}
