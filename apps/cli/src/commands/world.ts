import { InputError, looksLikePosition, requirePosition } from '@wayfield/trace-format';
import {
  buildWorldFile,
  CORRIDOR_MARGIN_M,
  checkOutputName,
  type WorkContext,
  fetchWorldFile,
  PLACE_RADIUS_M,
  servicesFrom,
  surveyWorldFile,
  tileSourceOf,
  type Whereabouts,
  type WorldFileOptions,
} from '@wayfield/workspace';
import type { Bounds } from '@wayfield/world';
import { type Command, Option } from 'commander';
import { EXIT, interruption, notify, showProgress } from '../terminal.ts';
import { box, numberIn, repeated, wholeNumber } from '../values.ts';
import { outputFlag } from './flags.ts';

interface WorldFlags extends WorldFileOptions {
  bbox?: Bounds;
  track?: string;
  radius?: number;
  overpass?: string[];
  photon?: string;
  offline?: boolean;
  refresh?: boolean;
}

const OFFLINE = {
  overpass: ['none'],
  photon: 'none',
  terrarium: 'none',
  opencellid: 'none',
  wigle: 'none',
};

const SURVEYS = 'a file, or opencellid, wigle, wigle-cell or wigle-ble to download';

function contextOf({ overpass, photon, offline, refresh }: WorldFlags): WorkContext {
  const { tiles } = servicesFrom();
  const offlineTiles = offline && tileSourceOf(tiles).kind === 'file' ? tiles : 'none';
  return {
    services: servicesFrom(offline ? { ...OFFLINE, tiles: offlineTiles } : { overpass, photon }),
    refresh,
    onProgress: ({ message }) => showProgress(message),
    onNotice: notify,
  };
}

function whereaboutsOf(words: string[], { bbox, track, radius: radiusM }: WorldFlags): Whereabouts {
  const unknown = words.find((word) => /^--?[a-z]/i.test(word));
  if (unknown) throw new InputError(`There is no option ${unknown}`, 'See --help');
  const text = words.join(' ').trim();
  if ([text, bbox, track].filter(Boolean).length !== 1) {
    throw new InputError(
      'A world needs one place',
      'Give one of a name, LAT,LON, --bbox or --track',
    );
  }
  if (bbox) return { bbox };
  if (track) return { track, radiusM };
  return { place: looksLikePosition(text) ? requirePosition(text) : text, radiusM };
}

async function build(osm: string, flags: WorldFlags): Promise<void> {
  (await buildWorldFile(osm, flags, contextOf(flags))).forEach(notify);
}

async function survey(world: string, sources: string[], flags: WorldFlags): Promise<void> {
  if (sources.length === 0 && !flags.anonymize) {
    throw new InputError('No survey is named', `Give ${SURVEYS}, or --anonymize`);
  }
  (await surveyWorldFile(world, sources, flags, contextOf(flags))).forEach(notify);
}

async function download(words: string[], flags: WorldFlags): Promise<void> {
  const signal = interruption();
  try {
    const context = { ...contextOf(flags), signal };
    (await fetchWorldFile(whereaboutsOf(words, flags), flags, context)).forEach(notify);
  } catch (error) {
    if (!signal.aborted) throw error;
    notify('Cancelled. Nothing was written; the parts downloaded so far are cached.');
    process.exitCode = EXIT.interrupted;
  }
}

function withSurveyFlags(command: Command): Command {
  return command
    .addOption(outputFlag())
    .hook('preAction', (own) => checkOutputName('world', own.opts().output))
    .option('--keep-invented', 'keep the invented transmitters beside measured ones')
    .option('--anonymize', 'replace real WiFi and Bluetooth names, and drop the measurements')
    .option('--offline', 'use only what is cached')
    .addOption(new Option('--refresh', 'download again what is cached').conflicts('offline'));
}

function withWorldFlags(command: Command, terrain: string): Command {
  return withSurveyFlags(command)
    .option('--survey <source>', `measured signals: ${SURVEYS}; may repeat`, repeated)
    .option('--bbox <west,south,east,north>', 'the area of the world, in degrees', box)
    .option(
      '--terrain <source>',
      'hills from "terrarium" tiles, a GeoTIFF file, or "none"',
      terrain,
    )
    .option('--name <name>', "instead of the place's or the file's")
    .option('--seed <n>', 'for the invented transmitters', wholeNumber);
}

export function addWorldCommands(program: Command): void {
  const world = program.command('world').description('make worlds');

  withWorldFlags(world.command('build'), 'none')
    .description('make a world of an OpenStreetMap extract')
    .argument('<osm>', 'PBF, XML or Overpass JSON, gzipped or not')
    .action(build);

  withSurveyFlags(world.command('survey'))
    .description('add measured WiFi, Bluetooth and cell signals to a world')
    .argument('<world>', 'earth, a world file or a bundled name')
    .argument('[source...]', SURVEYS)
    .option('--bbox <west,south,east,north>', 'on earth, the area, if not that of the files', box)
    .action(survey);

  const radius = `how far to reach from a place (${PLACE_RADIUS_M}) or a track (${CORRIDOR_MARGIN_M})`;
  withWorldFlags(world.command('fetch'), 'terrarium')
    .description('download a world for a place, a box, or the corridor round a track')
    .argument('[place...]', 'a name, an address or LAT,LON')
    // To the parser, a southern latitude looks like an option.
    .allowUnknownOption()
    .option('--track <file>', 'a track or trace to follow')
    .addOption(
      new Option('--radius <metres>', radius).argParser(numberIn(50, 6000)).conflicts('bbox'),
    )
    .option(
      '--overpass <url>',
      'instead of WAYFIELD_OVERPASS or the public server; may repeat',
      repeated,
    )
    .option('--photon <url>', 'instead of WAYFIELD_PHOTON or the public server')
    .action(download);
}
