import { lineWriter, openNmeaFeed, Recorder, recordNmea } from '@wayfield/workspace';
import { type Command, InvalidArgumentError } from 'commander';
import { endOfOutput } from '../standard-output.ts';
import { aborted, EXIT, interruption, notify, showProgress } from '../terminal.ts';
import { clockTimeMs, formatClockTime, port } from '../values.ts';
import { certFlag, keyFlag } from './flags.ts';
import { announce, type ListenFlags, listenOptionsOf } from './hosts.ts';

interface RecordFlags extends ListenFlags {
  output?: string;
  for?: number;
}

const PROGRESS_EVERY_MS = 500;
const LONGEST_MS = 500 * 3_600_000;

function lengthMs(text: string): number {
  const timeMs = clockTimeMs(text);
  if (timeMs > 0 && timeMs <= LONGEST_MS) return timeMs;
  throw new InvalidArgumentError('Give a time from 00:01 to 500:00:00.');
}

function describeProgress({ fixes, last }: Recorder): string {
  if (!last) return 'Waiting for the first fix';
  const where = last.type === 'fix' ? `${last.lat},${last.lon}` : 'no fix';
  return `${formatClockTime(last.timeMs)}  ${fixes} recorded  ${where}`;
}

async function fromPage(recorder: Recorder, flags: RecordFlags, stop: AbortSignal): Promise<void> {
  const { servePage } = await import('@wayfield/bridge');
  const page = await servePage(recorder, listenOptionsOf(flags));
  announce('The recording page', page.link, flags.host);
  await Promise.race([page.finished, aborted(stop)]).finally(page.close);
}

async function record(source: string, flags: RecordFlags): Promise<void> {
  const recorder = new Recorder(lineWriter(flags.output));
  const feed = source === 'page' ? undefined : await openNmeaFeed(source);
  const stop = AbortSignal.any([interruption(flags.for), endOfOutput()]);
  const progress = setInterval(() => showProgress(describeProgress(recorder)), PROGRESS_EVERY_MS);
  try {
    if (feed) (await recordNmea(feed, recorder, stop)).forEach(notify);
    else await fromPage(recorder, flags, stop);
  } finally {
    clearInterval(progress);
  }
  if (recorder.last) return notify(describeProgress(recorder));
  notify('wayfield: No fix came, so nothing was written. Check that the device has a position.');
  process.exitCode = EXIT.failedCheck;
}

export function addRecordCommand(program: Command): void {
  program
    .command('record')
    .description('write a trace of what a real receiver or phone reports, until Ctrl-C')
    .argument('<source>', 'nmea:[HOST:]PORT, gpsd[:[HOST:]PORT], page, or - for standard input')
    .option('-o, --output <file>', 'a new file, instead of standard output')
    .option('--for <time>', 'stop after [h:]mm:ss', lengthMs)
    .option('--port <port>', 'of the page; 0 takes any free one', port, 4748)
    .option('--host [address]', 'serve the page there, or on every address')
    .addOption(certFlag('serve the page over https, as other machines need'))
    .addOption(keyFlag())
    .action(record);
}
