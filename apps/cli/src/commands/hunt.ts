import { parseArgs } from 'node:util';
import type { HuntPageOptions, Progress, Report, VaryOptions } from '@wayfield/hunt';
import { counted, formatClockTime, InputError, requirePosition } from '@wayfield/trace-format';
import { type Command, Option } from 'commander';
import { EXIT, interruption, notify, printable, showProgress } from '../terminal.ts';
import { numberIn, shard, wholeNumber, wholeNumberIn } from '../values.ts';
import { appFlags } from './flags.ts';

const SHOWN_LINES = 30;
const RESULTS = 'wayfield-hunt';
const EXIT_CODES = { passed: 0, failed: EXIT.failedCheck, unfinished: EXIT.badInput };

interface HuntFlags extends Omit<HuntPageOptions, 'shrinkRuns' | 'results'> {
  output: string;
  url?: string;
  shrink: number;
  timeout?: number;
  accept?: string;
}

const names = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean),
];

async function vary(file: string, flags: VaryOptions): Promise<void> {
  const { writeSuite } = await import('@wayfield/hunt');
  let diversity = 0;
  for await (const member of writeSuite(file, flags)) {
    console.log(printable(member.file));
    diversity += member.diversity;
  }
  notify(`${counted(flags.count, 'variant')}, with a context diversity of ${diversity} in all`);
}

function printReport({ headline, facts, cases, sections }: Report): void {
  notify(`${headline} (${facts.join(', ')})`);
  const lines = cases.flatMap(({ failure, changes, run, replay, isAccepted, id }) =>
    isAccepted
      ? [`Accepted: ${id}  ${failure.message}`]
      : [
          failure.message,
          `  with ${changes.join('; ') || 'no fault'}, on a run of ${formatClockTime(run.durationMs)}`,
          ...(failure.place ? [`  in ${failure.place}`] : []),
          `  ${replay}`,
        ],
  );
  for (const line of lines) console.log(printable(line));
  for (const { title, lines: said } of sections) {
    if (said.length === 1) notify(`${title}: ${said[0]}`);
    else [`${title}:`, ...said.map((line) => `  ${line}`)].forEach(notify);
  }
}

/** Refuses what would be ignored, and gives the hunt that the words ask for. */
function chooseHunt(file: string | undefined, command: string[], flags: HuntFlags, cli: Command) {
  const { url, at } = flags;
  if (url !== undefined && command.length > 0) {
    throw new InputError('A hunt takes a page or a command', 'Leave out --url, or the command');
  }
  if (file !== undefined && at) {
    throw new InputError(
      'The scenario already says where to walk',
      'Leave out --at, or the scenario',
    );
  }
  if (url !== undefined) return { url };
  const forPages = pageFlags().find((flag) => cli.getOptionValueSource(flag.attributeName()));
  if (forPages) {
    throw new InputError(`${forPages.long} is for a hunt in a page`, 'Add --url, or leave it out');
  }
  if (file !== undefined && command.length > 0) return { file };
  throw new InputError(
    'There is nothing to hunt in',
    'Give a page, like --url http://localhost:3000, or a scenario and your test after --',
  );
}

async function hunt(file: string | undefined, command: string[], flags: HuntFlags, cli: Command) {
  const signal = interruption();
  const { describeProgress, huntCommand, huntPage, openResults, UnchangedFailure } =
    await import('@wayfield/hunt');
  const results = await openResults(flags.output, flags);
  const chosen = chooseHunt(file, command, flags, cli);
  const options = {
    ...flags,
    shrinkRuns: flags.shrink,
    timeoutMs: flags.timeout && flags.timeout * 1000,
    results,
    signal,
    onProgress: (progress: Progress) =>
      showProgress(describeProgress(progress, flags.runs, chosen.url !== undefined)),
  };
  const hunting =
    chosen.url === undefined
      ? huntCommand(chosen.file, command, options)
      : huntPage(chosen.url, { ...options, scenario: file });
  const report = await hunting.catch((error: unknown) => {
    if (error instanceof UnchangedFailure && error.output) {
      error.output.split('\n').slice(-SHOWN_LINES).forEach(notify);
    }
    throw error;
  });
  printReport(report);
  notify(`The report is ${results.page}`);
  process.exitCode = signal.aborted ? EXIT.interrupted : EXIT_CODES[report.outcome];
}

/** Or CI would take the last hunt's green reports for this one's. Commander gave up half-way, so the words are read again. */
export async function afterMistypedHunt(args: string[]): Promise<void> {
  const options = { output: { type: 'string', short: 'o' }, shard: { type: 'string' } } as const;
  const { output = RESULTS, shard: part } = parseArgs({ args, options, strict: false }).values;
  const { removeReports } = await import('@wayfield/hunt');
  await removeReports(String(output), part === undefined ? part : shard(String(part)));
}

function pageFlags(): Option[] {
  return [
    new Option('--at <lat,lon>', 'where to walk, with no scenario').argParser((text) =>
      requirePosition(text),
    ),
    ...appFlags(),
    new Option('--submit-forms', 'let a form that the hunt submits go on to its next page'),
    new Option('--also <kinds>', 'of change beside the usual ones, like extreme').argParser(names),
  ];
}

function withChoiceFlags(command: Command): Command {
  return command
    .option('--seed <n>', 'of the choices; the same one gives the same variants', wholeNumber, 1)
    .option('--only <kinds>', 'of change, like seed,detour,graze or kinds of fault', names)
    .option('--skip <kinds>', 'of change, like shift,speed', names);
}

export function addHuntCommands(program: Command): void {
  const varyCommand = program
    .command('vary')
    .description('write a small, spread-out suite of variants of a scenario')
    .argument('<scenario>', 'a scenario or a track')
    .option('--count <n>', 'how many variants', wholeNumberIn(1, 1000), 12)
    .option('-o, --output <folder>', 'where they go', 'variants');
  withChoiceFlags(varyCommand).action(vary);

  const huntCommand = program
    .command('hunt')
    .description('find location bugs in a page, or the walks that break your test')
    .usage(
      '[scenario] --url <page> [options]\n       wayfield hunt <scenario> [options] -- <command...>',
    )
    .argument('[scenario]', 'a scenario or a track; a page can do without')
    .argument('[command...]', 'your test; it finds each variant at $WAYFIELD_SCENARIO')
    .option('--url <page>', 'a page or an HTML file, which is judged with no test')
    .option('--runs <n>', 'variants to try, in all shards together', wholeNumberIn(1, 100_000), 50)
    .option(
      '--jobs <n>',
      'runs at a time (default: 1; for a page, the cores and one more, up to 4)',
      wholeNumberIn(1, 64),
    )
    .option('--shard <i/n>', 'only the i-th of n parts of the variants', shard)
    .option(
      '--shrink <n>',
      'further runs that shrinking a failure may take',
      wholeNumberIn(0, 10_000),
      60,
    )
    .option(
      '--timeout <seconds>',
      'a longer run, or silence of a page, has failed',
      numberIn(0.1, 604_800),
    )
    .option('--bail', 'stop at the first failure')
    .option('--accept <file>', 'known findings, as in findings.txt, which fail nothing')
    .option('-o, --output <folder>', 'for the reports and the failing scenarios', RESULTS);
  withChoiceFlags(huntCommand).optionsGroup('With --url:');
  for (const flag of pageFlags()) huntCommand.addOption(flag);
  huntCommand.action(hunt);
}
