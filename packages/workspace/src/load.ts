import { basename } from 'node:path';
import {
  checkScenario,
  devicesOf,
  type Given,
  readScenario,
  type Setup,
  type Shard,
  shardOf,
  type Signal,
  Simulation,
} from '@wayfield/sim';
import {
  decodeText,
  InputError,
  type Reading,
  readingIn,
  readRecording,
  type Recording,
} from '@wayfield/trace-format';
import { type Mode, withMap } from '@wayfield/world';
import { mapLoading } from './earth.ts';
import { naming } from './errors.ts';
import { followersOf } from './followers.ts';
import { openInput } from './input.ts';
import { isLongTrace, openLongTrace } from './long-trace.ts';
import { Pack } from './pack/pack.ts';
import { asRecorded, type Playable } from './playable.ts';
import type { Progress } from './progress.ts';
import {
  anywhere,
  type Around,
  around,
  findWorldFile,
  type Locate,
  type Planet,
  resolveAmong,
} from './setup.ts';
import { mapIsNoWorld } from './worlds.ts';

/** The reading options apply to a track, or to every track of a scenario. */
export interface LoadOptions extends Omit<Reading, 'device'> {
  /** `earth`, a bundled name, or a path relative to the working folder. */
  world?: string;
  seed?: number;
  signal?: Signal;
  /** For every device of a scenario, and the pace of a track that has no times. */
  mode?: Mode;
  /**
   * A track, trace or pack is played as `recorded`, unless its `path` is to be simulated. For a
   * scenario, it replaces the `as` of every device that has a track.
   */
  as?: 'recorded' | 'path';
  /** Runs a pack's scenario anew, and takes a recording as a path unless `as` says otherwise. */
  simulate?: boolean;
  /** Moves tracks onto the world's streets. A recording is then taken as a path. */
  snap?: boolean;
  /** Simulates only this part of the devices. The others still move, and are heard. */
  shard?: Shard;
  /** Likewise, without a `shard`: the scenario's own devices, and these of its crowds. */
  members?: string[];
  /** Used instead of the file's contents. The path still anchors its relative paths. */
  scenario?: unknown;
}

/** Any file can be simulated. All but a scenario can also be played as they were recorded. */
export interface RunFile {
  /** With a `part`, only that stretch of a scenario's devices is simulated. */
  playable(part?: Shard): Promise<Playable>;
  /** With a `planet`, a world on earth is made of its tiles. */
  setup(planet?: Planet): Promise<Setup>;
  neighbours: Around;
  isPack: boolean;
  /** How many devices a scenario file would simulate, and 0 for any other file. */
  deviceCount: number;
}

/** What a file holds. Each part is read when it is wanted. */
interface Contents {
  /** Present if that is all that it holds. */
  scenario?: Given['scenario'];
  given(): Promise<Given>;
  recorded?(notices: string[]): Promise<Playable>;
  neighbours?: Around;
}

export async function loadPlayable(
  path: string,
  options: LoadOptions = {},
  locate?: Locate,
): Promise<Playable> {
  return (await openRunFile(path, options, locate)).playable();
}

