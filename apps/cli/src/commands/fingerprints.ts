import { fingerprintCsv, SIGNALS } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import { type LoadOptions, loadSurroundings, writeOutput } from '@wayfield/workspace';
import { BeyondPin, type Bounds, Earth, withMap } from '@wayfield/world';
import { type Command, Option } from 'commander';
import { box, numberIn, wholeNumber } from '../values.ts';
import { outputFlag } from './flags.ts';

interface FingerprintFlags extends LoadOptions {
  bbox?: Bounds;
  spacing: number;
  levels: number[];
  repeats: number;
  output?: string;
}

async function fingerprints(name: string, flags: FingerprintFlags): Promise<void> {
  const { bbox: bounds, spacing: spacingM, levels, repeats } = flags;
  const setup = await loadSurroundings(name, flags);
  const surveyed = setup.world instanceof Earth ? setup.world.survey?.bounds : undefined;
  const request = { bounds: bounds ?? surveyed, spacingM, levels, repeats };
  const csv = await withMap(() => fingerprintCsv(setup, request)).catch((error: unknown) => {
    if (!(error instanceof BeyondPin)) throw error;
    throw new InputError(error.problem, 'Give a --bbox along the route, or "earth" as the file');
  });
  await writeOutput(csv, flags.output);
}

const levelList = (text: string) => text.split(',').map((level) => wholeNumber(level.trim()));
const repeatCount = (text: string) => numberIn(1, 1000)(String(wholeNumber(text)));

export function addFingerprintCommand(program: Command): void {
  program
    .command('fingerprints')
    .description('write labelled WiFi scans over an area as CSV, to train indoor positioning on')
    .argument('<file>', 'earth, a world, a bundled name or a scenario')
    .option('--bbox <west,south,east,north>', 'instead of the whole world', box)
    .option('--spacing <metres>', 'between scans', numberIn(0.5, 1000), 10)
    .option('--levels <list>', 'like 0,1,2; upper floors only inside buildings', levelList, [0])
    .option('--repeats <n>', 'scans at each spot', repeatCount, 1)
    .option('--seed <n>', 'for fading and missed beacons', wholeNumber)
    .addOption(new Option('--signal <signal>', 'perfect turns both off').choices(SIGNALS))
    .addOption(outputFlag())
    .action(fingerprints);
}
