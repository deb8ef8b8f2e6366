import { localTimeAt, pastTheEnd, runTimeOf } from '@wayfield/sim';
import { exportTrace } from '@wayfield/trace-format';
import { Earth, encodeWorld, hasRealAddresses, withMap } from '@wayfield/world';
import { fileOf } from '../earth.ts';
import { naming } from '../errors.ts';
import { type LoadOptions, openRunFile } from '../load.ts';
import { playedEvents } from '../playable.ts';
import { type Locate, resolveAmong } from '../setup.ts';
import { Pinning } from '../tiles/pin.ts';
import { type Entry, writeArchive } from './archive.ts';
import { Pack, PACKED_PIN, PACKED_SCENARIO, PACKED_TRACE } from './pack.ts';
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

/** The scenario and the files that it names. */
function sourcesOf({ setup, trackFiles }: Contents): Entry[] {
  const { scenario, world, orbits } = setup;
  const file = fileOf(world);
  // A track's own name may say whose it is.
  const packedTrack = (track: string) =>
    `track-${trackFiles.findIndex(([name]) => name === track) + 1}.trace.jsonl`;
  const packed = {
    ...scenario,
    $schema: undefined,
    world: file ? PACKED_WORLD : world?.name,
    pin: undefined,
    orbits: orbits && PACKED_ORBITS,
    devices: scenario.devices.map((device) => ({
      ...device,
      track: device.track && packedTrack(device.track),
    })),
  };
  const entries: Entry[] = [
    [PACKED_SCENARIO, [`${JSON.stringify(packed, null, 2)}\n`]],
    ...trackFiles.map(([name, text]): Entry => [packedTrack(name), [...text]]),
  ];
  if (file) entries.push([PACKED_WORLD, [encodeWorld(file.data)]]);
  if (orbits) entries.push([PACKED_ORBITS, [orbits]]);
  return entries;
}

/** Of the scenario as it is packed, so that the tiles tell no more than that does. */
async function pinOf(sources: Entry[], earth: Earth, name: string): Promise<Uint8Array> {
  const pack = await Pack.open(await writeArchive(sources), name);
  const pinning = new Pinning(earth.tiles);
  const around = { ...pack, planet: async () => pinning.tiles };
  return (await pinning.pin(await resolveAmong({ scenario: pack.scenario }, around))).bytes;
}

async function entriesOf(contents: Contents, name: string): Promise<Entry[]> {
  const {
    setup: { world },
    run,
  } = contents;
  // The offset lets the receiver give a time of day as the sender would.
  const header = run.timeZone ? { ...run.header, start: localTimeAt(run, 0) } : run.header;
  const sources = sourcesOf(contents);
  const entries = sources.toSpliced(1, 0, [
    PACKED_TRACE,
    exportTrace(header, playedEvents(run), 'trace'),
  ]);
  if (world instanceof Earth) entries.push([PACKED_PIN, await pinOf(sources, world, name)]);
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
    withMap(() =>
      fromMs === 0 && toMs >= run.durationMs
        ? wholeRun(setup, run, source.neighbours)
        : trim(setup, run, { fromMs, toMs }),
    ),
  );
  const file = fileOf(contents.setup.world);
  const notices = contents.run.notices.concat(
    from?.notice ?? [],
    to?.notice ?? [],
    to && toMs > run.durationMs ? pastTheEnd(run, toMs, 'Its end is kept').message : [],
    file && hasRealAddresses(file.data) ? REAL_NAMES : [],
  );
  return { bytes: await writeArchive(await entriesOf(contents, path)), notices };
}
