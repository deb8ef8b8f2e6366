import { localTimeAt, pastTheEnd, runTimeOf } from '@wayfield/sim';
import { exportTrace } from '@wayfield/trace-format';
import { encodeWorld, FileWorld, hasRealAddresses } from '@wayfield/world';
import { naming } from '../errors.ts';
import { type LoadOptions, openRunFile } from '../load.ts';
import { playedEvents } from '../playable.ts';
import type { Locate } from '../setup.ts';
import { type Entry, writeArchive } from './archive.ts';
import { PACKED_SCENARIO, PACKED_TRACE } from './pack.ts';
import { type Contents, trim } from './trim.ts';
import { wholeRun } from './whole-run.ts';

export interface PackOptions extends LoadOptions {
  /** Whatever happens before `fromMs` or after `toMs` is left out. */
  fromMs?: number;
  toMs?: number;
  /** Likewise, as text: a time into the run, or a time of day. */
  from?: string;
  to?: string;
}

const PACKED_WORLD = 'run.world.json';
const PACKED_ORBITS = 'run.orbits';
const REAL_NAMES =
  'The pack holds real WiFi or Bluetooth names and addresses; "world survey --anonymize" replaces them.';

function entriesOf({ setup, run, trackFiles }: Contents): Entry[] {
  const { scenario, world, orbits } = setup;
  // A track's own name may say whose it is.
  const packedTrack = (track: string) =>
    `track-${trackFiles.findIndex(([name]) => name === track) + 1}.trace.jsonl`;
  const packed = {
    ...scenario,
    $schema: undefined,
    world: world instanceof FileWorld ? PACKED_WORLD : world?.name,
    orbits: orbits && PACKED_ORBITS,
    devices: scenario.devices.map((device) => ({
      ...device,
      track: device.track && packedTrack(device.track),
    })),
  };
  // The offset lets the receiver give a time of day as the sender would.
  const header = run.timeZone ? { ...run.header, start: localTimeAt(run, 0) } : run.header;
  const entries: Entry[] = [
    [PACKED_SCENARIO, [`${JSON.stringify(packed, null, 2)}\n`]],
    [PACKED_TRACE, exportTrace(header, playedEvents(run), 'trace')],
    ...trackFiles.map(([name, contents]): Entry => [packedTrack(name), contents]),
  ];
  if (world instanceof FileWorld) entries.push([PACKED_WORLD, [encodeWorld(world.data)]]);
  if (orbits) entries.push([PACKED_ORBITS, [orbits]]);
  return entries;
}

/** One file with all that it takes to play, study and edit a run elsewhere. */
export async function createPack(
  path: string,
  options: PackOptions = {},
  locate?: Locate,
): Promise<{ bytes: Uint8Array; notices: string[] }> {
  const source = await openRunFile(path, options, locate);
  const [setup, run] = [await source.setup(), await source.playable()];
  const [from, to] = [options.from, options.to].map((text) =>
    text === undefined ? undefined : runTimeOf(run, text, options.timeZone),
  );
  const { fromMs = from?.timeMs ?? 0, toMs = to?.timeMs ?? Infinity } = options;
  if (from && fromMs > run.durationMs) throw pastTheEnd(run, fromMs, 'Give an earlier --from');
  const contents = await naming(path, () =>
    fromMs === 0 && toMs >= run.durationMs
      ? wholeRun(setup, run, source.neighbours)
      : trim(setup, run, { fromMs, toMs }),
  );
  const { world } = contents.setup;
  const notices = contents.run.notices.concat(
    from?.notice ?? [],
    to?.notice ?? [],
    to && toMs > run.durationMs ? pastTheEnd(run, toMs, 'Its end is kept').message : [],
    world instanceof FileWorld && hasRealAddresses(world.data) ? REAL_NAMES : [],
  );
  return { bytes: await writeArchive(entriesOf(contents)), notices };
}
