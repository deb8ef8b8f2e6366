import { type PinOptions, pinScenario } from '@wayfield/workspace';
import type { Command } from 'commander';
import { notify, withProgress } from '../terminal.ts';
import { withSimulationFlags } from './flags.ts';

async function pin(file: string, options: PinOptions): Promise<void> {
  const { notices } = await withProgress(`Pinning ${file}`, (onProgress) =>
    pinScenario(file, options, undefined, onProgress),
  );
  notices.forEach(notify);
}

export function addPinCommand(program: Command): void {
  const command = program
    .command('pin')
    .description('keep what a scenario needs of the planet beside it, for the same run for good')
    .argument('<scenario>', 'one on earth, or a track with --world earth')
    .option('--refresh', 'start anew from the map as it is now');
  withSimulationFlags(command).action(pin);
}
