import { locate } from '@wayfield/sim';
import { InputError } from '@wayfield/trace-format';
import { findWorld } from '@wayfield/workspace';
import { boundsAround, FileWorld, Gazetteer, withMap, type World } from '@wayfield/world';
import type { Command } from 'commander';
import { notify, printTable } from '../terminal.ts';

const NEAR_M = 2000;

/** All of a world file, or what lies round a place. */
function gazetteerOf(world: World, near: string | undefined): Gazetteer {
  if (world instanceof FileWorld) return world.places;
  if (near === undefined) {
    throw new InputError(
      'The planet has too many places to list',
      'Add --near with a position or a city',
    );
  }
  const bounds = boundsAround([locate({ place: near }, world)], NEAR_M);
  const piece = world.within(bounds);
  return new Gazetteer({ ...piece, name: world.name, bounds });
}

async function listPlaces(
  name: string,
  words: string[],
  { json, near }: { json?: boolean; near?: string },
) {
  const text = words.join(' ');
  const world = await findWorld(name, name);
  const places = (await withMap(() => gazetteerOf(world, near))).search(text);
  if (json) return console.log(JSON.stringify(places, null, 2));
  if (places.length === 0) return notify(`${name} has no place${text && ` that fits "${text}"`}`);
  const width = places.reduce((most, { kind }) => Math.max(most, kind.length), 0);
  printTable(
    places.map((place) => [
      `${place.lat.toFixed(6)},${place.lon.toFixed(6)}`,
      `${place.kind.padEnd(width)}  ${place.name}`,
    ]),
  );
}

export function addPlacesCommand(program: Command): void {
  program
    .command('places')
    .description('list the names that a waypoint or a geofence can give as its "place"')
    .argument('<world>', 'earth, a bundled name or a world file')
    .argument('[text...]', 'only places with these words in their name or kind, like tunnel')
    .option('--near <place>', 'on earth, the position or city to look round')
    .option('--json', 'as JSON')
    .action(listPlaces);
}