export async function openRunFile(
  path: string,
  options: LoadOptions,
  locate = anywhere,
  onProgress?: (progress: Progress) => void,
): Promise<RunFile> {
  const reading = readingIn(options);
  const contents = await readContents(path, options, locate, onProgress);
  const { neighbours = around(path, locate) } = contents;
  const loading = mapLoading(onProgress);

  async function setup(planet = neighbours.planet): Promise<Setup> {
    const { scenario, tracks } = await contents.given();
    const { seed = scenario.seed, signal = scenario.signal, mode, world } = options;
    const devices = scenario.devices.map((device) => ({
      ...device,
      mode: mode ?? device.mode,
      ...(device.track !== undefined && wayOfFollowing(options)),
      ...(device.track !== undefined && reading && { reading: { ...device.reading, ...reading } }),
    }));
    const changed = {
      scenario: { ...scenario, seed, signal, devices, world: world ?? scenario.world },
      tracks,
    };
    const only = chosenDevices(changed.scenario, options);
    if (only?.length === 0) {
      throw new InputError(`${path} has no device left for this shard`, 'Use fewer shards');
    }
    const worldFile = world ? () => findWorldFile(world, world, locate) : neighbours.worldFile;
    const { read } = neighbours;
    return { ...(await resolveAmong(changed, { read, worldFile, planet }, loading)), only };
  }

  async function playable(part?: Shard): Promise<Playable> {
    const isSimulated = options.simulate || options.as === 'path' || options.snap;
    if (contents.recorded && !isSimulated) return contents.recorded(unusedFlags(options));
    const complete = await setup();
    const only = part ? stretchOf(simulatedIds(complete.scenario, options), part) : complete.only;
    const simulation = await naming(path, () =>
      withMap(() => new Simulation({ ...complete, only }), loading),
    );
    if (
      options.as === 'recorded' &&
      !complete.scenario.devices.some(({ as }) => as === 'recorded')
    ) {
      simulation.notices.push('--as recorded changes nothing: no device plays a track as it is');
    }
    return simulation;
  }

  const deviceCount = contents.scenario ? simulatedIds(contents.scenario, options).length : 0;
  return { setup, playable, neighbours, deviceCount, isPack: neighbours instanceof Pack };
}

/** Nothing means all. */
function chosenDevices(scenario: Given['scenario'], { shard, members }: LoadOptions) {
  if (shard) return shardOf(scenario, shard);
  return members && [...scenario.devices.map(({ id }) => id), ...members];
}

function simulatedIds(scenario: Given['scenario'], options: LoadOptions): string[] {
  return chosenDevices(scenario, options) ?? devicesOf(scenario).map(({ id }) => id);
}

function stretchOf(ids: string[], { index, count }: Shard): string[] {
  const endOf = (part: number) => Math.floor((ids.length * part) / count);
  return ids.slice(endOf(index - 1), endOf(index));
}

async function readContents(
  path: string,
  options: LoadOptions,
  locate: Locate,
  onProgress?: (progress: Progress) => void,
): Promise<Contents> {
  const ofScenario = async (read: () => Given['scenario']): Promise<Contents> => {
    const scenario = await naming(path, read);
    return { scenario, given: async () => ({ scenario }) };
  };
  const play = (recording: Recording, notices: string[]) =>
    naming(path, () => asRecorded(recording, options.mode, notices));

  const file = await locate(path);
  if (options.scenario !== undefined) return ofScenario(() => checkScenario(options.scenario));
  const input = await openInput(file, path, onProgress);
  switch ((await input.identify()).kind) {
    case 'map':
      throw mapIsNoWorld(path);
    case 'world':
      throw new InputError(
        `${path} is a world, which holds no route`,
        'Give a scenario or a track, and name the world in the scenario or after --world',
      );
    case 'pin':
      throw new InputError(`${path} is a pin, which holds no route`, 'Give the scenario beside it');
    case 'scenario': {
      const bytes = await input.whole();
      return ofScenario(() => readScenario(decodeText(bytes)));
    }
    case 'pack': {
      const pack = await Pack.open(await input.whole(), path);
      return {
        given: async () => ({ scenario: pack.scenario }),
        recorded: async (notices) => play(await pack.recording(), notices),
        neighbours: pack,
      };
    }
    default: {
      const reading = readingIn(options);
      let whole: Promise<Recording> | undefined;
      const recording = () =>
        (whole ??= input.whole().then((bytes) => readRecording(bytes, path, reading)));
      return {
        given: async () => followersOf(await recording(), basename(path), reading),
        recorded: async (notices) =>
          (await isLongTrace(input))
            ? openLongTrace(input, notices)
            : play(await recording(), notices),
        neighbours: { ...around(path, locate), read: () => input.whole() },
      };
    }
  }
}

function wayOfFollowing({ as, snap }: LoadOptions) {
  return snap ? { as: undefined, snap } : as && { as, ...(as === 'recorded' && { snap: false }) };
}

function unusedFlags(options: LoadOptions): string[] {
  return (['world', 'seed', 'signal', 'shard'] as const)
    .filter((option) => options[option] !== undefined)
    .map((option) => `--${option} does not change a recording: add --as path to simulate along it`);
}
